import type { Feedback, Group, RubricItem } from "../model/assignment.ts";
import type { Located } from "../yaml/located.ts";
import type { WrittenGroup } from "./schema/assignment.ts";
import { withUniqueNames } from "./unique-names.ts";

const usefulKeys = ["name", "points", "bonus", "feedback", "rubric"];

/** A group that staff mark by hand. `inherited` is the assignment's own feedback level. */
export function resolveRubricGroup(written: Located<WrittenGroup>, inherited: Feedback): Group {
  const { name, bonus = false, feedback = inherited } = written.value;
  refuseKeysOfCases(written);
  const points = written.get("points");
  if (!points) {
    throw written.error(
      `"${name}" has a \`rubric\`, but no \`points\``,
      "Write what the group is worth, such as `points: 10`.",
    );
  }
  const items = (written.get("rubric")?.items() ?? []).map((item) => ({
    name: item.value.name.trim(),
    points: inHundredths(item.required("points")),
    place: item.place,
  }));
  return {
    name,
    place: written.place,
    points: inHundredths(points),
    scoring: "each",
    bonus,
    restsOn: [],
    requires: [],
    cases: [],
    rubric: withUniqueNames(items, "item").map(
      ({ name, points }): RubricItem => ({ name, points }),
    ),
    feedback,
  };
}

/** Refuses a group's name under a key that needs the group to pass or fail. */
export function refuseRubricGroup(
  name: Located<string>,
  key: string,
  groups: readonly { name: string; rubric?: unknown }[],
): void {
  if (!groups.some((group) => group.name === name.value && group.rubric)) return;
  throw name.error(
    `\`${key}\` names "${name.value}", which is marked by hand`,
    "A group with a `rubric` neither passes nor fails. Name only groups that have cases.",
  );
}

function refuseKeysOfCases(written: Located<WrittenGroup>): void {
  const cases = written.get("cases");
  if (cases) {
    throw cases.error(
      `"${written.value.name}" has both \`rubric\` and \`cases\``,
      "Put the rubric in a group of its own.",
    );
  }
  for (const [key, value] of written.entries()) {
    if (usefulKeys.includes(key) || value.value === undefined) continue;
    throw value.error(
      `\`${key}\` does nothing in a group that is marked by hand`,
      "Remove it. Beside `rubric`, a group takes name, points, bonus and feedback.",
    );
  }
}

// Scores have two decimals, and a smaller deduction would be rounded back to full marks.
function inHundredths(points: Located<number>): number {
  if (Number(points.value.toFixed(2)) === points.value) return points.value;
  throw points.error(
    `${points.value} has more than two decimals`,
    "Write a rubric's points with at most two, such as 0.25.",
  );
}
