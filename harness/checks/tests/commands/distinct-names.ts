import { groupsOf } from "../../../support/collections.ts";
import type { TestResult } from "../framework.ts";

/**
 * Tests that share a name get their number, or else their rank, in brackets. That is how parameters
 * are written, so the bare name means the worst of them.
 */
export function withDistinctNames(tests: { result: TestResult; number?: number }[]): TestResult[] {
  const names = new Map<TestResult, string>();
  const leaves = tests.filter(({ result }) => !result.isGroup);
  for (const alike of groupsOf(leaves, ({ result }) => result.name)) {
    if (alike.length === 1) continue;
    for (const [at, { result, number }] of alike.entries())
      names.set(result, `${result.name}[${number || at + 1}]`);
  }
  return tests.map(({ result }) => ({ ...result, name: names.get(result) ?? result.name }));
}
