import fc from "fast-check";
import { expect, test } from "vitest";
import { linearSearch } from "./linear-search.ts";

const pieces =
  String.raw`a b A k é 😀 . \d \w \W \s \n \0 \x61 \u0061 \u{1F600} \uD83D\uDE00 \p{Lu} \cJ \- \.
  [ab] [^a] [] [^] [\]a-c] [(|*] ^ $ \b \B \1 \k<n> \12 { } ] | |`.split(/\s+/);
const repeats = ["", "", "", "*", "+", "?", "*?", "{2}", "{1,}", "{0,2}?", "{,2}"];
const { pattern } = fc.letrec((tie) => ({
  pattern: fc
    .array(fc.tuple(tie("atom"), fc.constantFrom(...repeats)), { maxLength: 4 })
    .map((parts) => parts.flat().join("")),
  atom: fc.oneof(
    { maxDepth: 2 },
    { weight: 3, arbitrary: fc.constantFrom(...pieces) },
    fc
      .tuple(
        fc.constantFrom("(", "(", "(?:", "(?<n>", "(?=", "(?!", "(?<=", "(?<!"),
        tie("pattern"),
      )
      .map(([opening, body]) => `${opening}${body})`),
  ),
}));
const text = fc.string({ unit: fc.constantFrom(..."aaabAKÉ😀1 \n{]-\udc80"), maxLength: 8 });

function compiled(source, flags) {
  try {
    return new RegExp(source, flags);
  } catch {
    return fc.pre(false);
  }
}

// V8 also tries an empty match between the halves of one character, which the standard does not.
function byV8(regex, text) {
  const isInsideCharacter = ({ index }) => regex.unicode && text.codePointAt(index - 1) > 0xffff;
  const found = regex.exec(text);
  fc.pre(!found || !isInsideCharacter(found));
  return found !== null;
}

test("finds what V8 finds", () => {
  const flags = fc.constantFrom("", "i", "u", "iu");
  fc.assert(
    fc.property(pattern, flags, fc.array(text), fc.boolean(), (source, flags, texts, isWhole) => {
      const regex = compiled(isWhole ? `^(?:${source})$` : source, flags);
      for (const each of texts) expect(linearSearch(regex, each)).toBe(byV8(regex, each));
    }),
    { seed: 7, numRuns: 2000 },
  );
});
