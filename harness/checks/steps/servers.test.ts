import { createServer } from "node:net";
import { describe, expect, test } from "vitest";
import { byName, grade, outcomes } from "../../testing/grade.ts";
import { testWith } from "../../testing/tools.ts";

// `./net MODE PORT` is a client if the mode begins with "ask", and otherwise a server.
const net = `#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#define IS(name) (strcmp(args[1], name) == 0)
int main(int count, char **args) {
  int port = atoi(args[count - 1]), own = socket(AF_INET, IS("udp") ? SOCK_DGRAM : SOCK_STREAM, 0), on = 1;
  struct sockaddr_in at = {.sin_family = AF_INET, .sin_port = IS("swapped") ? port : htons(port)};
  at.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  if (strncmp(args[1], "ask", 3) == 0) {
    char line[16] = "";
    if (connect(own, (struct sockaddr *)&at, sizeof at) < 0) return perror("connect"), 1;
    if (IS("ask-and-crash")) abort();
    if (read(own, line, 15) <= 0) return 1;
    return fputs(line, stdout) < 0;
  }
  if (IS("quits")) return 0;
  if (IS("deaf")) pause();
  if (IS("late")) usleep(300000);
  if (IS("daemon") && daemon(1, 1) < 0) return 1;
  if (!IS("plain")) setsockopt(own, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  if (bind(own, (struct sockaddr *)&at, sizeof at) < 0) return perror("bind"), 1;
  if (IS("udp")) pause();
  listen(own, 5);
  for (char number = '1';; number++) {
    int client = accept(own, NULL, NULL);
    if (IS("forks") && fork()) { close(client); continue; }
    if (IS("crashes")) *(volatile int *)0 = 1;
    if (IS("spins")) for (;;) continue;
    if (IS("fails")) return 3;
    char *volatile line = malloc(2);
    line[0] = number;
    line[IS("overflows") || IS("forks") ? 2 : 1] = '\\n';
    if (write(client, line, 2) < 0) return 1;
    close(client);
    for (int i = 0; IS("leaks") && i < 9; i++) line = malloc(2);
    free(line);
    if (IS("crashes-after")) { for (volatile int i = 0; i < 20000000; i++) continue; abort(); }
    if (IS("once")) return usleep(count > 3 ? 200000 : 0), puts("bye") < 0;
  }
}
`;

function casesOn(port) {
  const serve = (mode, more = "") =>
    `{ args: [${mode}, ${port}], background: { port: ${port} }${more} }`;
  const ask = (answer, mode = "ask") =>
    `{ args: [${mode}, ${port}], expect: { stdout: "${answer}\\n" } }`;
  const line = (name, steps, more = "") => `- { name: ${name}, steps: [${steps}]${more} }\n`;
  const asked = (mode, more) => line(mode, [serve(mode), ask(1)], more);
  return { serve, ask, line, asked };
}

async function listening() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { port: server.address().port, close: () => new Promise((done) => server.close(done)) };
}

async function freePort() {
  const { port, close } = await listening();
  await close();
  return port;
}

const short = ", limits: { wall: 400ms }";

