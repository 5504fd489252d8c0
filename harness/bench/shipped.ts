import { packageFile } from "../host/package-files.ts";
import { casegrade, type Row, race, ratio, run } from "./measure.ts";

/** The whole maze suite, with its memory checks and failed allocations, against valgrind. */
export function* maze(cwd: string): Iterable<Row> {
  const suite = packageFile("cases/maze");
  const solution = `${suite}/solutions/correct`;
  run({
    command: ["gcc", "-g", "-I", suite, "-o", "driver", `${suite}/driver.c`, `${solution}/maze.c`],
    cwd,
  });
  const once = `valgrind -q --leak-check=full ./driver wider < '${suite}/sample.2.7x9'`;
  const valgrind = {
    command: ["sh", "-ec", `for n in 1 2 3 4 5 6 7 8 9 10; do ${once}; done`],
    cwd,
  };
  const times = race({ valgrind, suite: { command: casegrade("test", suite, solution), cwd } }, 3);
  yield ratio("The maze suite, over ten valgrind runs of its driver", times.suite, times.valgrind, {
    atMost: 1,
  });
}

export function* mutation(cwd: string): Iterable<Row> {
  const { ms } = run({
    command: casegrade("verify", packageFile("cases/quadchecker"), "--mutate"),
    cwd,
  });
  yield { measure: "verify --mutate on quadchecker", value: ms / 1000, unit: "s", atMost: 60 };
}
