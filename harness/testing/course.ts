import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { localBackend } from "../backends/local/local-backend.ts";
import { startDaemon } from "../bench/daemons.ts";
import { startServer } from "../server/start-server.ts";
import { openStore } from "../store/open-store.ts";
import { bin } from "./cli.ts";
import { folderWith } from "./folders.ts";

export const echoSuite = `
submit: [main.sh, notes.txt]
run: sh main.sh
groups:
  - name: open
    points: 50
    cases: [{ name: echoes, stdin: hello, expect: { stdout: hello } }]
  - name: partly
    points: 30
    feedback: limited
    tip: Copy all of the input.
    cases: [{ name: MARKER limited, stdin: MARKER, expect: { stdout: MARKER } }]
  - name: MARKER group
    points: 20
    feedback: none
    cases: [{ name: MARKER none, stdin: MARKER, expect: { stdout: MARKER } }]
`;

/** course.yaml with one assignment, HW1, which has these further keys. */
export function courseYaml(keys = "pretest: open", top = "") {
  return `name: Testing 101\ntimezone: America/New_York\nroster: roster.csv\n${top}\nassignments:\n  HW1: { path: hw1, ${keys} }\n`;
}

/** A course's folder, with the students s1, s2 and 007, the staff member t1, and their tokens. */
export function makeCourse(files = {}) {
  const folder = folderWith({
    "course.yaml": courseYaml(),
    "roster.csv":
      "id,name,role\ns1,Student 1,student\ns2,Student 2,student\n007,=1+1,student\nt1,Staff 1,staff\n",
    "hw1/assignment.yaml": echoSuite,
    ...files,
  });
  const ids = ["s1", "s2", "007", "t1"];
  const store = openStore(folder);
  const tokens = Object.fromEntries(
    store.tokens.issue(ids).map((token, index) => [ids[index], token]),
  );
  store.close();
  return { folder, tokens, write: (path, content) => writeFileSync(join(folder, path), content) };
}

/** Serves a course in this process until the test ends. Set `clock.now` to move its time. */
export async function serveCourse(course = makeCourse(), backend = undefined) {
  const clock = { now: undefined };
  const logged = [];
  const server = await startServer(course.folder, {
    host: "127.0.0.1",
    port: 0,
    backend: backend ?? localBackend({ isolation: "best" }),
    log: (message) => logged.push(message),
    now: () => clock.now ?? Date.now(),
  });
  onTestFinished(server.close);
  return {
    ...course,
    url: server.url,
    clock,
    logged,
    as: (id) => apiClient(server.url, course.tokens[id]),
  };
}

/** Runs `casegrade serve` until the test ends, or `stop` is called. */
export async function serveCommand(course, ...flags) {
  const command = [process.execPath, bin, "serve", course.folder, "--port", "0", ...flags];
  const { printed, logged, stop } = await startDaemon(command, /^http/);
  onTestFinished(() => stop());
  const [url] = printed;
  return { ...course, url, stop, logged, as: (id) => apiClient(url, course.tokens[id]) };
}

export function apiClient(url, token) {
  const call = async (method, path, body) => {
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(`${url}/api/v1/${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    return { status: response.status, body: await response.json() };
  };
  return {
    call,
    submit: (files) =>
      call("POST", "assignments/hw1/submissions", {
        files: Object.entries(files).map(([path, content]) => ({
          path,
          content: Buffer.from(content).toString("base64"),
        })),
      }),
    async pretest() {
      let response = await call("POST", "assignments/hw1/pretests");
      while (response.body.report === null)
        response = await call("GET", `pretests/${response.body.id}`);
      return response;
    },
    async score() {
      for (;;) {
        const [score] = (await call("GET", "scores")).body;
        if (score.status !== "pending") return score;
      }
    },
  };
}

/** Signs in as a script does. `cookie` is what to send from then on, if the token was good. */
export async function signIn(url, token, headers = {}) {
  const response = await fetch(`${url}/sign-in`, {
    method: "POST",
    redirect: "manual",
    headers: { origin: url, ...headers },
    body: new URLSearchParams({ token }),
  });
  return { response, cookie: response.headers.getSetCookie()[0]?.split(";")[0] };
}

/**
 * Asks for pages as a browser on the server's own origin does. It signs in with the token at first,
 * and again when a test has moved the clock past the end of the session.
 */
export function pageClient(url, token) {
  let session = null;
  return async (path, { headers, ...options } = {}) => {
    const ask = (cookie) =>
      fetch(url + path, {
        redirect: "manual",
        ...options,
        headers: { origin: url, ...(cookie && { cookie }), ...headers },
      });
    if (!token) return ask();
    const earlier = session && (await ask((await session).cookie ?? "casegrade=none"));
    if (earlier && earlier.status !== 401) return earlier;
    session = signIn(url, token);
    const { response, cookie } = await session;
    return cookie ? ask(cookie) : response;
  };
}
