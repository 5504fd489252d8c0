// mustNotDefine and helperNames.

import { findMatch } from "../../compare/patterns/find-match.ts";
import type { ObjectSymbol } from "../../languages/c/compile-object.ts";
import { headerExtensions } from "../../languages/c/compiler.ts";
import { unqualified } from "../../languages/c/symbol-names.ts";
import { hasExtension } from "../../languages/sources.ts";
import type { SourceLine } from "../../model/finding.ts";
import { functionsDefined, macrosDefined } from "./c-definitions.ts";
import type { RulesTask } from "./resolve.ts";
import {
  expanded,
  isOwnFile,
  ownTokens,
  type ReadSource,
  type Violation,
  violationAt,
} from "./ruled-source.ts";

interface Definition {
  name: string;
  kind: ObjectSymbol["kind"] | "macro";
  at?: SourceLine;
  global?: boolean;
}

// Operators, constructors, destructors, lambdas, and what the compiler makes up.
const unnamed =
  /(^|::)operator$|(^|::)(\w+)::~?\3$|[(.]|^(_GLOBAL__|__static_initialization|__tcf_|__tls_)/;

export async function definitionViolations(
  source: ReadSource,
  { mustNotDefine, helperNames }: RulesTask,
): Promise<Violation[]> {
  const { written, symbols } = source;
  const listed = symbols.filter(
    ({ kind, at }) => kind !== "undefined" && (!at || isOwnFile(source, at.file)),
  );
  const functions = functionsDefined(ownTokens(await expanded(source, written)));
  const known = new Set(listed.map(({ name }) => name));
  const definitions: Definition[] = [
    ...listed,
    ...functions
      .filter(({ text }) => !known.has(text))
      .map((at): Definition => ({ name: at.text, kind: "function", at })),
    ...macrosDefined(ownTokens(written)).map(
      (at): Definition => ({ name: at.text, kind: "macro", at }),
    ),
  ];
  const isRuled = filesUnderNamingRule(source, definitions);
  return definitions.flatMap(({ name, kind, at }): Violation[] => {
    if (mustNotDefine.includes(name)) {
      const text = `defines ${name}, which it must not`;
      return [at ? violationAt(at, text) : { message: `${source.file} ${text}.` }];
    }
    const isHelper = kind === "function" && at && isRuled(at.file) && name !== "main";
    return isHelper && helperNames ? misnamed(name, at, helperNames) : [];
  });
}

// A header that only declares and inlines is an interface. One with the program's code is not.
function filesUnderNamingRule(
  { file }: ReadSource,
  definitions: Definition[],
): (path: string) => boolean {
  const withCode = new Set(
    definitions
      .filter(({ kind, global }) => kind === "function" && global)
      .map(({ at }) => at?.file),
  );
  return (path) => path === file || withCode.has(path) || !hasExtension(path, headerExtensions);
}

function misnamed(
  name: string,
  at: SourceLine,
  { pattern, except }: NonNullable<RulesTask["helperNames"]>,
): Violation[] {
  const isAllowed = (each: string): boolean =>
    except.includes(each) || findMatch(new RegExp(pattern), each) === true;
  if (unnamed.test(name) || [name, unqualified(name)].some(isAllowed)) return [];
  const prefix = /^\^(\w+)$/.exec(pattern)?.[1];
  const demand = prefix ? `start with ${prefix}` : `match ${pattern}`;
  const text = `defines the helper ${unqualified(name)}, whose name must ${demand}`;
  return [{ ...violationAt(at, text), rule: "helperNames" }];
}
