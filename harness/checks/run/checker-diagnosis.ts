import { firstLine } from "../../support/text.ts";

// With these alone, a sentence says that the answer is wrong, and not why.
const verdictWords = new Set(
  `an the is are was were be been it its this that of in on at to for from with and or but not no
  does do did has have had should must your yours you we our wrong incorrect invalid bad right correct
  valid failed fails error mismatch match matches differ differs different equal equals expected
  expecting want wanted got gave found read printed returned received actual instead than answer
  answers output result results value values number numbers line lines token tokens column position
  index case test jury contestant participant solution program too small large big high low`.split(
    /\s+/,
  ),
);
const leastTellingWords = 2;

/** Equal for messages that differ only in their data. Absent where a message names no mistake. */
export function diagnosisOfMessage(checker: string, message: string): string | undefined {
  const shape = firstLine(message)
    .slice(0, 500)
    .replace(/"(?:[^"\\]|\\.)*"|`[^`]*`|(?<!\p{L})'[^']*'(?!\p{L})/gu, "#")
    .replace(/[\p{L}\d_/-]+\.[a-z][a-z\d]{0,4}\b/gu, "#")
    .replace(/-?\d+(?:[.,]\d+)*(?:e[+-]?\d+|st|nd|rd|th)?/g, "#")
    .replace(/(?<![\p{L}'])\p{L}(?!\p{L})/gu, "#")
    .replace(/#(?:[ ,]*#)+/g, "#")
    // "1 step", "2 steps"
    .replace(/(# \p{L}+?)s\b/gu, "$1");
  const words = shape.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
  // "Expected 5 apples, got 7" compares two values, whatever it calls them.
  const onlyCompares = /\b(expected|want(ed)?|should be)\b/i.test(shape) && /#.*#/.test(shape);
  const telling = words.filter((word) => !verdictWords.has(word));
  return telling.length >= leastTellingWords + Number(onlyCompares)
    ? `${checker}: ${shape}`
    : undefined;
}
