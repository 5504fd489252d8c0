// Random terms, with a real database. The model below works forwards through the term, and keeps nothing.
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { Overrides } from "../../course/overrides.ts";
import { fileEntry } from "../../model/files.ts";
import { openStore } from "../../store/open-store.ts";
import { folderWith } from "../../testing/folders.ts";
import { Statuses } from "./statuses.ts";

const hour = 3_600_000;
const day = 24 * hour;
const people = ["a", "b", "c", "d"].map((id) => ({ id, name: id, role: "student" }));
const upload = new Map([["f", fileEntry("")]]);
const reportWith = (score) => ({ status: "failed", score, maxScore: 100, groups: [], cases: [] });

const someone = fc.nat(people.length - 1);
const teamNames = fc.array(fc.constantFrom("x", "y", undefined), { minLength: 4, maxLength: 4 });
const policy = fc.record({
  due: fc.nat(2).map((days) => days * day),
  counts: fc.constantFrom("latest", "best"),
  scores: fc.constantFrom("held", "released"),
  teamNames: fc.oneof(fc.constant([]), teamNames),
  late: fc.record({
    percentPerDay: fc.constantFrom(10, 35, 10, 35, 0),
    maxDays: fc.constantFrom(undefined, undefined, 3, 2, 0),
    grace: fc.constantFrom(0, hour),
    freeDays: fc.constantFrom(9, 9, 9, 1, 0),
  }),
});
// In any order, as from a clock that is put back and forward.
const time = fc
  .tuple(fc.constantFrom(0, 1, 2, 3, 4, 5), fc.constantFrom(0, 1, hour, hour + 1))
  .map(([d, t]) => d * day + t);
const step = (kind, rest) =>
  fc.record({ kind: fc.constant(kind), at: fc.nat(2), who: someone, ...rest });
const submitting = step("submit", {
  time,
  score: fc.constantFrom(0, 50, 55, 90, 100),
  isGraded: fc.boolean(),
});
const term = fc.record({
  freeDays: fc.constantFrom(2, 3, 4, 5, 0),
  policies: fc.array(policy, { minLength: 3, maxLength: 3 }),
  steps: fc.array(
    fc.oneof(
      { weight: 8, arbitrary: submitting },
      step("grade"),
      step("extend", { due: time }),
      step("override", { how: fc.constantFrom("add", "set"), amount: fc.nat(20) }),
      step("undo"),
      step("move", { teamNames }),
    ),
    { minLength: 20, maxLength: 30 },
  ),
});

// Rare by chance: the second assignment has the free day only if the first one's late work is worse.
const late = { percentPerDay: 10, grace: 0, freeDays: 9 };
const contestedFreeDay = {
  freeDays: 1,
  policies: [0, 1, 2].map(() => ({ due: 0, counts: "best", teamNames: [], late })),
  steps: [
    { kind: "submit", at: 0, who: 0, time: 0, score: 50, isGraded: true },
    { kind: "submit", at: 0, who: 0, time: day, score: 90, isGraded: false },
    { kind: "submit", at: 1, who: 0, time: day, score: 90, isGraded: true },
    { kind: "grade", at: 0, who: 0 },
  ],
};

function teamsOf(names) {
  const byKey = new Map();
  const byMember = new Map();
  for (const [at, key] of names.entries()) {
    if (!key) continue;
    if (!byKey.has(key)) byKey.set(key, { name: key, key, members: [] });
    byKey.get(key).members.push(people[at]);
    byMember.set(people[at].id, byKey.get(key));
  }
  return { byKey, byMember };
}

/** Plays a term on assignments of its own, and calls `check` after each step. */
function play(store, prefix, { freeDays, policies, steps }, check) {
  const served = {
    version: {
      digest: "v",
      assignment: { groups: [] },
      blankReport: { ...reportWith(null), status: "error" },
    },
    overrides: new Overrides(),
  };
  const live = { current: () => served };
  const assignments = policies.map((each, at) => {
    return {
      ...each,
      key: `${prefix}-${at}`,
      extensions: new Map(),
      teams: teamsOf(each.teamNames),
    };
  });
  const load = () => {
    live.course = {
      ...{ timezone: "UTC", freeDays, people: new Map(people.map((each) => [each.id, each])) },
      assignments: new Map(assignments.map((each) => [each.key, each])),
    };
  };
  load();
  const world = { live, assignments, freeDays, work: [], statuses: new Statuses(live, store) };
  const grade = (each) => {
    store.results.save(each.stored, "v", reportWith(each.score));
    each.isGraded = true;
  };
  for (const { kind, at, who, ...rest } of steps) {
    const { key, teams } = assignments[at];
    const { id } = people[who];
    const give = (content) =>
      store.exceptions.add([
        { assignment: key, person: id, content, reason: "r", staff: "t", time: 0 },
      ]);
    if (kind === "submit") {
      const stored = store.submissions.add(key, id, rest.time, upload, teams.byMember.get(id)?.key);
      world.work.push({ stored, score: rest.score });
      if (rest.isGraded) grade(world.work.at(-1));
    }
    if (kind === "grade") world.work.filter(({ isGraded }) => !isGraded).forEach(grade);
    if (kind === "extend") give({ kind: "extension", due: rest.due });
    if (kind === "override") give({ kind: rest.how, amount: rest.amount });
    if (kind === "undo")
      for (const each of store.exceptions.inForce(key, id)) store.exceptions.remove(each, "t", 0);
    if (kind === "move") {
      assignments[at] = { ...assignments[at], teams: teamsOf(rest.teamNames) };
      load();
    }
    check(world);
  }
}

