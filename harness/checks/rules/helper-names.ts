import { findMatch } from "../../compare/patterns/find-match.ts";
import type { SourceLine } from "../../model/finding.ts";
import type { RulesTask } from "./resolve.ts";
import { type Violation, violationAt } from "./violation.ts";

/** `spellings` are the function's names, the shortest first. Any of them may fit. */
export function misnamed(
  spellings: [string, ...string[]],
  at: SourceLine,
  { pattern, except }: NonNullable<RulesTask["helperNames"]>,
): Violation[] {
  const isAllowed = (each: string): boolean =>
    except.includes(each) || findMatch(new RegExp(pattern), each) === true;
  if (spellings.some(isAllowed)) return [];
  const prefix = /^\^(\w+)$/.exec(pattern)?.[1];
  const demand = prefix ? `start with ${prefix}` : `match ${pattern}`;
  const text = `defines the helper ${spellings[0]}, whose name must ${demand}`;
  return [{ ...violationAt(at, text), rule: "helperNames" }];
}
