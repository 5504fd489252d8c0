import { rmSync } from "node:fs";
import { cacheFolder } from "../host/cache.ts";
import { type Row, race, ratio, writeFiles } from "./measure.ts";
import { prepareSum, sumCases, testJob } from "./sum-suite.ts";

const reference = `import { defineReference, fc } from "casegrade";
export default defineReference({
  run: ({ args }) => ({ stdout: \`\${args.reduce((sum, arg) => sum + Number(arg), 0)}\\n\` }),
  generators: { pairs: fc.tuple(fc.nat(), fc.nat()).map((pair) => ({ args: pair.map(String) })) },
});
`;

export function* generated(cwd: string): Iterable<Row> {
  prepareSum(cwd);
  writeFiles(cwd, { "sum.ts": reference });
  const written = testJob(cwd, "written", `run: ./sum\n${sumCases(1000)}`);
  const made = testJob(
    cwd,
    "made",
    "reference: sum.ts\nrun: ./sum\ncases: [{ generate: pairs, count: 1000 }]",
  );
  const warm = race({ written, made }, 9);
  yield ratio("1,000 generated cases, over 1,000 written", warm.made, warm.written, {
    atMost: 1.5,
  });
  const before = (): void => {
    for (const topic of ["yaml", "answers"]) rmSync(cacheFolder(topic), { recursive: true });
  };
  const cold = race({ written: { ...written, before }, made: { ...made, before } }, 5);
  yield ratio("  the first run of each, with no answer cached", cold.made, cold.written, {
    atMost: 1.5,
  });
}
