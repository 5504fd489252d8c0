import type { Written } from "../../yaml/document-yaml.ts";
import { type Pattern, type Step, Unconvertible } from "./step.ts";

export interface TextContext {
  /** Whether the case's `compare` ignores case. */
  ignoreCase: boolean;
  write(text: string): Written;
}

/** What a stretch of output must be: `patterns` match one after another, and the rest passes `tests`. */
export function expectedText(
  patterns: readonly Pattern[],
  tests: Step["tests"] = [],
  context: TextContext,
): Written | undefined {
  if (patterns.length > 0 && tests.flat().some(({ start }) => start)) {
    throw new Unconvertible("it compares what is left of the output after a match");
  }
  const options = tests.map((all) => {
    // A text that is known whole needs no other test.
    const known = all.find(({ holds, whole }) => holds && whole !== undefined);
    const texts = (known ? [known] : all).map((test) => {
      const text = oneText(test, context);
      return test.holds ? text : { not: text };
    });
    return joined("allOf", texts);
  });
  const ofTests = options.includes(undefined) ? undefined : joined("anyOf", options);
  return joined("allOf", [inSequence(patterns, context), ofTests]);
}

function inSequence(patterns: readonly Pattern[], context: TextContext): Written | undefined {
  const [first, second] = patterns;
  if (!first || !second) return first && oneText(first, context);
  const sources = patterns.map((each, at) => {
    const gap = at === 0 ? (each.start ? "^" : "") : each.start ? "" : "[\\s\\S]*";
    return gap + sourceOf(each, context);
  });
  const regex = sources.join("");
  // Our $ also matches before a final newline, which would be output that check50 refuses.
  const endsAfterText = sources.at(-1) === "$" && patterns.at(-2)?.text?.trim();
  return endsAfterText
    ? { allOf: [{ regex }, { not: { regex: `${sources.at(-2)}\\n$` } }] }
    : { regex };
}

function oneText(pattern: Pattern, context: TextContext): Written {
  const { text, whole, start, ignoresCase = false, source } = pattern;
  const equal = joined("anyOf", whole?.map(context.write) ?? []);
  if (equal !== undefined) return equal;
  if (start && source === "$") return "";
  return text && ignoresCase === context.ignoreCase
    ? { contains: context.write(text) }
    : { regex: (start ? "^" : "") + sourceOf(pattern, context) || "^" };
}

function sourceOf({ source, bothCases = source }: Pattern, { ignoreCase }: TextContext): string {
  return ignoreCase ? source : bothCases;
}

function joined(
  key: "allOf" | "anyOf",
  texts: readonly (Written | undefined)[],
): Written | undefined {
  const given = texts.filter((text) => text !== undefined);
  return given.length > 1 ? { [key]: given } : given[0];
}
