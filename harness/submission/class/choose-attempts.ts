import { groupsOf } from "../../support/collections.ts";
import { count, listOf } from "../../support/text.ts";
import { showName } from "../entry-path.ts";
import { type Attempt, itemsOf, type Sorting } from "./layouts/layout.ts";
import type { Item } from "./sources/source.ts";

/** One attempt for each student: the only one, or the latest. Attempts are never merged. */
export function chooseAttempts(sorting: Sorting): Required<Sorting> {
  const notices = [...(sorting.notices ?? [])];
  const replaced = new Map<Item, string>();
  const chosen = groupsOf(sorting.attempts, ({ student }) => student.id).map((own): Attempt => {
    const latest = latestOf(own);
    if (!latest) return undecided(own);
    const who = showName(latest.student.id);
    if (own.length > 1) {
      notices.push(
        `${who} made ${count(own.length, "attempt")}. The latest counts: ${showName(latest.label)}.`,
      );
      for (const item of own.flatMap(itemsOf))
        replaced.set(item, `a later attempt counts for ${who}`);
    }
    if (latest.work.kind === "files")
      notices.push(...(latest.work.notices ?? []).map((notice) => `${who}: ${notice}`));
    return latest;
  });
  // A group's submission may be an earlier attempt for one member, and count for another.
  for (const item of chosen.flatMap(itemsOf)) replaced.delete(item);
  const strays = [...replaced].map(([{ path }, reason]) => ({ path, reason }));
  return { ...sorting, attempts: chosen, notices, strays: [...sorting.strays, ...strays] };
}

function latestOf(attempts: readonly Attempt[]): Attempt | undefined {
  if (attempts.length === 1) return attempts[0];
  // Two people under one id, as when a student mistypes theirs, are not one person trying twice.
  const people = new Set(attempts.map(({ student }) => student.aliases[0] ?? student.name));
  if (people.size > 1 || attempts.some(({ time }) => time === undefined)) return undefined;
  const [latest, next] = attempts.toSorted((a, b) => Number(b.time) - Number(a.time));
  return latest?.time === next?.time ? undefined : latest;
}

function undecided(attempts: readonly [Attempt, ...Attempt[]]): Attempt {
  const labels = listOf(attempts.map(({ label }) => showName(label)));
  const cause = `${labels} belong to the same student, and nothing says which counts`;
  return {
    ...attempts[0],
    work: { kind: "unreadable", cause, hint: "Keep one of them, and grade again." },
  };
}
