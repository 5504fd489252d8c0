import type { ExpectedText } from "../../model/assignment.ts";
import { listOf } from "../../support/text.ts";
import { decode } from "../decode.ts";
import { showInline } from "../diff/show-line.ts";

export type IsMatch = (text: ExpectedText) => boolean;

/** The rest of a sentence on why `text` does not match: `contains "error", which is not allowed.` */
export function describeMiss(text: ExpectedText, isMatch: IsMatch): string {
  const isForbidden = text.kind === "not" && text.text.kind !== "not";
  return `${describeMatch(text, isMatch)}${isForbidden ? ", which is not allowed" : ""}.`;
}

/** What is true of the output, and so makes `text` match or not: `contains "error"`. */
function describeMatch(text: ExpectedText, isMatch: IsMatch): string {
  const holds = isMatch(text);
  switch (text.kind) {
    case "equals": {
      const whole = text.bytes.length > 0 ? `"${showInline(decode(text.bytes))}"` : "empty";
      return `${holds ? "is" : "is not"} ${whole}`;
    }
    case "contains":
      return `${holds ? "contains" : "does not contain"} "${showInline(decode(text.bytes))}"`;
    case "regex":
      return `${holds ? "matches" : "does not match"} /${text.pattern}/`;
    case "not":
      return describeMatch(text.text, isMatch);
    case "anyOf":
    case "allOf": {
      const deciding = text.options.filter((option) => isMatch(option) === holds);
      return listOf(deciding.map((option) => describeMatch(option, isMatch)));
    }
    case "submitted":
      return `${holds ? "is" : "is not"} the same as ${text.path}`;
  }
}
