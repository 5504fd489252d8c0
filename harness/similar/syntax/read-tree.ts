// A file with a small syntax error is still compared: otherwise one bracket would hide a copy.
import type { Parse } from "../../languages/syntax/parser.ts";
import { sumOf } from "../../support/collections.ts";
import { type PlainTree, plainTree } from "./plain-tree.ts";

// The later steps recurse.
const maxDepth = 600;
const mostRepairs = 6;
const largestRepaired = 40_000;

/** The tree, or why the file cannot be compared. Its ranges are those of `text`. */
export function readTree(parse: Parse, text: string): PlainTree | { problem: string } {
  let tree = parse(text, plainTree);
  const lines = tree.errors.length > 0 ? text.split("\n") : [];
  // An unclosed bracket or quote can spoil all that follows. Without its line, the rest is read.
  for (const suspect of text.length <= largestRepaired ? suspectLines(lines) : []) {
    if (looseShare(tree, text) < 0.05) break;
    const blanked = lines.map((line, at) => (at === suspect ? line.replace(/[^{}]/g, " ") : line));
    const other = parse(blanked.join("\n"), plainTree);
    if (looseShare(other, text) < looseShare(tree, text)) tree = { ...other, hasError: true };
  }
  if (tree.depth > maxDepth) return { problem: "it is nested too deeply for a person's code" };
  const isRiddled = tree.errors.length > Math.max(5, lines.length / 2);
  return isRiddled || looseShare(tree, text) > 0.7
    ? { problem: "most of it does not parse" }
    : tree;
}

function suspectLines(lines: readonly string[]): number[] {
  const isUneven = (line: string): boolean => {
    const times = (character: string): number => line.split(character).length - 1;
    return times("(") !== times(")") || times("[") !== times("]") || times('"') % 2 === 1;
  };
  // A line that ends in an opening bracket or a comma was meant to go on.
  return lines
    .flatMap((line, at) => (isUneven(line) && !/[([,]\s*$|^\s*[)\]}]|"""/.test(line) ? at : []))
    .slice(0, mostRepairs);
}

// The parser keeps what it can read, even inside an error. So only what is left loose there counts.
function looseShare({ errors }: PlainTree, text: string): number {
  const loose = sumOf(errors, ({ start, end, children }) => {
    const read = children.filter((child) => child.children.length > 0);
    return end - start - sumOf(read, (child) => child.end - child.start);
  });
  return loose / text.length;
}
