import { placeOfLine, type SourceLine } from "../../model/finding.ts";

export type Rule =
  | "noWarnings"
  | "mustNotDefine"
  | "helperNames"
  | "mustNotUse"
  | "mustNotImport"
  | "forbiddenTokens"
  | "forbidConstructs"
  | "requireConstructs";

export interface Violation {
  rule?: Rule;
  message: string;
  at?: SourceLine;
}

export function violationAt({ file, cell, line }: SourceLine, text: string): Violation {
  const at = { file, ...(cell && { cell }), line };
  return { message: `${placeOfLine(at)} ${text}.`, at };
}

export function under(rule: Rule, found: readonly Violation[]): Violation[] {
  return found.map((each) => ({ rule, ...each }));
}
