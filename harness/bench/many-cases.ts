import { rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { cacheFolder } from "../host/cache.ts";
import { type Job, type Row, race, ratio, writeFiles } from "./measure.ts";
import { prepareSum, sumCases, testJob } from "./sum-suite.ts";

const cases = 1000;
const jobs = String(availableParallelism());
const llvm = "/usr/lib/llvm-14";

/** Whole commands, on all cores, on 1,000 cases of a tiny C program that is already compiled. */
export function* manyCases(cwd: string): Iterable<Row> {
  prepareSum(cwd);
  const sandboxed = testJob(cwd, "many", `run: ./sum\n${sumCases(cases)}`);
  const forgetYaml = (): void => rmSync(cacheFolder("yaml"), { recursive: true });
  const bare = { command: ["./spawn-loop", jobs, String(cases), "work/sum"], cwd };
  const spawning = race({ bare, edited: { ...sandboxed, before: forgetYaml }, sandboxed }, 15);
  yield ratio("1,000 cases, over a bare posix_spawn loop", spawning.sandboxed, spawning.bare, {
    atMost: 1.5,
  });
  yield ratio("  the first run after the YAML has changed", spawning.edited, spawning.bare, {
    atMost: 2,
  });

  const others = race({ sandboxed, lit: litJob(cwd), cram: cramJob(cwd) }, 3);
  yield ratio("LLVM lit, over casegrade", others.lit, others.sandboxed, { atLeast: 2 });
  yield ratio("cram, over casegrade", others.cram, others.sandboxed, { atLeast: 2 });

  const one = testJob(cwd, "one", `run: ./sum\n${sumCases(1)}`);
  const compiled = testJob(cwd, "compiled", `program: sum.c\n${sumCases(1)}`, "source");
  const starting = race(
    { node: { command: [process.execPath, "-e", "0"], cwd }, one, compiled },
    21,
  );
  yield ratio("One case, over node -e 0", starting.one, starting.node, { atMost: 4 });
  yield ratio("  with compiling the program", starting.compiled, starting.node);
}

function litJob(cwd: string): Job {
  const tests = filePerCase((n) => [
    `${n}.test`,
    `RUN: %sum ${n} 1 | %check %s\nCHECK: ${n + 1}\n`,
  ]);
  const config = `import lit.formats
config.name = "sum"
config.test_format = lit.formats.ShTest()
config.suffixes = [".test"]
config.substitutions += [("%sum", "${cwd}/work/sum"), ("%check", "${llvm}/bin/FileCheck --match-full-lines")]
`;
  writeFiles(join(cwd, "lit"), { ...tests, "lit.cfg": config });
  return {
    command: ["/usr/bin/python3", `${llvm}/build/utils/lit/lit.py`, "-q", "-j", jobs, "lit"],
    cwd,
  };
}

// cram runs one file at a time, so each core gets a cram of its own.
function cramJob(cwd: string): Job {
  writeFiles(
    join(cwd, "cram"),
    filePerCase((n) => [`${n}.t`, `  $ ${cwd}/work/sum ${n} 1\n  ${n + 1}\n`]),
  );
  const share = Math.ceil(cases / Number(jobs));
  return { command: ["sh", "-c", `ls cram/*.t | xargs -P ${jobs} -n ${share} cram3 -q`], cwd };
}

function filePerCase(fileOf: (n: number) => [string, string]): Record<string, string> {
  return Object.fromEntries(Array.from({ length: cases }, (_, n) => fileOf(n)));
}
