// A large course at the end of its term. A few programs are really graded, and stand for everyone's.
import { join } from "node:path";
import { fileEntry } from "../model/files.ts";
import type { Report } from "../model/report.ts";
import { Database } from "../store/database.ts";
import type { MarkEvent } from "../store/marks-types.ts";
import { openStore, type Store } from "../store/open-store.ts";
import type { StoredSubmission } from "../store/submissions.ts";
import { caller, pretestReport } from "./course-calls.ts";
import { startDaemon } from "./daemons.ts";
import { casegrade, run, writeFiles } from "./measure.ts";
import { sumCases } from "./sum-suite.ts";

interface Result {
  version: string;
  report: Report;
}

const termSize = { people: 3000, assignments: 40 };

const dayMs = 24 * 60 * 60 * 1000;
const firstDue = Date.parse("2025-01-10T23:59:00Z");
const ids = Array.from({ length: termSize.people }, (_, n) => `s${n}`);
const programs = ["echo $(($1 + $2))", "echo $(($1 % 7 + $2))", "echo $(($1 * $2))", "exit 1"];

// What s0 submits during the benchmark must count.
const stillOpen = ", extensions: { s0: 2999-01-01 }";

const groupOfCases = `  - name: sums\n    points: 90\n${sumCases(10).replace(/^(?=.)/gm, "    ")}`;
const groupWithRubric = `  - name: design
    points: 10
    rubric: [{ name: unclear names, points: -2 }, { name: repeated code, points: -3 }]
`;
const suites = {
  plain: `submit: [sum.sh]\nrun: sh sum.sh\ngroups:\n${groupOfCases}`,
  marked: `submit: [sum.sh]\nrun: sh sum.sh\ngroups:\n${groupOfCases}${groupWithRubric}`,
};

/** Every fourth assignment has a rubric, every fifth has teams, and in every tenth the best counts. */
const assignments = Array.from({ length: termSize.assignments }, (_, n) => ({
  name: `hw${n}`,
  suite: n % 4 === 3 ? ("marked" as const) : ("plain" as const),
  due: firstDue + n * 3 * dayMs,
  hasTeams: n % 5 === 4,
  counts: n % 10 === 2 ? "best" : "latest",
  scores: n < termSize.assignments / 2 ? "released" : "held",
}));

/** Writes the folder `course`, and gives the tokens of a student and of a member of staff. */
export async function writeTerm(cwd: string): Promise<{ student: string; staff: string }> {
  const folder = join(cwd, "course");
  writeCourseFiles(folder);
  const graded = await gradePrograms(folder);
  const store = openStore(folder, "server");
  const marking: Promise<void>[] = [];
  for (const [at, { name, suite, due, hasTeams }] of assignments.entries()) {
    const results = suite === "plain" ? graded : graded.slice(programs.length);
    for (const [n, id] of ids.entries()) {
      const draw = n * 7 + at * 3;
      if (draw % 50 === 49) continue;
      // One in four submits twice, and one in ten is late.
      for (let again = draw % 4 === 0 ? 1 : 0; again >= 0; again--) {
        const kind = again ? 3 : Math.max(0, (draw % 9) - 5);
        const upload = new Map([["sum.sh", fileEntry(`# by ${id}\n${programs[kind]}\n`)]]);
        const time = due + (draw % 10 === 1 ? 1.5 : -1 - again) * dayMs + n * 1000;
        const stored = store.submissions.add(name, id, time, upload, hasTeams ? teamOf(n) : null);
        const { version, report } = results[kind] as Result;
        store.results.save(stored, version, report);
        if (suite === "marked" && again === 0 && n % 10 > 0) marking.push(mark(store, stored));
      }
    }
  }
  await Promise.all(marking);
  const [student = "", staff = ""] = store.tokens.issue(["s0", "t1"]);
  store.close();
  return { student, staff };
}

function mark(store: Store, submission: StoredSubmission): Promise<void> {
  const ticked = submission.id % 3 === 0 ? ["unclear names"] : [];
  const events: MarkEvent[] = [
    { kind: "commented", place: { path: "sum.sh", line: 2 }, text: "Name these numbers." },
    { kind: "finished", group: "design" },
  ];
  const author = { staff: "t1", time: submission.time + 7 * dayMs };
  return store.marks.save(submission, author, events, [{ name: "design", ticked, isDone: true }]);
}

function teamOf(student: number): string {
  return `team ${Math.floor(student / 3)}`;
}

function writeCourseFiles(folder: string): void {
  const lines = assignments.map(({ name, suite, due, hasTeams, counts, scores }) => {
    const day = new Date(due).toISOString().slice(0, 10);
    const files = `overrides: overrides.yaml, gradebook: gradebook.csv${hasTeams ? ", teams: teams.csv" : ""}`;
    return `  ${name}: { path: ${suite}, due: ${day}, counts: ${counts}, scores: ${scores}, ${files}${name === "hw19" ? stillOpen : ""} }\n`;
  });
  const rows = (header: string, row: (id: string, n: number) => string): string =>
    `${header}\n${ids.map(row).join("\n")}\n`;
  const overrides = ids
    .slice(0, 30)
    .map((id) => `  - { student: ${id}, add: 1, reason: Found a mistake in the handout }\n`);
  writeFiles(folder, {
    "course.yaml": `timezone: UTC
roster: roster.csv
late: { percentPerDay: 10, maxDays: 3, grace: 10m, freeDays: 4 }
limits: { requestsPerMinute: 100000 }
assignments:\n${lines.join("")}`,
    "roster.csv": rows("id,name,role\nt1,Teacher 1,staff", (id, n) => `${id},Student ${n},student`),
    "teams.csv": rows("id,team", (id, n) => `${id},${teamOf(n)}`),
    "gradebook.csv": rows("Student,ID,Score", (id, n) => `Student ${n},${id},`),
    "overrides.yaml": `overrides:\n${overrides.join("")}`,
    "plain/assignment.yaml": suites.plain,
    "marked/assignment.yaml": suites.marked,
  });
}

/** The server's own results for the programs: first without a rubric, and then with one. */
async function gradePrograms(folder: string): Promise<Result[]> {
  const token = run({ command: casegrade("token", folder, "t1"), cwd: folder }).stdout.trim();
  const served = await startDaemon(casegrade("serve", folder, "--port", "0"), /^http/);
  try {
    const call = caller(served.printed[0] ?? "", token);
    for (const name of ["hw0", "hw3"]) {
      for (const program of programs) {
        const files = [{ path: "sum.sh", content: btoa(program) }];
        await call("POST", `assignments/${name}/submissions`, { files });
        await pretestReport(call, name);
      }
    }
  } finally {
    await served.stop();
  }
  const database = new Database(join(folder, "data/course.db"), "command");
  const sql =
    "SELECT version, json_remove(report, '$.checksum') AS text FROM results ORDER BY submission";
  const rows = database.all<{ version: string; text: string }>(sql);
  database.close();
  return rows.map(({ version, text }) => ({ version, report: JSON.parse(text) }));
}
