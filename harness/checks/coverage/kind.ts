import type { CheckKind } from "../check-kind.ts";
import { type CoverageTask, resolveCoverage } from "./resolve.ts";
import type { WrittenCoverage } from "./schema.ts";

/** The student's own test must run the lines of a file that ordinary use reaches. */
export const coverage: CheckKind<WrittenCoverage, CoverageTask> = {
  key: "coverage",
  schema: async () => (await import("./schema.ts")).coverageKeys,
  resolve: resolveCoverage,
  needs: ({ test, ordinaryUse }) => ({
    runs: [test, ...ordinaryUse],
    compared: [],
    files: [],
    words: [],
    tools: ["gcov"],
    debianPackages: [],
    usesReference: false,
  }),
  judge: async (task, context) => (await import("./judge.ts")).judgeCoverage(task, context),
  exporter: () => import("./export.ts"),
  passesTrivialCode: true,
  runsBesideSecrets: false,
  ownSolution: () => undefined,
  warnings({ file, ordinaryUse }, cases) {
    const hasHiddenRuns = cases.some(
      ({ needs, feedback }) => needs.compared.length > 0 && feedback !== "full",
    );
    if (ordinaryUse.length > 0 || !hasHiddenRuns) return [];
    const message = `coverage asks for every line of ${file}, error paths included: cases that are more hidden than it do not count as ordinary use.`;
    return [{ message, hint: "Name a group with `feedback: full` in `reachedBy`." }];
  },
};
