import { outputPath } from "../../../languages/builds.ts";
import { succeeded } from "../../../model/execution.ts";
import type { FileTree } from "../../../model/files.ts";
import { GraderError } from "../../../support/errors.ts";
import type { Round, Selection, SuiteSetup, TestEvent, UnbuiltSuite } from "../framework.ts";
import { runWithRunner, withoutMarks } from "../runner-protocol.ts";
import { fatalError, withValues } from "./read-failure.ts";

export interface TestPackage {
  /** "" if the case has no other package. */
  group: string;
  folder: string;
  program: FileTree | UnbuiltSuite;
}

export function prefixOf({ group }: TestPackage): string {
  return group && `${group}::`;
}

/** One after another, until one of them dies. */
export async function runPackages(
  setup: SuiteSetup,
  packages: TestPackage[],
  selection: Selection,
): Promise<Round> {
  const { mode, names } = selection;
  const isWanted = (each: TestPackage): boolean =>
    mode === "only"
      ? names.some((name) => name.startsWith(prefixOf(each)))
      : !names.includes(each.group);
  const events = packages.flatMap(({ group: name, program }): TestEvent[] => {
    if (!("finding" in program)) return [];
    return [{ event: "result", name, isGroup: true, status: "failed", death: program.finding }];
  });
  const built = packages.flatMap((each) =>
    "finding" in each.program ? [] : { ...each, program: each.program },
  );
  let round: Round | undefined;
  for (const each of built.some(isWanted) ? built.filter(isWanted) : built.slice(0, 1)) {
    round = await runPackage(setup, each, selection);
    events.push(...round.events.filter(({ event }) => event !== "end"));
    if (!round.events.some(({ event }) => event === "end")) return { ...round, events };
  }
  if (!round) throw new GraderError("No package of tests was built.");
  return { ...round, events: [...events, { event: "end" }] };
}

// As under `go test`, the tests run in their package's folder.
const script = `program="$PWD/${outputPath}"; cd "./$1" && shift && exec "$program" "$@"`;

async function runPackage(
  setup: SuiteSetup,
  each: TestPackage & { program: FileTree },
  selection: Selection,
): Promise<Round> {
  const { flags, run } = setup.task;
  const options = ["-test.parallel=1", ...(flags.includes("-short") ? ["-test.short"] : [])];
  const request = {
    command: ["sh", "-c", script, "go", each.folder, ...options],
    env: {
      CASEGRADE_PREFIX: prefixOf(each),
      CASEGRADE_PATIENCE: `${Math.min(run.limits.time / 5, 500)}ms`,
      CASEGRADE_STACK: String(Math.floor(run.limits.memory / 2)),
    },
  };
  const { execution, events: said } = await runWithRunner(setup, each.program, request, selection);
  const whole = { name: each.group, isGroup: true };
  const events: TestEvent[] = [
    { event: "start", ...whole },
    ...said.map((event) => (event.event === "result" ? withValues(event) : event)),
  ];
  const last = events.at(-1);
  const fatal = last?.event === "start" && fatalError(last, execution, setup.prepared);
  if (fatal) events.push(fatal);
  const hasFailure = events.some((event) => event.event === "result" && event.status === "failed");
  if (last?.event === "end" && !hasFailure && !succeeded(execution)) {
    const message = "TestMain failed after its tests had passed.";
    const [stdout, stderr] = [execution.stdout, execution.stderr].map(withoutMarks);
    events.push({
      event: "result",
      ...whole,
      failsAll: true,
      status: "failed",
      message,
      stdout,
      stderr,
    });
  }
  return { execution, events };
}
