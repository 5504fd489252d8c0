import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Job, type Row, ratio, run, writeFiles } from "./measure.ts";
import { prepareSum, testJob } from "./sum-suite.ts";
import { classJob } from "./whole-class.ts";

const sources = {
  "C++": ["hi.cpp", '#include <iostream>\nint main() { std::cout << "hi\\n"; }'],
  Go: ["hi.go", 'package main\nimport "fmt"\nfunc main() { fmt.Println("hi") }'],
  Java: [
    "Hi.java",
    'class Hi { public static void main(String[] a) { System.out.println("hi"); } }',
  ],
  Rust: ["hi.rs", 'fn main() { println!("hi"); }'],
  TypeScript: ["hi.ts", 'console.log("hi" as string);'],
} as const;

/** In a line of strace: a compiler or a linker, or one of our tools that hold a compiler. */
const startsCompiler =
  /execve\("[^"]*\/(cc1|cc1plus|ld|compile|link|javac|rustc)"|execve\("[^"]*\/(java|node)".*(CompileJava|prepare-node)/;

/** Work that was built before. The kernel tells which programs the command really starts. */
export function* rebuilds(cwd: string): Iterable<Row> {
  for (const [language, [file, source]] of Object.entries(sources)) {
    writeFiles(cwd, { [`${language}/${file}`]: source });
    const yaml = `program: ${file}\ncases: [{ expect: { stdout: "hi\\n" } }]`;
    const first = testJob(cwd, language, yaml, language);
    const second = { ...first, keepsBuilds: true };
    yield compilersRow(`A second test of ${language}`, first, second);
    const firstMs = run(first).ms;
    yield ratio("  its time, over the first", run(second).ms, firstMs);
  }

  prepareSum(cwd);
  const first = classJob(cwd, 20);
  const newCase = '  - { name: new, args: [1, 1], expect: { stdout: "2\\n" } }\n';
  const before = (): void => appendFileSync(join(cwd, "sum/assignment.yaml"), newCase);
  const second = { ...first, before, keepsBuilds: true };
  yield compilersRow("A regrade of 20 after one new case", first, second);
}

function compilersRow(measure: string, first: Job, second: Job): Row {
  const atFirst = compilersStartedBy(first);
  if (atFirst === 0) throw new Error(`${measure}: no compiler was seen even in the first run.`);
  return {
    measure: `${measure}: compilers started`,
    value: compilersStartedBy(second),
    unit: "",
    atMost: 0,
    detail: `${atFirst} in the first run`,
  };
}

function compilersStartedBy(job: Job): number {
  const log = join(job.cwd, "started.log");
  const strace = ["strace", "-f", "-z", "-s", "200", "-e", "trace=execve", "-o", log];
  run({ ...job, command: [...strace, ...job.command] });
  return readFileSync(log, "utf8")
    .split("\n")
    .filter((line) => startsCompiler.test(line)).length;
}
