import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { type Row, race, ratio, run, writeFiles } from "./measure.ts";
import { testJob } from "./sum-suite.ts";

const [cases, turns] = [100, 5];

const source = `#include <stdio.h>
int main(void) {
  for (int turn = 0, n; turn < ${turns}; turn++) {
    printf("Number: ");
    if (scanf("%d", &n) != 1) return 1;
    printf("%d\\n", 2 * n);
  }
}
`;

const interactor = `export default { interactors: {
  async doubles({ input, send, readLine }) {
    for (const line of input.stdin.trim().split("\\n")) {
      await send(line);
      if (Number(await readLine()) !== 2 * Number(line)) return { pass: false };
    }
    return { pass: true };
  },
} };
`;

/** Whole commands on one C program that is already compiled, with the same lines given in three ways. */
export function* dialogues(cwd: string): Iterable<Row> {
  writeFiles(cwd, { "doubles.c": source, "interactor.ts": interactor });
  mkdirSync(join(cwd, "work"));
  run({ command: ["gcc", "-O1", "-o", "work/doubles", "doubles.c"], cwd });
  const stdinOf = (numbers: number[]): string => `${numbers.join("\n")}\n`;
  const plain = suiteOf((numbers) => ({
    stdin: stdinOf(numbers),
    expect: { stdout: numbers.map((n) => `Number: ${2 * n}\n`).join("") },
  }));
  const typed = suiteOf((numbers) => ({
    dialogue: numbers.map((n) => ({ send: n, expect: `${2 * n}\n` })),
  }));
  const judged = suiteOf((numbers) => ({ interactor: "doubles", stdin: stdinOf(numbers) }));
  const times = race(
    {
      plain: testJob(cwd, "plain", plain),
      typed: testJob(cwd, "typed", typed),
      judged: testJob(cwd, "judged", `reference: interactor.ts\n${judged}`),
    },
    9,
  );
  const measure = `${cases} dialogues of ${turns} turns, over all input at the start`;
  yield ratio(measure, times.typed, times.plain, { atMost: 4 });
  yield ratio("  the same turns from an interactor", times.judged, times.plain);
}

function suiteOf(keysOf: (numbers: number[]) => object): string {
  const lines = Array.from({ length: cases }, (_, first) => {
    const numbers = Array.from({ length: turns }, (_, turn) => first + turn);
    return `  - ${JSON.stringify(keysOf(numbers))}\n`;
  });
  return `run: ./doubles\nprompts: ignore\ncases:\n${lines.join("")}`;
}
