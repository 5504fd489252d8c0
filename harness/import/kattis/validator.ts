import { isAscii } from "node:buffer";
import type { Written } from "../../yaml/document-yaml.ts";
import type { Flags } from "../assets/kattis-checker.ts";
import type { Checkers } from "../checkers.ts";
import { amountOf, type Value } from "../source-file.ts";
import type { Notices } from "../suite.ts";
import { wordsOf } from "./problem.ts";

/** The default validator's flags, from a text of words or a list of them. */
export function flagsOf(written: Value | undefined, notices: Notices): Flags {
  const words = wordsOf(written, "a validator flag");
  const flags: Flags = {};
  for (let word = words.shift(); word; word = words.shift()) {
    const flag = word.value;
    if (flag === "case_sensitive" || flag === "space_change_sensitive") flags[flag] = true;
    else if (/^float_(absolute_|relative_)?tolerance$/.test(flag)) {
      const amount = amountOf(words.shift() ?? word, `what follows ${flag}`);
      if (!flag.includes("relative")) flags.float_absolute_tolerance = amount;
      if (!flag.includes("absolute")) flags.float_relative_tolerance = amount;
    } else notices.add(word.place, `the validator flag "${flag}" is not carried over.`);
  }
  return flags;
}

/**
 * A mode where one agrees with the validator, as its failures come with a diff. Our tolerance spares
 * integers, and our `ignoreCase` knows more letters than A to Z, so those take the checker.
 */
export function comparisonFor(flags: Flags, answer: Buffer, checkers: Checkers): Written {
  const hasTolerance =
    (flags.float_absolute_tolerance ?? flags.float_relative_tolerance) !== undefined;
  if (hasTolerance || !(flags.case_sensitive || isAscii(answer))) {
    const words = Object.entries(flags).map(([flag, value]) =>
      value === true ? flag : `${flag} ${value}`,
    );
    return checkers.use(["kattis", ...words].join(" "), flags);
  }
  const mode = flags.space_change_sensitive ? "exact" : "tokens";
  return flags.case_sensitive ? mode : { mode, ignoreCase: true };
}
