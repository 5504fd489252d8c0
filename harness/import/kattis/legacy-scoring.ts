// The scoring of testdata.yaml, where the default grader combines the scores of each folder.
import { sumOf } from "../../support/collections.ts";
import { amountOf } from "../source-file.ts";
import { foldersIn, type KattisGroup, pairsBelow, pairsIn, type Scored } from "./groups.ts";
import { wordsOf } from "./problem.ts";

export function legacyGroups(scored: Scored, folder = "data"): KattisGroup[] {
  noteOtherRules(scored, folder);
  const flags = wordsOf(scored.settings.inherited(folder, "grader_flags"), '"grader_flags"');
  const words = flags.map(({ value }) => value);
  const mode = flags.findLast(({ value }) => /^(sum|avg|min|max)$/.test(value));
  const [pairs, folders] = [pairsIn(folder, scored.pairs), foldersIn(folder, scored.pairs)];
  const isIgnored = (each: string): boolean =>
    each === "data/sample" && words.includes("ignore_sample");
  const counted = folders.filter((each) => !isIgnored(each));
  const items = pairs.length + counted.length;
  const isSum = (mode?.value ?? "sum") === "sum";
  const { worth, maxScore } = worthOfCase(scored, folder, isSum ? items : 1);
  const own = pairs.length > 0 ? [{ folder, pairs, points: worth * pairs.length, maxScore }] : [];
  const ignored = folders
    .filter(isIgnored)
    .flatMap((each) => legacyGroups(scored, each))
    .map((group) => ({ ...group, points: 0, scoring: undefined, maxScore: 0 }));
  const inner = counted.map((each) => legacyGroups(scored, each));
  const groups = [...own, ...inner.flat()];
  if (isSum || items < 2) return [...ignored, ...groups];
  if (mode?.value === "min") {
    const worths = inner.map((each) => sumOf(each, ({ points = 0 }) => points));
    const all = [...pairs, ...counted.flatMap((each) => pairsBelow(each, scored.pairs))];
    const points = Math.min(...worths, ...own.map(() => worth));
    const { maxScore: most } = groups[0] ?? {};
    const scoring = most ? "lowest" : "all";
    return [...ignored, { folder, pairs: all, points, scoring, maxScore: most }];
  }
  if (mode?.value === "max") {
    scored.source.notices.add(
      mode.place,
      '"max" is not carried over. The average counts in its place.',
    );
  }
  return [...ignored, ...groups.map((each) => ({ ...each, points: (each.points ?? 0) / items }))];
}

/** Where the validator gives the scores, only the folder's range tells how high they can be. */
function worthOfCase(
  { problem, settings, hasValidator, source, pairs }: Scored,
  folder: string,
  sharing: number,
): { worth: number; maxScore?: number } {
  const accept = settings.inherited(folder, "accept_score");
  const worth = accept ? amountOf(accept, '"accept_score"') : 1;
  if (!hasValidator || pairsIn(folder, pairs).length === 0) return { worth };
  const demand = problem.kinds.get("score");
  if (!demand && problem.isLegacy) return { worth };
  const [, top] = wordsOf(settings.inherited(folder, "range"), '"range"');
  if (!demand && (accept || !top)) return { worth, maxScore: worth };
  if (top && !/inf/i.test(top.value) && !problem.minimises) {
    const most = amountOf(top, "the end of the range") / sharing;
    return { worth: most, maxScore: most };
  }
  const cause = problem.minimises ? "a lower one is better" : "no `range` gives the highest one";
  const notice = `the validator's scores are not carried over, as ${cause}. Every accepted answer earns all of its case's points.`;
  source.notices.add((demand ?? top)?.place ?? source.at(folder), notice);
  return { worth, maxScore: 0 };
}

function noteOtherRules({ settings, source: { notices } }: Scored, folder: string): void {
  const [grading, reject] = ["grading", "reject_score"].map((key) =>
    settings.own(folder)?.get(key),
  );
  if (grading?.value === "custom") {
    notices.add(grading.place, "the custom grader is not carried over. Check the groups' points.");
  }
  if (reject && Number(reject.value) !== 0) {
    notices.add(reject.place, '"reject_score" is not carried over. A wrong answer earns nothing.');
  }
}
