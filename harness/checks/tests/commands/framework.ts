import type { Framework } from "../framework.ts";

/** What the formats share in which a case's own commands report their tests. */
export const byCommands = {
  usesCommands: true,
  tools: [],
  debianPackages: [],
  // In an unknown language, only its name can say so.
  holdsTests: (path) => /test|spec|\.(t|bats)$/i.test(path),
} satisfies Partial<Framework>;