describe.each(["best", "none"])("with the isolation %s", (isolation) => {
  test("a failure is blamed on the process that caused it", async () => {
    const port = await freePort();
    const { serve, ask, line, asked } = casesOn(port);
    // Without the sandbox, a server that fails on a port which was just used is tried again later.
    const unused = casesOn(await freePort());
    const report = await grade(
      `program: net.c\ncases:\n${[
        line("counts", [serve("loop"), ask(1), ask(2)]),
        line("restarts", [serve("loop"), ask(1), serve("loop"), ask(1)]),
        line("awaited", [serve("once, slowly", ', expect: { exit: 0, stdout: "bye\\n" }'), ask(1)]),
        line("udp", [serve("udp")]),
        ...["once", "late", "daemon", "fails", "crashes-after"].map((mode) => asked(mode)),
        line("crashes", [serve("crashes"), ask(1), ask(2)]),
        line("crashes too", [serve("crashes"), ask(7, "ask-again")]),
        asked("spins", ", limits: { time: 200ms }"),
        unused.asked("deaf", short),
        unused.asked("quits"),
        line("stays", [serve("loop", ", expect: { exit: 0 }"), ask(1)], short),
        line("too early", [serve("once"), ask(1), ask(2)]),
        line("client", [serve("loop"), ask(1, "ask-and-crash")]),
        line("wrong", [serve("loop"), ask(2)]),
        line("nothing is left", [
          unused.serve("loop"),
          `{ args: [ask, ${port}], expect: { exit: 1 } }`,
        ]),
      ].join("")}`,
      { "net.c": net },
      { isolation, jobs: 2, explain: isolation === "best" },
    );
    const failures = Object.fromEntries(
      report.cases
        .filter(({ status }) => status !== "passed")
        .map(({ name, message }) => [name, message.replace(/ \(.*?\)/, "")]),
    );
    const like = (pattern) => expect.stringMatching(pattern);
    expect(failures).toEqual({
      quits: like(/^Step 1: The server exited with code 0 before any client could connect/),
      fails: like(/^Step 1: The server .*code 3.*during step 2/s),
      "crashes-after": like(/^Step 1: The server crashed with SIGABRT/),
      crashes: like(/^Step 1: The server crashed with SIGSEGV.*during step 2/s),
      "crashes too": like(/^Step 1: The server crashed/),
      spins: like(/^Step 1: The server was stopped at the time limit/),
      deaf: like(/^Step 1: The server did not listen on port \d+ within 400ms/),
      stays: like(/^Step 1: The server must exit by itself/),
      "too early": like(/^Step 1: The server exited too early: step 3 could not connect/),
      client: like(/^Step 2: Your program crashed with SIGABRT/),
      wrong: like(/^Step 2: /),
    });
    if (isolation === "none") return;
    const cases = byName(report);
    expect(cases.crashes.trace[0].text).toContain('IS("crashes")');
    expect(cases["crashes too"].cause).toBe(cases.crashes.cause);
    expect(cases.crashes.cause).toBeDefined();
  }, 240_000);
});

test("each case has its own ports, and a server on another port is told so", async (context) => {
  const { port, close } = await listening();
  const { asked, serve, ask, line } = casesOn(port);
  try {
    const report = await grade(
      `program: net.c\ncases:\n${asked("plain", ", repeat: 8")}${asked("swapped", short)}${line("again", [serve("plain"), ask(1), serve("plain"), ask(1)])}`,
      { "net.c": net },
      { jobs: 3 },
    );
    if (report.isolation === "none") context.skip("only the sandbox gives a case its own ports");
    expect(outcomes(report)).toEqual({ plain: "passed", swapped: "time", again: "passed" });
    expect(byName(report).swapped.hint).toContain("htons");
    const portable = await grade(
      `run: sleep 1\ncases:\n- steps: [{ background: { port: ${port} } }]`,
      {},
      { isolation: "none" },
    );
    expect(portable.cases[0]).toMatchObject({
      status: "error",
      message: expect.stringContaining("using port"),
    });
  } finally {
    await close();
  }
}, 120_000);

for (const [check, tool] of Object.entries({ sanitizer: "gcc", valgrind: "valgrind" })) {
  testWith(tool)(
    `${check} checks the server and each step`,
    async () => {
      const { serve, ask, line, asked } = casesOn(await freePort());
      const more = check === "sanitizer" ? ["once", "overflows", "forks"] : [];
      const report = await grade(
        `program: net.c\nmemoryCheck: ${check}\ncases:\n${[
          line("right", [serve("loop"), "{ run: ls, expect: { exit: 0 } }"]),
          line("leaks", [serve("leaks"), ask(1)]),
          ...more.map((mode) => asked(mode)),
        ].join("")}`,
        { "net.c": net },
      );
      expect(outcomes(report)).toEqual({
        right: "passed",
        leaks: "leak",
        ...(more.length > 0 && {
          once: "passed",
          overflows: "memory-error",
          forks: "memory-error",
        }),
      });
      for (const { message } of report.cases.filter(({ kind }) => kind))
        expect(message).toMatch(/^Step 1 .*: The server/);
    },
    240_000,
  );
}

test("a server and its client can be held to a reference program", async () => {
  const port = await freePort();
  const steps = `{ args: [loop, ${port}], background: { port: ${port} } }, { run: ./net ask ${port} }, { run: ls net.c }`;
  const report = await grade(
    {
      "right/net.c": net.replace("number = '1'", "number = '5'"),
      "assignment.yaml": `reference: right\nprogram: net.c\ncases: [{ steps: [${steps}] }]`,
    },
    { "net.c": net },
  );
  expect(report.cases[0].message).toMatch(/^Step 2 /);
  expect(report.cases[0].diffs[0].rows[0].expected.text).toBe("5");
}, 120_000);
