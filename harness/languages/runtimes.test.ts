import { execSync } from "node:child_process";
import { expect } from "vitest";
import { folderWith } from "../testing/folders.ts";
import { byName, grade } from "../testing/grade.ts";
import { imported } from "../testing/imports.ts";
import { testWith } from "../testing/tools.ts";

const failures = ({ cases }) =>
  cases
    .filter(({ status }) => status !== "passed")
    .map((each) => [each.name, each.message, each.stderr]);
const ok = 'expect: { stdout: "ok\\n", stderr: "" }';
const withJava = testWith("javac", "java");

const java = {
  "Main.java": `public class Main {
    static int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); }
    public static void main(String[] args) {
      int size = Integer.parseInt(args[1]);
      if (args[0].equals("array")) java.util.Arrays.fill(new int[size << 18], 1);
      if (args[0].equals("deep")) down(size);
      byte[][] live = new byte[1024][];
      if (args[0].equals("garbage")) for (int i = 0; i < 100_000; i++) live[i % 1024] = new byte[size << 10];
      System.out.println(Runtime.getRuntime().availableProcessors() == 2 ? "ok" : "by the machine");
    }
  }`,
};

withJava.each(["program: Main.java", "build: javac Main.java\nrun: 'cd . && java Main \"$@\"'"])(
  "Java's heap and stack follow the limits, with %j",
  async (program) => {
    const yaml = `${program}
limits: { time: 60s }
cases:
  - { args: [array, 286], ${ok} }
  - { args: [array, 381], limits: { memory: 2GB }, ${ok} }
  - { args: [garbage, 4], limits: { memory: 64MB }, ${ok} }
  - { args: [deep, 3000000], limits: { stack: 400MB }, ${ok} }`;
    expect(failures(await grade(yaml, java))).toEqual([]);
  },
);

withJava("an instructor's options win, and their heap is not called the limit", async () => {
  const yaml = `program: { entry: Main.java, flags: [-J-Xmx16m, -J-XX:+UseParallelGC] }
cases: [{ name: small, args: [array, 1], ${ok} }, { name: large, args: [array, 40], expect: { exit: 0 } }]`;
  const { small, large } = byName(await grade(yaml, java));
  expect([small.status, large.kind]).toEqual(["passed", "memory"]);
  expect(large.message).not.toContain("512MB");
});

testWith("node", "go", "awk").each([
  [
    "a.js",
    "const live = []; for (let i = 0; i < 6000; i++) live[i % 1000] = new Array(6000).fill(i); console.log('ok');",
  ],
  [
    "a.go",
    `package main
    import "fmt"
    var live [1300][]byte
    func main() {
      for i := 0; i < 6000; i++ { b := make([]byte, 1<<16); for j := 0; j < len(b); j += 4096 { b[j] = 1 }; live[i%1300] = b }
      fmt.Println("ok")
    }`,
  ],
])("garbage is collected before the limit in %s", async (name, source) => {
  const yaml = `program: ${name}\nlimits: { memory: 128MB, time: 60s }\ncases: [{ ${ok} }]`;
  expect(failures(await grade(yaml, { [name]: source }))).toEqual([]);
});

const echo = `const text = require("fs").readFileSync(process.stdin.fd, "utf8");
console.log(text.trim());
process.exit(0);`;

testWith("node").each(["best", "none"])(
  "Node reads and prints 1 MB with isolation %s",
  async (isolation) => {
    const yaml = `groups:
${["program: a.js", "program: a.ts", "run: node a.js", "run: cat | ./a"]
  .map(
    (how, at) =>
      `  - { name: g${at}, ${how}, cases: [{ stdin: { file: big }, expect: { stdout: { file: big } } }] }`,
  )
  .join("\n")}`;
    const files = { "a.js": echo, "a.ts": echo, a: `#!/usr/bin/env node\n${echo}` };
    const assignment = { "assignment.yaml": yaml, big: "123456789\n".repeat(100_000) };
    expect(failures(await grade(assignment, files, { isolation }))).toEqual([]);
  },
);

testWith("node")(
  "the scripts that start runtimes are not in a program's folder, nor its to change",
  async () => {
    const source = `const fs = require("fs");
    try { fs.writeFileSync(process.env.PATH.split(":")[0] + "/cat", "#!/bin/sh", { mode: 0o755 }); } catch {}
    fs.writeFileSync("/tmp/list", fs.readdirSync(".").join());`;
    const yaml = "run: node a.js && cat /tmp/list\ncases: [{ expect: { stdout: a.js } }]";
    expect(failures(await grade(yaml, { "a.js": source }))).toEqual([]);
  },
);

const withPython = testWith("python3");
const printsSet = {
  "a.py": "print(*set('abcdefghijklmnop'))\ndef f(): return list(set('abcdefghijklmnop'))",
};

withPython(
  "a set has one order in presets, calls, commands, builds and the reference",
  async () => {
    const yaml = `reference: right/a.py
groups:
  - { name: preset, program: a.py, cases: [{ name: run }, { name: call, call: { function: f } }] }
  - { name: command, run: python3 a.py, cases: [{ name: run }] }
  - { name: build, build: python3 a.py > made, run: cat made, cases: [{ name: run }] }`;
    const assignment = { "assignment.yaml": yaml, "right/a.py": printsSet["a.py"] };
    expect(failures(await grade(assignment, printsSet))).toEqual([]);
  },
);

withPython(
  "`repeat` finds the order out, and its command repeats the run that failed",
  async () => {
    const assignment = {
      "assignment.yaml": "program: a.py\nreference: right.py\ncases: [{ name: set, repeat: 3 }]",
      "right.py": printsSet["a.py"],
    };
    const [{ kind, reproduce }] = (await grade(assignment, printsSet)).cases;
    expect([kind, reproduce]).toEqual(["flaky", "PYTHONHASHSEED=1 python3 a.py < /dev/null"]);
    const byHand = () => `${execSync(reproduce, { cwd: folderWith(printsSet) })}`;
    expect(byHand()).toBe(byHand());
  },
);

testWith(
  "g++",
  "node",
  "ruby",
  "python3",
)("a Kattis problem has Kattis's stack and C++", async () => {
  const solutions = {
    "a.cpp": `#include <cstdio>\n#include <set>
      int down(int n) { volatile char pad[64]; pad[0] = 1; return n ? down(n - 1) + pad[0] : 0; }
      int main() { printf("%d", std::set<int>{1}.contains(1) * down(500000)); }`,
    "a.js": "const down = (n) => (n ? 1 + down(n - 1) : 0); console.log(down(500000));",
    "a.rb": "def down(n) = n == 0 ? 0 : 1 + down(n - 1)\nputs down(500000)",
    "a.py":
      "import sys\nsys.setrecursionlimit(10**6)\ndef down(n): return n and 1 + down(n - 1)\nprint(down(500000))",
  };
  const { assignment, notices } = await imported("kattis", {
    ".timelimit": "60",
    "data/sample/1.in": "",
    "data/sample/1.ans": "500000\n",
    ...Object.fromEntries(
      Object.entries(solutions).map(([name, text]) => [`submissions/accepted/${name}`, text]),
    ),
  });
  expect([notices, assignment.solutions.length]).toEqual(["", 4]);
});
