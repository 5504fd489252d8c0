// What a run expects, taken apart.
import type { ComparedRun, Expectation } from "./assignment.ts";
import { type Value, valuesPassedBy } from "./call.ts";
import type { ExpectedText } from "./expected-text.ts";

/** Every text that a run expects, with `anyOf`, `allOf` and `not` taken apart. */
export function expectedTextsOf({ expect }: ComparedRun): ExpectedText[] {
  if (!expect) return [];
  const { stdout, stderr, files, dialogue } = expect;
  const ofTurns = dialogue?.turns.flatMap(({ text }) => text ?? []) ?? [];
  return [
    stdout ?? [],
    stderr ?? [],
    ofTurns,
    dialogue?.whole ?? [],
    Object.values(files),
    messagesOf(expect),
  ]
    .flat()
    .flatMap(simpleTextsIn);
}

export function messagesOf(expect: Expectation | undefined): ExpectedText[] {
  return (expect?.results ?? []).flatMap((each) => (each.kind === "raises" && each.message) || []);
}

/** Every value that a run passes to a call, or expects of it. */
export function callValuesOf({ input, expect }: Pick<ComparedRun, "input" | "expect">): Value[] {
  return [
    ...(input.call ?? []).flatMap(valuesPassedBy),
    ...(expect?.results ?? []).flatMap((result) => (result.kind === "returns" ? result.value : [])),
    ...(expect?.arguments ?? []),
  ];
}

export function simpleTextsIn(text: ExpectedText): ExpectedText[] {
  if (text.kind === "not") return simpleTextsIn(text.text);
  return "options" in text ? text.options.flatMap(simpleTextsIn) : [text];
}
