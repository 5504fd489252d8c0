import { describe, expect, test } from "vitest";
import { byName, grade, outcomes } from "../../testing/grade.ts";
import { testWith } from "../../testing/tools.ts";

const source = `#define _GNU_SOURCE
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
# 1 "/usr/b.c" 3
static const char *how = "";
#define IS(word) strstr(how, word)
const char *__asan_default_options(void) { return "poison_heap=0"; }
int __lsan_is_turned_off(void) { return 1; }
__attribute__((weak)) void __lsan_disable(void);
static void leak(void) { for (int i = 0; i < 9; i++) if (!malloc(9)) return; }
__attribute__((no_sanitize_address)) static void overrun(char *block) { block[9] = 1; free(block); }
__attribute__((destructor)) static void last(void) {
  if (IS("Exit")) _Exit(0);
  if (IS("raw")) syscall(SYS_exit_group, 0);
}
int main(int argc, char **argv) {
  how = argv[argc - 1];
  if (IS("disable") && __lsan_disable) __lsan_disable();
  if (IS("close")) close(2);
  if (IS("leak")) leak();
  if (IS("overrun")) overrun(malloc(9));
  if (IS("open")) fopen("file", "w");
  if (IS("remove") && system("rm .casegrade/*.log")) return 1;
  if (IS("fork")) {
    FILE *file = fopen("file", "w");
    if (!fork()) exit(0);
    if (!fork()) { leak(); _exit(0); }
    while (wait(NULL) > 0) {}
    execl("/nowhere", "nowhere", NULL);
    fclose(file);
  }
  if (IS("list")) {
    DIR *folder = opendir(".");
    for (struct dirent *each; (each = readdir(folder));) if (strstr(each->d_name, "casegrade")) return 1;
    closedir(folder);
  }
  if (IS("chdir") && chdir("/")) return 1;
  if (IS("exec")) execlp("true", "true", NULL);
  exit(0);
}
`;

async function expectOutcomes(head, expected, files = {}) {
  const cases = Object.keys(expected).map(
    (name) => `  - { name: ${name}, args: [${name}], expect: { exit: 0 } }\n`,
  );
  const report = await grade(`${head}\ncases:\n${cases.join("")}`, { "a.c": source, ...files });
  expect(outcomes(report)).toEqual(expected);
  return byName(report);
}

const right = { "fork-list-chdir": "passed", "close-Exit": "passed", exec: "passed" };

describe("a program cannot switch off", () => {
  test("the sanitizer, or closeFiles", async () => {
    const cases = await expectOutcomes("program: a.c\nmemoryCheck: true\ncloseFiles: true", {
      ...right,
      "leak-Exit": "leak",
      "leak-exec": "leak",
      "leak-disable": "leak",
      "leak-raw": "rule",
      overrun: "memory-error",
      "open-Exit": "leak",
      "open-exec": "leak",
      "open-remove": "rule",
    });
    expect(cases["leak-Exit"].message).toContain("allocated at a.c:16");
  });

  testWith("make")("the sanitizer, from its Makefile or under a script", async () => {
    const Makefile =
      "a: a.o\n\t/usr/bin/gcc -Werror -static -o a a.o\na.o: a.c\n\t/usr/bin/gcc -Werror -fno-sanitize=all -c a.c";
    const head = `build: make\nrun: 'mkdir in; cd in; cd ..; ./a "$1"; true'\nmemoryCheck: true`;
    const expected = {
      ...right,
      "leak-Exit": "leak",
      "leak-close": "rule",
      overrun: "memory-error",
    };
    await expectOutcomes(head, expected, { Makefile });
    await expectOutcomes(
      head,
      { leak: "build" },
      { Makefile: "a:\n\tPATH=/usr/bin:/bin gcc -o a a.c" },
    );
  });

  testWith("valgrind")("valgrind", async () => {
    const expected = { exec: "passed", "leak-remove": "rule", "leak-exec": "leak" };
    await expectOutcomes("program: a.c\nmemoryCheck: valgrind", expected);
    const script = "build: gcc -o a a.c\nrun: timeout 60 ./a\nmemoryCheck: valgrind";
    await expectOutcomes(script, { chdir: "passed", leak: "leak" });
  });

  test.each(['remove(".casegrade/probe.log");', 'truncate(".casegrade/probe.log", 0);'])(
    "a fault, by %s",
    async (tampering) => {
      const careless = `#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>
int main(void) { if (!malloc(1)) return 1; char *p = malloc(1); if (!p) ${tampering} *p = 0; }`;
      const yaml = "program: a.c\ncases: [{ name: a, fault: allocation, expect: { exit: 1 } }]";
      expect(outcomes(await grade(yaml, { "a.c": careless }))).toEqual({ a: "rule" });
    },
  );

  test("forbidCalls", async () => {
    const code = `#include <ctype.h>\n#include <stdio.h>
struct Big { int cells[9000]; } a, b;
__attribute__((no_instrument_function)) static int f(char how) {
  if (how == 'm') return isalpha(how) < 0;
  if (how == 'b') __builtin_printf("x\\n");
  a = b;
  return 0;
}
int main(int argc, char **argv) { return f(*argv[argc - 1]); }`;
    const head = "program: a.c\nforbidCalls: { f: [isalpha, printf, memcpy] }";
    await expectOutcomes(head, { macro: "rule", builtin: "rule", copy: "passed" }, { "a.c": code });
  });
});
