// TAP to a tree of test points. tap-parser gets only the lines that are safe to give it.
import { Parser, type Result } from "tap-parser";
import { KB } from "../../../model/limits.ts";

export interface Point {
  /** 0 where it has none. */
  number: number;
  description: string;
  /** Absent for a subtest that was never closed. */
  result?: Result;
  children: Point[];
  commentsBefore: string[];
  commentsAfter: string[];
  yaml?: string;
}

export interface TapStream {
  points: Point[];
  /** The number of points that each plan at the top announces. */
  plans: number[];
  /** The reason, if it bailed out. */
  bailOut?: string;
}

const mostLines = 60_000;
const longestLine = KB;
const tapLine = /^ {0,64}((not )?ok\b|#|Bail out!|\}$)/;
const blockMark = "# \0";

export function parsePoints(text: string): TapStream {
  const { lines, plans, blocks } = sortLines(text);
  const parser = new Parser();
  const stream: TapStream = { points: collect(parser, blocks), plans };
  parser.on("bailout", (reason: string) => {
    stream.bailOut = reason;
  });
  for (const line of lines) parser.write(`${line}\n`);
  parser.end();
  return stream;
}

/**
 * Plans are kept from the parser, which ignores all that follows a final one: a command may print
 * several streams. So are YAML blocks, of which it would parse every one, however large.
 */
function sortLines(text: string): { lines: string[]; plans: number[]; blocks: string[] } {
  const [lines, plans, blocks]: [string[], number[], string[]] = [[], [], []];
  const all = text.split("\n", 20 * mostLines);
  for (let at = 0; at < all.length && lines.length < mostLines; at++) {
    const line = withoutPrintedStart((all[at] ?? "").slice(0, longestLine));
    const planned = /^1\.\.(\d+)\s*(#|$)/.exec(line)?.[1];
    const pointIndent = /^ +---$/.test(line) && /^( *)(not )?ok\b/.exec(lines.at(-1) ?? "")?.[1];
    if (typeof pointIndent === "string") {
      const [indent, from] = [line.slice(0, -3), at + 1];
      const isInside = (next?: string): boolean => next === "" || !!next?.startsWith(indent);
      while (all[at] !== `${indent}...` && isInside(all[at + 1])) at++;
      const block = all.slice(from, at + 1).map((each) => each.slice(indent.length));
      lines.push(`${pointIndent}${blockMark}${blocks.push(block.join("\n")) - 1}`);
    } else if (planned) plans.push(Number(planned));
    else if (tapLine.test(line)) lines.push(line);
  }
  return { lines, plans, blocks };
}

/** A right program may print without a newline, just before the framework reports. */
function withoutPrintedStart(line: string): string {
  return /^\s|^#|^(not )?ok\b/.test(line) ? line : (/(not )?ok \d+ - .*/.exec(line)?.[0] ?? line);
}

function collect(parser: Parser, blocks: string[]): Point[] {
  const points: Point[] = [];
  let comments: string[] = [];
  let open: Point | undefined;
  const add = (description: string, children: Point[]): Point => {
    const point = { number: 0, description, children, commentsBefore: comments, commentsAfter: [] };
    comments = point.commentsAfter;
    points.push(point);
    return point;
  };
  parser.on("child", (child: Parser) => {
    open = add(child.name, collect(child, blocks));
  });
  parser.on("assert", (result: Result) => {
    Object.assign(open ?? add("", []), { number: result.id, description: result.name, result });
    open = undefined;
  });
  parser.on("comment", (line: string) => {
    const last = points.at(-1);
    if (last && line.startsWith(blockMark))
      last.yaml = blocks[Number(line.slice(blockMark.length))];
    else if (!/^\s*# Subtest\b/.test(line)) comments.push(line.replace(/^\s*# ?/, "").trimEnd());
  });
  return points;
}
