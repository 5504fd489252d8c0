import { type FileTree, filterTree } from "../model/files.ts";
import type { Submission } from "../model/submission.ts";
import { matcherFor } from "./patterns.ts";

/** Takes off the folders that only wrap the work, as far as the expected files call for. */
export function tidySubmission(
  { files, notices }: Submission,
  expected: readonly string[],
): Submission {
  const layers = [files];
  for (let inner = unwrap(files); inner; inner = unwrap(inner)) layers.push(inner);
  if (layers.length === 1) return { files, notices };
  const scores = layers.map((layer) => expectedFoundIn(layer, expected));
  const best = Math.max(...scores);
  // With nothing to go by, the innermost layer is the likeliest.
  const chosen = best > 0 ? layers[scores.indexOf(best)] : layers.at(-1);
  return { files: chosen ?? files, notices };
}

// A glob that matches at any depth says nothing about where the top is.
function expectedFoundIn(files: FileTree, expected: readonly string[]): number {
  const paths = [...files.keys()];
  const anchored = expected.filter((pattern) => !/^(\.\/?)?(\*\*.*)?$/.test(pattern));
  return anchored.filter((pattern) => paths.some(matcherFor([pattern]))).length;
}

function unwrap(files: FileTree): FileTree | undefined {
  const [first = ""] = files.keys();
  const wrapper = first.slice(0, first.indexOf("/") + 1);
  if (!wrapper || filterTree(files, (path) => !path.startsWith(wrapper)).size > 0) return undefined;
  return new Map([...files].map(([path, entry]) => [path.slice(wrapper.length), entry]));
}
