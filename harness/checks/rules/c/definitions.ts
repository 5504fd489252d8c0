// mustNotDefine and helperNames.

import type { ObjectSymbol } from "../../../languages/c/compile-object.ts";
import { headerExtensions } from "../../../languages/c/compiler.ts";
import { unqualified } from "../../../languages/c/symbol-names.ts";
import { hasExtension } from "../../../languages/sources.ts";
import type { SourceLine } from "../../../model/finding.ts";
import { misnamed } from "../helper-names.ts";
import type { RulesTask } from "../resolve.ts";
import { type Violation, violationAt } from "../violation.ts";
import { functionsDefined, macrosDefined } from "./c-definitions.ts";
import { expanded, isOwnFile, ownTokens, type ReadSource } from "./ruled-source.ts";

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
    return isHelper && helperNames && !unnamed.test(name)
      ? misnamed([unqualified(name), name], at, helperNames)
      : [];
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
