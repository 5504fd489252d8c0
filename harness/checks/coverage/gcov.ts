import { posix } from "node:path";
import type { SourceLine } from "../../model/finding.ts";
import { placeOf } from "../c/frames.ts";

export interface CountedLine extends SourceLine {
  hasRun: boolean;
}

/** The lines that hold code, by their place. `output` is what `gcov -t` printed. */
export function readGcov(output: string): Map<string, CountedLine> {
  const lines = new Map<string, CountedLine>();
  let file = "";
  // Only at \n: a row quotes the source, whose other line ends must not start a row.
  for (const row of output.split("\n")) {
    const [, runs, number, text = ""] = /^ *([^\s:]+): *(\d+):(.*)/.exec(row) ?? [];
    const line = Number(number);
    if (line === 0 && text.startsWith("Source:"))
      file = posix.normalize(text.slice("Source:".length));
    // A template's lines come once for each use of it. "=====" marks what only an exception reaches.
    if (!runs || runs === "-" || runs === "=====") continue;
    const place = placeOf({ file, line });
    lines.set(place, { file, line, hasRun: lines.get(place)?.hasRun || /^\d/.test(runs) });
  }
  return lines;
}
