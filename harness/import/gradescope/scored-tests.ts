// The listed tests that Gradescope gives a result for, with what each is worth.
import { groupsOf } from "../../support/collections.ts";
import { type Place, UsageError } from "../../support/errors.ts";
import { count, firstFew, listOf } from "../../support/text.ts";
import type { ListedTest, Listing } from "../list-tests.ts";
import type { Notices } from "../suite.ts";
import type { Autograder } from "./autograder.ts";

export interface ScoredTest extends ListedTest {
  name: string;
  /** The file that gives this test when it is loaded. */
  file: string;
  weight: number;
  isVisible: boolean;
  /** The score that it can reach, if that is more than its weight. */
  bonusScore?: number;
}

const visibilities = ["visible", "hidden", "after_due_date", "after_published"];

export function scoredTests(
  listing: Listing,
  nameOf: (test: ListedTest) => string,
  { at }: Autograder,
  notices: Notices,
): ScoredTest[] {
  const note = (tests: ListedTest[], text: string): void => {
    if (tests.length > 0) notices.add(at(""), `${text}: ${labelsOf(tests)}.`);
  };
  const uncounted = listing.tests.filter((test) => test.uncounted);
  for (const tests of groupsOf(uncounted, (test) => `${test.uncounted}`))
    note(tests, `left out, as Gradescope gives no score to a test that is ${tests[0].uncounted}`);
  const counted = listing.tests.filter((test) => !test.uncounted);
  const visibilityOf = (test: ListedTest): string =>
    test.visibility || listing.visibility || "visible";
  // A test that is in the suite twice earns its weight twice.
  const tests = groupsOf(counted, nameOf).map(([test, ...repeats]): ScoredTest => {
    const { weight, label, definition, scores, losesScore } = test;
    const place: Place = { file: at(definition?.file ?? ""), line: definition?.first };
    if (typeof weight !== "number" || weight < 0) {
      const hint = "A weight must be a number, 0 or more, that does not depend on the submission.";
      throw new UsageError(`${label} has the weight ${weight}`, { place, hint });
    }
    if (!visibilities.includes(visibilityOf(test))) {
      const hint = `Write ${listOf(visibilities, "or")}.`;
      throw new UsageError(`${label} has the visibility "${visibilityOf(test)}"`, { place, hint });
    }
    const most = losesScore ? 0 : Math.max(0, ...(scores ?? []));
    const name = nameOf(test);
    return {
      ...test,
      name,
      file: name.slice(0, name.indexOf("::")),
      weight: weight * (1 + repeats.length),
      isVisible: visibilityOf(test) === "visible",
      bonusScore: most > weight ? most : undefined,
    };
  });
  if (tests.length > 0 && tests.every(({ weight }) => weight === 0))
    notices.add(at(""), "no test has a weight, so the maximum is 0 points.");
  const where = (isSo: (test: ScoredTest) => unknown): ScoredTest[] => tests.filter(isSo);
  note(
    where((test) => visibilityOf(test).startsWith("after_")),
    "these get `feedback: none`, which no date changes",
  );
  note(
    where(({ scores, weight, bonusScore }) => scores && weight === 0 && !bonusScore),
    "these have the weight 0 and compute a score, which earns nothing here. Give them a weight",
  );
  note(
    where(({ scores }) => scores?.some((score) => score < 0)),
    "these set a score below 0, which counts as 0",
  );
  note(
    where(({ losesScore }) => losesScore),
    "`set_score` has no effect, here or on Gradescope, as another decorator wraps @partial_credit",
  );
  note(
    where(
      ({ label, description, tags, weight }) =>
        weight > 0 && /extra.?credit|bonus/i.test(`${label} ${description} ${tags}`),
    ),
    "these count towards the maximum. If they are extra credit, move them to a `bonus` group",
  );
  return tests;
}

export function labelsOf(tests: readonly ListedTest[]): string {
  const labels = [...new Set(tests.map(({ label }) => label))];
  return listOf(firstFew(labels, 6, (rest) => count(rest, "more test")));
}
