import { codeOf } from "../../../support/errors.ts";
import { excerpt } from "../../../support/text.ts";
import type { ReferenceFailure } from "../protocol.ts";
import { Gap, Mistake } from "./mistake.ts";
import { filesRead } from "./track-reads.ts";
import { showValue } from "./values.ts";

/** What went wrong, and the innermost line of the reference's own files that led to it. */
export function failureOf(error: unknown, referencePath: string): ReferenceFailure {
  if (!(error instanceof Error)) return { where: referencePath, what: `threw ${showValue(error)}` };
  const where = ownLineIn(error.stack ?? "", [referencePath, ...filesRead()]) ?? referencePath;
  if (error instanceof Mistake) {
    return {
      where: error.where ?? where,
      what: error.message,
      hint: error.hint,
      isGap: error instanceof Gap,
    };
  }
  const message = excerpt(Buffer.from(String(error.message)), 1000);
  return codeOf(error) === "MODULE_NOT_FOUND"
    ? { where, what: `has a broken import: ${message.split("\n")[0]}` }
    : { where, what: `threw ${error.name}: ${message}` };
}

// Columns are left out: they count in the compiled text, which keeps only the lines.
function ownLineIn(stack: string, files: readonly string[]): string | undefined {
  const own = files.filter((file, index) => index === 0 || !file.includes("/node_modules/"));
  for (const frame of stack.split("\n")) {
    const [, before = "", line] = /^\s+at (.*):(\d+):\d+\)?$/.exec(frame) ?? [];
    const file = own.find((path) => before.endsWith(path));
    if (file) return `${file}:${line}`;
  }
  return undefined;
}
