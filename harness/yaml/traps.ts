// Valid YAML that silently means something other than it shows.
import type { Scalar } from "yaml";
import type { Origin } from "./located.ts";

/**
 * In a right-aligned pyramid of "#", the first line sets the block's indentation and the wider rows
 * below it become comments. Returns the offset of the first such row.
 */
export function lostBlockLine(
  text: string,
  node: Scalar.Parsed,
  ownerColumn: number,
): number | undefined {
  if (node.type !== "BLOCK_LITERAL" && node.type !== "BLOCK_FOLDED") return undefined;
  const nextLine = /(?:[ \t]*\n)*( *)#/y;
  nextLine.lastIndex = node.range[1];
  const indent = nextLine.exec(text)?.[1];
  return indent !== undefined && indent.length >= ownerColumn ? nextLine.lastIndex - 1 : undefined;
}

/** For text without quotes. It matters only where the text is a program's input or output. */
export function trapOf(text: string, node: Scalar.Parsed): Origin["trap"] {
  const [start, end] = node.range;
  if (text.slice(start, end).includes("\n")) return "folded";
  const following = /([ \t]*)#(.?)/y;
  following.lastIndex = end;
  const [, gap, next] = following.exec(text) ?? [];
  if (gap === undefined) return undefined;
  const isClearlyComment = start < end && gap.length >= 2 && next === " ";
  return isClearlyComment ? undefined : "comment";
}
