// A grammar does not know all of its language. It marks what it cannot read, and goes on after that.
import type { Outline } from "../../../languages/syntax/outline.ts";
import { errorsIn, type Node } from "../../../languages/syntax/tree.ts";
import type { Construct } from "../../../model/constructs.ts";
import type { Site } from "./site.ts";
import { partsOfName } from "./uses.ts";

/** Code that the grammar could not read. `words` are its tokens that are no part of anything. */
export interface Gap {
  node: Node;
  words: Set<string>;
}

const loopWords = ["for", "while", "until", "loop", "do"];
const otherWords: Partial<Record<Construct, string[]>> = {
  loop: loopWords,
  while: loopWords.slice(1),
  comprehension: ["for"],
  lambda: ["lambda", "=>", "->"],
  try: ["try", "rescue"],
  switch: ["switch", "match", "case"],
  ternary: ["?"],
};
const openers = ["{", "}", "def", "class", "function", "func", "fn", "end"];

export function gapsIn({ files }: Outline): Gap[] {
  return [...files.values()].flatMap(({ root }) =>
    errorsIn(root).map((node) => {
      const loose = node.children.filter(({ children }) => children.length === 0);
      return { node, words: new Set(loose.map(({ text }) => text)) };
    }),
  );
}

/** Whether what was found of names may only seem so, because a gap hides a definition or a scope. */
export function isDoubtful({ at }: Site, gaps: readonly Gap[]): boolean {
  return gaps.some(
    (gap) =>
      gap.words.has(at.text) ||
      (breaksScopes(gap) && gap.node.source === at.source && at.start >= gap.node.start),
  );
}

function breaksScopes({ node, words }: Gap): boolean {
  return node.depth <= 1 || openers.some((word) => words.has(word));
}

export function gapThatMayHide(
  names: readonly string[],
  constructs: readonly Construct[],
  gaps: readonly Gap[],
  { definitions }: Outline,
): Gap | undefined {
  const functions = constructs.includes("recursion")
    ? definitions.filter(({ kind }) => kind === "function")
    : [];
  const watched = new Set([
    ...names.flatMap((name) => partsOfName(name).slice(-1)),
    ...constructs.flatMap((construct) => otherWords[construct] ?? construct),
    ...functions.map(({ name }) => name),
  ]);
  const needsScopes = constructs.includes("recursion") || constructs.includes("global");
  return gaps.find(
    (gap) => (needsScopes && breaksScopes(gap)) || [...gap.words].some((word) => watched.has(word)),
  );
}
