import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Score } from "../model/course-api.ts";
import type { CourseStatus } from "../server/staff/course-status.ts";
import { type Call, caller } from "./course-calls.ts";
import { startDaemon } from "./daemons.ts";
import { casegrade, type Row } from "./measure.ts";
import { writeTerm } from "./term-course.ts";

const rounds = 11;
const pages = {
  "The course": "/staff",
  "An assignment": "/staff/assignments/hw19",
  "Its class overview": "/staff/assignments/hw19/overview",
  "Its gradebook": "/staff/assignments/hw19/gradebook",
  "All grades, by total": "/staff/grades?sort=-total",
  "A student": "/staff/student?id=s0",
  "A student's work": "/staff/student?id=s0&assignment=hw19",
  "What changed in it": "/staff/student/changes?id=s0&assignment=hw19",
  "The marking queue": "/staff/assignments/hw19/mark",
  "Marking a student": "/staff/assignments/hw19/mark?student=s0",
  "A staff report": "/staff/assignments/hw19/report?student=s0",
};

/** Staff pages of a course with 3,000 people and 40 assignments, over a student's home page. */
export async function* term(cwd: string): AsyncIterable<Row> {
  const tokens = await writeTerm(cwd);
  const served = await startDaemon(casegrade("serve", join(cwd, "course"), "--port", "0"), /^http/);
  try {
    const [url = ""] = served.printed;
    const [student, staff] = [await signIn(url, tokens.student), await signIn(url, tokens.staff)];
    const { assignments } = await caller(url, tokens.staff)<CourseStatus>("GET", "staff");
    if (assignments.some(({ counts }) => counts.pending > 0 || counts.submitted === 0))
      throw new Error("The server did not take the stored results.");
    // The server goes through everyone once after its start.
    await sleep(5000);
    let versions = 0;
    for (const [name, path] of Object.entries(pages)) {
      const firstMs = await staff(path);
      const [home, page]: [number[], number[]] = [[], []];
      for (let round = 0; round < rounds; round++) {
        // So that no page is answered from what it kept the last time.
        await submitAndWait(caller(url, tokens.student), versions++);
        home.push(await student("/"));
        page.push(await staff(path));
      }
      const [pageMs, homeMs] = [medianOf(page), medianOf(home)];
      yield {
        measure: `${name}, after a new result`,
        ...{ value: pageMs / homeMs, unit: "×", atMost: 20 },
        detail: `${pageMs.toFixed(1)} ms / ${homeMs.toFixed(1)} ms; the first time ${firstMs.toFixed(0)} ms`,
      };
    }
    appendFileSync(join(cwd, "course/course.yaml"), "# edited\n");
    const value = await staff("/staff");
    yield { measure: "The course, straight after an edit of course.yaml", value, unit: "ms" };
  } finally {
    await served.stop();
  }
}

/** Gives a function that asks for a page, and says how many milliseconds it took. */
async function signIn(url: string, token: string): Promise<(path: string) => Promise<number>> {
  const signedIn = await fetch(`${url}/sign-in`, {
    ...{ method: "POST", redirect: "manual", headers: { origin: url } },
    body: new URLSearchParams({ token }),
  });
  const [cookie = ""] = signedIn.headers.getSetCookie()[0]?.split(";") ?? [];
  return async (path) => {
    const start = performance.now();
    const response = await fetch(url + path, { redirect: "manual", headers: { cookie } });
    const body = await response.arrayBuffer();
    if (response.status !== 200) throw new Error(`${path}: ${Buffer.from(body)}`);
    return performance.now() - start;
  };
}

async function submitAndWait(call: Call, version: number): Promise<void> {
  const files = [{ path: "sum.sh", content: btoa(`echo $(($1 % ${version + 2} + $2))`) }];
  await call("POST", "assignments/hw19/submissions", { files });
  const scores = await call<Score[]>("GET", "scores");
  if (scores.some(({ status }) => status === "pending")) throw new Error("It was not graded.");
}

function medianOf(times: number[]): number {
  return times.toSorted((a, b) => a - b)[times.length >> 1] ?? Number.NaN;
}
