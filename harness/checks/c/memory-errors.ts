// The words for what the sanitizer and valgrind find.
import type { Finding, SourceLine } from "../../model/finding.ts";
import { count, listOf } from "../../support/text.ts";
import { placeOf } from "./frames.ts";

export interface MemoryError {
  /** Follows "Your code". The word "used" gives way to "read" or "wrote" where that is known. */
  what: string;
  hint: string;
}

const checkBounds =
  "Check the index against the size, and that a string has room for its final '\\0'.";
const outOfScope: MemoryError = {
  what: "used a local variable whose function or block had ended",
  hint: "What must outlive a function belongs on the heap.",
};

/** By AddressSanitizer's names. */
export const memoryErrors: Readonly<Record<string, MemoryError>> = {
  "heap-buffer-overflow": { what: "used memory outside a heap block", hint: checkBounds },
  "stack-buffer-overflow": { what: "used memory past the end of a local array", hint: checkBounds },
  "stack-buffer-underflow": {
    what: "used memory before the start of a local array",
    hint: checkBounds,
  },
  "dynamic-stack-buffer-overflow": { what: "used memory outside a local array", hint: checkBounds },
  "global-buffer-overflow": { what: "used memory outside a global array", hint: checkBounds },
  "heap-use-after-free": {
    what: "used a block that was already freed",
    hint: "Free a block last, after everything that you reach through it.",
  },
  "stack-use-after-return": outOfScope,
  "stack-use-after-scope": outOfScope,
  "double-free": {
    what: "freed a block twice",
    hint: "Give each block one owner, who frees it once.",
  },
  free: {
    what: "freed something that is not a block from malloc",
    hint: "Free exactly the pointers that malloc returned, and nothing else.",
  },
  "alloc-dealloc-mismatch": {
    what: "released a block in the wrong way",
    hint: "malloc goes with free, new with delete, and new[] with delete[].",
  },
  uninitialised: {
    what: "relied on a value that was never set",
    hint: "Give every variable, and all memory from malloc, a value before you use it.",
  },
};

export function otherMemoryError(name: string): MemoryError {
  return {
    what: `made a memory error (${name})`,
    hint: "Check the pointers and sizes on that line.",
  };
}

/** `sites` holds the student's frames for each place where a lost block was allocated. */
export function leakFinding(bytes: number, blocks: number, sites: SourceLine[][]): Finding {
  const known = sites.filter((frames) => frames.length > 0);
  const places = [...new Set(known.flatMap((frames) => frames.slice(0, 1).map(placeOf)))];
  const amount = blocks > 0 ? `: ${count(bytes, "byte")} in ${count(blocks, "block")}` : "";
  const where = places.length > 0 ? `, allocated at ${listOf(places.slice(0, 4))}` : "";
  return {
    kind: "leak",
    message: `Memory was leaked${amount}${where}.`,
    hint: "Every block needs a free on every way out, early returns included.",
    trace: known[0],
  };
}
