import type { Settings } from "../../assignment/settings.ts";
import type { Expectation, Program } from "../../model/assignment.ts";
import type { Located } from "../../yaml/located.ts";
import { resolveExpectation } from "../run/resolve-expectation.ts";
import type { WrittenExpectation } from "../run/schema.ts";

/** The `expect` of a case on a terminal. `hint` says where its text belongs. */
export function resolveEnding(
  written: Located<WrittenExpectation> | undefined,
  { folder, compare }: Settings,
  program: Program,
  hint: string,
): Expectation {
  if (!written) return { exit: 0, files: {} };
  const [key, stray] = written.entries().find(([key]) => key !== "exit" && key !== "files") ?? [];
  if (stray)
    throw stray.error(`this \`expect\` takes \`exit\` and \`files\`, and no \`${key}\``, hint);
  return resolveExpectation(written, folder, compare, program);
}
