import { isUtf8 } from "node:buffer";
import { parse } from "yaml";
import type { Assignment, Case, Group } from "../../model/assignment.ts";
import { lineOf } from "../../model/dialogue.ts";
import type { Reply } from "../../model/execution.ts";
import { digestOf } from "../../support/digest.ts";
import { callYaml, quoted, settingYaml } from "../../yaml/inline-yaml.ts";
import { readYamlText } from "../../yaml/read-yaml-text.ts";
import type { Candidate } from "./candidates.ts";
import type { Hole } from "./find-holes.ts";
import type { Mutant } from "./instrument.ts";

/** A case for the instructor to add. */
export interface PastedCase {
  group: Group;
  /** The case whose settings it shares. */
  beside: Case;
  /** The lines of one item of a `cases:` list, not indented. */
  yaml: string[];
  mutants: Mutant[];
}

type Written = Record<string, unknown>;

// What a case says of its own input or worth. All else decides how it runs, and is copied.
const ownKeys =
  "name args stdin call dialogue files expect generate count points bonus tip repeat".split(" ");

export function pastedCases(assignment: Assignment, holes: readonly Hole[]): PastedCase[] {
  const options = {
    schema: "failsafe",
    merge: true,
    maxAliasCount: -1,
    logLevel: "error",
  } as const;
  const root = parse(readYamlText(assignment.file), options);
  return holes.map(({ candidate, mutants }) => {
    const { group, model } = candidate.source;
    const { cases } = assignment.flat ? root : root.groups[assignment.groups.indexOf(group)];
    const yaml = caseYaml(candidate, cases[group.cases.indexOf(model)]);
    return { group, beside: model, yaml, mutants };
  });
}

function caseYaml({ input, source }: Candidate, model: Written): string[] {
  // Named by its input, so that no later run prints the name again for another case.
  const id = digestOf(input).slice(0, 6);
  const preparations: string[] = [];
  const text = (bytes: Buffer): string => {
    if (isUtf8(bytes)) return quoted(bytes.toString());
    const file = `found-${id}-${preparations.length + 1}.bin`;
    preparations.push(
      `# First, beside this file: echo ${bytes.toString("base64")} | base64 -d > ${file}`,
    );
    return `{ file: ${file}, raw: true }`;
  };
  const generated = [...input.files].flatMap(([path, entry]) =>
    entry.kind === "file" && entry !== source.base.files.get(path)
      ? [[path, text(entry.bytes)] as const]
      : [],
  );
  const copied = (written: unknown): (readonly [string, string])[] =>
    Object.entries(Object(written)).map(([key, value]) => [key, settingYaml(value)]);
  const files = [...new Map([...copied(model.files || {}), ...generated])];
  const turn = (reply: Reply): string =>
    `{ send: ${reply === "eof" ? "{ eof: true }" : text(lineOf(reply))} }`;
  const turns = input.dialogue?.typed.map(turn);
  const lines = [
    ...(input.args.length > 0 ? [`args: [${input.args.map(quoted).join(", ")}]`] : []),
    ...(input.stdin.length > 0 ? [`stdin: ${text(input.stdin)}`] : []),
    ...(files.length > 0 ? ["files:"] : []),
    ...files.map(([path, yaml]) => `  ${quoted(path)}: ${yaml}`),
    ...(turns ? [`dialogue: [${turns.join(", ") || "{}"}]`] : []),
    ...(input.call ? callYaml(input.call) : []),
    ...copied(model).flatMap(([key, yaml]) => (ownKeys.includes(key) ? [] : `${key}: ${yaml}`)),
  ];
  return [
    `- name: found by mutation ${id}`,
    ...[...preparations, ...lines].map((line) => `  ${line}`),
  ];
}
