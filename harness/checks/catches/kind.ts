import { overlay } from "../../model/files.ts";
import type { CheckKind } from "../check-kind.ts";
import { type CatchesTask, resolveCatches } from "./resolve.ts";
import type { WrittenCatches } from "./schema.ts";

/** The student's own tests must pass with the right files, and fail with each planted bug. */
export const catches: CheckKind<WrittenCatches, CatchesTask> = {
  key: "catches",
  schema: async () => (await import("./schema.ts")).catchesKeys,
  resolve: resolveCatches,
  needs: ({ test, right }) => ({
    // The right files count as the case's own: nobody misses them, and blame knows their libraries.
    runs: [{ ...test, input: { ...test.input, files: overlay(test.input.files, right) } }],
    compared: [],
    files: [...right.keys()],
    words: [],
    tools: [],
    debianPackages: [],
    usesReference: false,
  }),
  judge: async (task, context) => (await import("./judge.ts")).judgeCatches(task, context),
  exporter: async () => ({
    forStudents: async () => ({ withheld: "with planted bugs, which stay secret" }),
    write() {
      throw new TypeError("Planted bugs are never written out.");
    },
  }),
  passesTrivialCode: false,
  runsBesideSecrets: true,
  ownSolution: ({ right, rightFolder: { name, files } }) =>
    files.size > right.size ? { name, files } : { name },
  warnings: ({ right, wrong }) =>
    wrong.flatMap(({ name, files }) => {
      const extra = [...files.keys()].find((path) => !right.has(path));
      if (!extra) return [];
      return {
        message: `the planted bug ${name} has ${extra}, and the right folder does not: a test can catch it by listing the files`,
        hint: "Give every version the same file names.",
      };
    }),
};
