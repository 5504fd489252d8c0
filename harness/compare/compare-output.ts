import type { ExpectedText } from "../model/assignment.ts";
import { bytesAt } from "../model/files.ts";
import type { Finding } from "../model/finding.ts";
import { KB } from "../model/limits.ts";
import { judgeOutput } from "./judge-output.ts";
import { type FindMatch, findMatchQuickly } from "./patterns/find-match.ts";
import type { Comparing } from "./thread/comparing-thread.ts";

const mostBytesAtOnce = 128 * KB;
const avoidSlowPatternMs = 5000;

/** Until when each pattern goes straight to the thread. Many quick tries in a row add up. */
const slowUntil = new Map<string, number>();

class SlowPattern extends Error {}

/** `judgeOutput`, in a way that lets no output hold up this thread, which may be a server's. */
export async function compareOutput(...comparing: Comparing): Promise<Finding | undefined> {
  const [execution, expected, comparison, limits, input] = comparing;
  try {
    if (bytesToRead(comparing) <= mostBytesAtOnce)
      return judgeOutput(execution, expected, comparison, limits, input, findOrGiveUp);
  } catch (error) {
    if (!(error instanceof SlowPattern)) throw error;
  }
  return (await import("./thread/comparing-thread.ts")).compareOnThread(comparing);
}

const findOrGiveUp: FindMatch = (regex, text) => {
  if (performance.now() < (slowUntil.get(regex.source) ?? 0)) throw new SlowPattern();
  const isFound = findMatchQuickly(regex, text);
  if (isFound !== undefined) return isFound;
  slowUntil.set(regex.source, performance.now() + avoidSlowPatternMs);
  throw new SlowPattern();
};

// Output that is right byte for byte costs next to nothing, whatever its size.
function bytesToRead([{ stdout, stderr, files }, expected]: Comparing): number {
  const cost = (text: ExpectedText | undefined, actual?: Buffer, other?: Buffer): number => {
    if (!text || !actual || (text.kind === "equals" && text.bytes.equals(actual))) return 0;
    // An empty stream is explained by a look at the other one.
    return (
      (actual.length || (other?.length ?? 0)) + (text.kind === "equals" ? text.bytes.length : 0)
    );
  };
  return Object.entries(expected.files).reduce(
    (total, [path, text]) => total + cost(text, bytesAt(files, path)),
    cost(expected.stdout, stdout, stderr) + cost(expected.stderr, stderr, stdout),
  );
}
