// forbiddenTokens.

import { headerExtensions } from "../../../languages/c/compiler.ts";
import { hasExtension } from "../../../languages/sources.ts";
import { type Violation, violationAt } from "../violation.ts";
import { placesOf } from "./c-tokens.ts";
import { expanded, ownTokens, type ReadSource } from "./ruled-source.ts";

const namedConstant = /^#define \w+ (?:-?\d[\w.]*|'(?:[^'\\]|\\\w*.?)'|"[^"]*")$/gm;

/** Looks at the code as it is written, and as the student's own macros make it. */
export async function tokenViolations(
  source: ReadSource,
  forbiddenTokens: string[],
): Promise<Violation[]> {
  // A constant that a header names is how one avoids a forbidden literal, whoever wrote the header.
  const own = source.written
    .filter(({ isOwn }) => isOwn)
    .map((region) =>
      region.file !== source.file && hasExtension(region.file, headerExtensions)
        ? { ...region, text: region.text.replace(namedConstant, "") }
        : region,
    );
  const [before, after] = [ownTokens(own), ownTokens(await expanded(source, own))];
  return forbiddenTokens
    .flatMap((code) => {
      const plain = placesOf(code, before);
      return (plain.length > 0 ? plain : placesOf(code, after)).map((at) => ({ code, at }));
    })
    .sort((a, b) => a.at.line - b.at.line)
    .map(({ code, at }) => violationAt(at, `has ${code}, which is not allowed`));
}
