import { dirname } from "node:path";
import { groupsOf, sumOf } from "../../support/collections.ts";
import { amountOf, fieldsOf, textOf, type Value } from "../source-file.ts";
import { foldersIn, type KattisGroup, pairsBelow, pairsIn, type Scored } from "./groups.ts";
import { legacyGroups } from "./legacy-scoring.ts";
import { wordsOf } from "./problem.ts";

const secret = "data/secret";

/** The problem's cases in groups, which are worth what Kattis gives for them. */
export function groupsIn(scored: Scored): KattisGroup[] {
  const { problem, settings, pairs } = scored;
  if (!problem.kinds.has("scoring")) {
    return groupsOf(pairs, ({ stem }) => dirname(stem)).map((own) => ({
      folder: dirname(own[0].stem),
      pairs: own,
    }));
  }
  const isLegacy = problem.isLegacy || settings.hasKey("accept_score", "grader_flags", "range");
  return isLegacy ? legacyGroups(scored) : currentGroups(scored);
}

interface Rules {
  /** Absent: unbounded. */
  most?: number;
  mode: "pass-fail" | "sum" | "min";
  requires: string[];
}

function currentGroups(scored: Scored): KattisGroup[] {
  const { pairs, settings, source } = scored;
  const top = rulesOf(scored, secret, { most: 100, mode: "sum", requires: [] });
  const samples = foldersIn("data", pairs)
    .filter((folder) => folder !== secret)
    .map((folder) => ({ folder, pairs: pairsBelow(folder, pairs), points: 0, maxScore: 0 }));
  const folders = foldersIn(secret, pairs);
  const hasGroups = pairsIn(secret, pairs).length === 0 && folders.some((at) => settings.own(at));
  if (!hasGroups || top.mode === "pass-fail") return [...samples, groupOf(scored, secret, top)];
  const inner = folders.map((folder) => ({
    folder,
    ...rulesOf(scored, folder, { mode: "pass-fail", requires: top.requires }),
  }));
  if (top.mode === "min") {
    source.notices.add(
      source.at(secret),
      '"min" over groups is not carried over. Their average counts.',
    );
  }
  // In the format's drafts, the groups without a score share what is left.
  const open = inner.filter(({ most }) => most === undefined).length;
  const left = top.most && Math.max(0, top.most - sumOf(inner, ({ most = 0 }) => most)) / open;
  const groups = inner.map(({ folder, most = left, ...rules }) => {
    const group = groupOf(scored, folder, { ...rules, most });
    return top.mode === "min" ? { ...group, points: (group.points ?? 0) / inner.length } : group;
  });
  return [...samples, ...groups];
}

function groupOf(scored: Scored, folder: string, { most, mode, requires }: Rules): KattisGroup {
  const pairs = pairsBelow(folder, scored.pairs);
  if (most === undefined) {
    const notice = `unbounded scores are not carried over. Each accepted answer earns 1 point. Set \`points\` and \`maxScore\`.`;
    scored.source.notices.add(scored.source.at(folder), notice);
  }
  const maxScore = mode === "sum" ? (most ?? 0) / pairs.length : (most ?? 0);
  const isPartial = mode === "min" && scored.hasValidator;
  const scoring = mode === "sum" ? undefined : isPartial ? "lowest" : "all";
  return { folder, pairs, points: most, scoring, requires, maxScore };
}

function rulesOf({ settings }: Scored, folder: string, defaults: Rules): Rules {
  const own = settings.own(folder);
  const nested = own?.get("scoring");
  const draft = nested && fieldsOf(nested, '"scoring"');
  const read = (key: string, inDraft: string): Value | undefined =>
    own?.get(key) ?? draft?.get(inDraft);
  const [most, written] = [read("max_score", "score"), read("score_aggregation", "aggregation")];
  const mode = written ? textOf(written, "the aggregation") : defaults.mode;
  if (mode !== "pass-fail" && mode !== "sum" && mode !== "min") {
    throw (written as Value).error("the aggregation must be pass-fail, sum or min");
  }
  const required = wordsOf(read("require_pass", "require_pass"), '"require_pass"');
  const bounded = most?.value === "unbounded" ? undefined : most && amountOf(most, "the score");
  return {
    most: most ? bounded : defaults.most,
    mode,
    requires: [...defaults.requires, ...required.map(({ value }) => `data/${value}`)],
  };
}
