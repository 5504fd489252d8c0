import { causeOf, failureKey } from "../grade/blame/cause.ts";
import type { Report } from "../model/report.ts";
import { getOrMake, groupsOf } from "../support/collections.ts";
import { count } from "../support/text.ts";

interface Tally {
  name: string;
  isPassed: boolean;
  causes: Map<string, { cause: string; students: number }>;
}

// A class that fails in very many ways does not fail alike.
const mostCauses = 50;
const shownCauses = 3;

/** Finds the cases that nobody passes and most fail alike. The machine or the case is then suspect. */
export class CommonFailures {
  private readonly tallies = new Map<string, Tally>();
  private students = 0;

  add({ status, cases }: Report): void {
    if (status === "error") return;
    this.students++;
    for (const result of cases) {
      if (result.bonus || result.kind === "requires") continue;
      const { group, name } = result;
      const tally = getOrMake(this.tallies, `${group}\n${name}`, () => {
        return { name, isPassed: false, causes: new Map() };
      });
      if (result.status === "passed") tally.isPassed = true;
      if (tally.isPassed) continue;
      const key = failureKey(result);
      const known = tally.causes.get(key);
      if (known) known.students++;
      else if (tally.causes.size < mostCauses)
        tally.causes.set(key, { cause: causeOf(result), students: 1 });
    }
  }

  warnings(): string[] {
    const suspect = [...this.tallies.values()].flatMap(({ name, isPassed, causes }) => {
      const common = [...causes.values()].find(({ students }) => students > this.students / 2);
      return !isPassed && common && common.students > 1 ? { name, ...common } : [];
    });
    return groupsOf(suspect, ({ cause }) => cause)
      .slice(0, shownCauses)
      .map(([{ name, cause, students }, ...others]) => {
        const cases = `"${name}"${others.length > 0 ? ` or ${count(others.length, "other case")}` : ""}`;
        const who =
          students === this.students
            ? `all ${students} students`
            : `${students} of ${this.students} students`;
        return `Nobody passes ${cases}, and ${who} fail in the same way. Check this machine and the assignment before you use these scores. The cause: ${cause}`;
      });
  }
}
