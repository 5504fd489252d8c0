import { existsSync, readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "csv-parse/sync";
import type { Receipt } from "../model/course-api.ts";
import { type Call, caller, pretestReport } from "./course-calls.ts";
import { freePort, startDaemon, startRedisOn } from "./daemons.ts";
import { type HangingLms, startHangingLms } from "./hanging-lms.ts";
import { casegrade, forgetBuilds, type Job, type Row, ratio, run, writeFiles } from "./measure.ts";
import { classJob, sourceOfStudent } from "./whole-class.ts";

const size = 500;
const rushMs = 10_000;
const ids = Array.from({ length: size }, (_, n) => `s${n}`);

/** The last ten seconds before a deadline, and then a class that loses one of its two workers. */
export async function* server(cwd: string): AsyncIterable<Row> {
  const job = classJob(cwd, size);
  run({ command: casegrade("test", "sum", `class-${size}/s0`), cwd });
  const gradeMs = run(job).ms;
  const scores = scoresIn(join(cwd, "out"));
  forgetBuilds();
  const { lost, submitting, drainMs } = await rush(cwd, scores, await freePort());
  const measure = "Submissions lost or misgraded, of 500 in ten seconds";
  yield { measure, value: lost, unit: "", atMost: 0 };
  yield { measure: "Submitting meanwhile, at the 99th percentile", ...submitting };
  yield ratio("From first submission to last pre-test, over `grade`", drainMs, gradeMs, {
    atMost: 1.5,
  });
  forgetBuilds();
  yield await rushWithHangingLms(cwd, scores);
  forgetBuilds();
  yield await killOneWorker(job, scores);
}

async function rushWithHangingLms(cwd: string, scores: Scores): Promise<Row> {
  const port = await freePort();
  const lms = await startHangingLms(`http://127.0.0.1:${port}`, "sum", ids);
  try {
    const { lost, submitting } = await rush(cwd, scores, port, lms);
    if (lost > 0) throw new Error(`${lost} submissions were lost or misgraded.`);
    return { measure: "Submitting while grades wait for an LMS that hangs, p99", ...submitting };
  } finally {
    await lms.close();
  }
}

async function rush(
  cwd: string,
  scores: Scores,
  port: number,
  lms?: HangingLms,
): Promise<{ lost: number; submitting: Omit<Row, "measure">; drainMs: number }> {
  const course = join(cwd, lms ? "course-with-lms" : "course");
  writeFiles(course, {
    "roster.csv": `id,name,role\n${ids.map((id) => `${id},${id},student\n`).join("")}`,
    "course.yaml": `name: Rush\ntimezone: UTC\nroster: roster.csv\n${lms?.settings ?? ""}assignments:
  sum: { path: ../sum, pretest: open, scores: ${lms ? "released" : "held"} }\n`,
  });
  const issued = run({ command: casegrade("token", course, "--all"), cwd }).stdout;
  const people = parse<{ id: string; token: string }>(issued, { columns: true });
  const served = await startDaemon(casegrade("serve", course, "--port", String(port)), /^http/);
  try {
    const [url = ""] = served.printed;
    // The first `fetch` loads the HTTP client, which is no time of the server's.
    await caller(url, people[0]?.token ?? "")("GET", "me");
    await lms?.connect();
    const start = performance.now();
    const visits = await Promise.all(
      people.map(async ({ id, token }, index) => {
        await sleep((index * rushMs) / size);
        const call = caller(url, token);
        const visited = await visit(call, Number(id.slice(1))).catch(() => undefined);
        return { id, call, ...visited };
      }),
    );
    const drainMs = performance.now() - start;
    lms?.check();
    let lost = size;
    for (const { id, call, digest, score } of visits) {
      const stored = await call<Receipt[]>("GET", "assignments/sum/submissions");
      if (stored.some((each) => each.digest === digest) && score === scores.get(id)) lost--;
    }
    const times = visits.map(({ submitMs }) => submitMs ?? Infinity).sort((a, b) => a - b);
    const percentile = (share: number): number => times[Math.ceil(size * share) - 1] ?? Infinity;
    const detail = `median ${percentile(0.5).toFixed(0)} ms`;
    const submitting = { value: percentile(0.99), unit: "ms", atMost: 250, detail };
    return { lost, submitting, drainMs };
  } finally {
    await served.stop();
  }
}

/** One student submits, asks for a pre-test, and waits for it. */
async function visit(
  call: Call,
  student: number,
): Promise<{ submitMs: number; digest: string; score: number | null }> {
  const files = [{ path: "sum.c", content: btoa(sourceOfStudent(student)) }];
  const start = performance.now();
  const { digest } = await call<Receipt>("POST", "assignments/sum/submissions", { files });
  const submitMs = performance.now() - start;
  return { submitMs, digest, score: (await pretestReport(call, "sum")).score };
}

async function killOneWorker({ cwd, before }: Job, scores: Scores): Promise<Row> {
  const port = await freePort();
  const queue = ["--queue", `redis://127.0.0.1:${port}`];
  const jobs = String(Math.ceil(availableParallelism() / 2));
  const daemons = [await startRedisOn(port)];
  try {
    for (const _ of [1, 2])
      daemons.unshift(await startDaemon(casegrade("worker", ...queue, "--jobs", jobs), /ready/));
    before?.();
    const out = join(cwd, "out");
    const grade = casegrade("grade", join(cwd, "sum"), join(cwd, `class-${size}`), "--out", out);
    let isDone = false;
    const graded = startDaemon([...grade, ...queue], /The overview is/).finally(() => {
      isDone = true;
    });
    const killMidway = async (): Promise<void> => {
      while (!isDone && reportsIn(out) < size / 2) await sleep(100);
      if (isDone) throw new Error("The class was graded before a worker could be killed.");
      await daemons[0]?.stop("SIGKILL");
    };
    await Promise.all([graded, killMidway()]);
    const after = scoresIn(out);
    const changed = [...scores].filter(([id, score]) => after.get(id) !== score);
    const measure = "Grades changed by killing one of two workers midway";
    return { measure, value: changed.length, unit: "", atMost: 0 };
  } finally {
    for (const daemon of daemons) await daemon.stop();
  }
}

type Scores = Map<string, number | null>;

function scoresIn(out: string): Scores {
  const rows = parse<{ student: string; score: string }>(readFileSync(join(out, "grades.csv")), {
    columns: true,
    bom: true,
  });
  return new Map(rows.map(({ student, score }) => [student, score === "" ? null : Number(score)]));
}

function reportsIn(out: string): number {
  const folder = join(out, "students");
  return existsSync(folder)
    ? readdirSync(folder).filter((name) => name.endsWith(".json")).length
    : 0;
}