/** Everyone's grade once all is graded, by "KEY ID", and the free days that each has left. */
function model(store, { assignments, freeDays, work }) {
  const given = (key, id) => store.exceptions.inForce(key, id).map(({ content }) => content);
  const units = assignments.flatMap((assignment) => {
    const { key, teams } = assignment;
    const alone = people
      .filter(({ id }) => !teams.byMember.has(id))
      .map((each) => ({ members: [each] }));
    return [...teams.byKey.values(), ...alone].map((team) => {
      const ids = team.members.map(({ id }) => id);
      const dues = ids.map(
        (id) => given(key, id).findLast((each) => "due" in each)?.due ?? assignment.due,
      );
      const own = work.filter(({ stored }) => {
        if (stored.assignment !== key) return false;
        return teams.byKey.has(stored.team)
          ? stored.team === team.key
          : ids.includes(stored.person);
      });
      return { assignment, ids, own, due: Math.max(...dues) };
    });
  });
  const left = new Map(people.map(({ id }) => [id, freeDays]));
  const grades = new Map();
  for (const { assignment, ids, own, due } of units.toSorted((a, b) => a.due - b.due)) {
    const { key, counts, late } = assignment;
    const options = own.map(({ stored, score }) => {
      const days = Math.max(0, Math.ceil((stored.time - late.grace - due) / day));
      if (days > (late.maxDays ?? Infinity)) return { stored, free: 0, score: 0, isTooLate: true };
      const free =
        late.percentPerDay && Math.min(days, late.freeDays, ...ids.map((id) => left.get(id)));
      return {
        stored,
        free,
        score: (score * Math.max(0, 100 - (days - free) * late.percentPerDay)) / 100,
      };
    });
    const inTime = options.filter(({ isTooLate }) => !isTooLate);
    if (counts === "best") inTime.sort((a, b) => a.score - b.score || b.free - a.free);
    const chosen = inTime.at(-1) ?? options.at(-1);
    for (const id of ids) {
      left.set(id, left.get(id) - (chosen?.free ?? 0));
      let score = chosen?.score ?? null;
      for (const { kind, amount } of given(key, id)) {
        if (kind === "set") score = amount;
        if (kind === "add" && score !== null) score += amount;
      }
      grades.set(`${key} ${id}`, { score, counted: chosen?.stored.id });
    }
  }
  return { grades, left };
}

test("a score is pending or final, whatever is submitted, graded, extended, overridden or moved", () => {
  const store = openStore(folderWith());
  onTestFinished(store.close);
  const seen = { pending: 0, waitsForFreeDays: 0, usesFreeDays: 0, notTheLatest: 0, teams: 0 };
  let runs = 0;
  const check = (world) => {
    const { statuses, assignments, work } = world;
    const { grades, left } = model(store, world);
    const isAllGraded = work.every(({ isGraded }) => isGraded);
    const [got, expected] = [[], []];
    for (const person of people) {
      for (const view of ["staff", "student"]) {
        const { least, most } = statuses.freeDaysLeft(person, view);
        const isExact = isAllGraded && view === "staff";
        const days = left.get(person.id);
        got.push(isExact ? [least, most] : least <= days && days <= most);
        expected.push(isExact ? [days, days] : true);
      }
      for (const assignment of assignments) {
        const status = statuses.of({ assignment, person });
        if (status.outcome === "pending" && !isAllGraded) {
          seen[status.isOpen && status.why !== "undecided" ? "waitsForFreeDays" : "pending"]++;
          continue;
        }
        got.push({ score: status.score, counted: status.counted?.id });
        expected.push(grades.get(`${assignment.key} ${person.id}`));
        seen.usesFreeDays += Number(status.freeDaysUsed.most > 0);
        seen.notTheLatest += Number(status.counted !== status.submissions.at(-1));
        seen.teams += Number(status.counted !== undefined && status.counted.person !== person.id);
      }
    }
    expect(got).toEqual(expected);
  };
  fc.assert(
    fc.property(term, (each) => play(store, runs++, each, check)),
    { seed: 18, numRuns: 80, examples: [[contestedFreeDay]] },
  );
  expect(Object.keys(seen).filter((key) => seen[key] === 0)).toEqual([]);
});

test("what a student is shown does not depend on a score that is held", () => {
  const store = openStore(folderWith());
  onTestFinished(store.close);
  let runs = 0;
  const shownIn = (term) => {
    const shown = [];
    play(store, runs++, term, ({ statuses, assignments }) => {
      for (const person of people) {
        shown.push(statuses.freeDaysLeft(person, "student"));
        for (const assignment of assignments) {
          const { why, counted, submissions, freeDaysUsed } = statuses.shownTo({
            assignment,
            person,
          });
          shown.push([why, submissions.indexOf(counted), freeDaysUsed]);
        }
      }
    });
    return shown;
  };
  fc.assert(
    fc.property(term, (first) => {
      const steps = first.steps.map((each) =>
        first.policies[each.at].scores === "held" ? { ...each, score: 100 - each.score } : each,
      );
      expect(shownIn({ ...first, steps })).toEqual(shownIn(first));
    }),
    { seed: 18, numRuns: 15 },
  );
});
