import type { Finding } from "../../model/finding.ts";
import { firstLine } from "../../support/text.ts";
import { at, boundedLog, ownFrames } from "./frames.ts";
import { leakFinding, memoryErrors, otherMemoryError } from "./memory-errors.ts";

const frameLine = /^ +(?:at|by) 0x[\dA-F]+: (.*) \((.*):(\d+)\)$/gm;
const leakLine = /^([\d,]+) (?:\(.*\) )?bytes in ([\d,]+) blocks are definitely lost/;

// From the first line of valgrind's record, and what it says of the address, to our name for it.
const errorTypes: [RegExp, string][] = [
  [/^Invalid (read|write)[\s\S]* free'd\n/, "heap-use-after-free"],
  [/^Invalid (read|write)[\s\S]* alloc'd\n/, "heap-buffer-overflow"],
  [/^Invalid free[\s\S]* 0 bytes inside a block of size \S+ free'd/, "double-free"],
  [/^Invalid free/, "free"],
  [/^Mismatched free/, "alloc-dealloc-mismatch"],
  [/^.*uninitialised/, "uninitialised"],
];

/** The first error in valgrind's log, or else its leaks. */
export function readValgrindLog(log: string, own: ReadonlySet<string>): Finding | undefined {
  const records = boundedLog(log)
    .replace(/^==\d+== ?(Thread \d+.*:\n==\d+== )?/gm, "")
    .split("\n\n")
    .map((record) => record.replace(/^\n+/, ""))
    .filter((record) => /^ +at 0x/m.test(record) && !/^(Process terminating|Warning)/.test(record));
  const error = records.find((record) => !leakLine.test(record));
  if (error) return describeError(error.slice(0, 20_000), own);
  if (records.length === 0) return countedError(log);
  const total = (group: number): number =>
    records.reduce(
      (sum, record) => sum + Number(leakLine.exec(record)?.[group]?.replaceAll(",", "")),
      0,
    );
  return leakFinding(
    total(1),
    total(2),
    records.map((record) => ownFrames(record, frameLine, own)),
  );
}

// The error itself may lie beyond the part of the log that is read.
function countedError(log: string): Finding | undefined {
  if (!/ERROR SUMMARY: [1-9]/.test(log)) return undefined;
  return { kind: "memory-error", message: "Valgrind found a memory error." };
}

function describeError(record: string, own: ReadonlySet<string>): Finding {
  const [act = "", ...history] = record.split(/^ (?=Address|Block was)/m);
  const trace = ownFrames(act, frameLine, own);
  const headline = firstLine(act);
  const type = /not stack'd, malloc'd/.test(record)
    ? undefined
    : errorTypes.find(([pattern]) => pattern.test(record))?.[1];
  const { what, hint } = (type && memoryErrors[type]) || otherMemoryError(headline.toLowerCase());
  const verb = headline.startsWith("Invalid write") ? "wrote" : "read";
  const details = history.flatMap((part) => {
    const place = at(ownFrames(part, frameLine, own));
    return place
      ? [`The block was ${/^.*free'd\n/.test(part) ? "freed" : "allocated"}${place}.`]
      : [];
  });
  const message = [`Your code ${what.replace("used", verb)}${at(trace)}.`, ...details].join("\n");
  return { kind: "memory-error", message, hint, trace };
}
