// Starts assets/JUnitMain.java on a compiled suite.
import { posix } from "node:path";
import { inUtf8, sortFlags } from "../../../languages/java/compilation.ts";
import { replacedIn, rewritten } from "../../../languages/sources.ts";
import type { Execution } from "../../../model/execution.ts";
import { bytesAt, type FileTree, graderFolder, overlay, treeOf } from "../../../model/files.ts";
import type { Limits } from "../../../model/limits.ts";
import type { PreparedFiles } from "../../../prepare/prepare-files.ts";
import { cleanText } from "../../../support/clean-text.ts";
import { byCodeUnits } from "../../../support/collections.ts";
import type { Suite, SuiteSetup, TestResult } from "../framework.ts";
import { runWithRunner } from "../runner-protocol.ts";
import { resourceLinks, resourcesFolder } from "./class-path.ts";
import { asFields, type Compiled, ownFolder, testsFolder, toolsFolder } from "./compile.ts";
import { explainFailure } from "./compile-errors.ts";
import { statementAt } from "./source-text.ts";

/** The runner holds each test to the case's time. The JVM and JUnit get this much on top, to start. */
const startMs = 4000;
/** The runner's exit code then. The same number is in JUnitWatch.java. */
const outOfTime = 152;

const jvmOptions = [
  // Maven and Gradle also switch `assert` on.
  "-ea",
  "-XX:-OmitStackTraceInFastThrow",
  // With these pages, a stack that overflows takes several times its size in memory.
  "-XX:StackReservedPages=0",
  // Optimising JUnit's own start takes longer than that start. Hot loops still get there in milliseconds.
  "-XX:CompileThresholdScaling=10",
];

interface Runner {
  tools: FileTree;
  engines: string[];
  jars: string[];
}

export function suiteRunner(setup: SuiteSetup, compiled: Compiled, runner: Runner): Suite["run"] {
  const { task, prepared } = setup;
  const { limits } = task.run;
  const sources = compiled.places.flatMap(([name, path]) => [
    name.replace(/[^.]*$/, "") + posix.basename(path),
    path,
  ]);
  const lists = treeOf({
    [`${graderFolder}/tests-sources`]: asFields(sources),
    [`${graderFolder}/tests-classes`]: asFields(classesToSearch(setup, compiled)),
  });
  const testClasses = task.runDisabled
    ? withAllEnabled(compiled.testClasses)
    : compiled.testClasses;
  const files = [
    resourceLinks(prepared),
    runner.tools,
    compiled.ownClasses,
    testClasses,
    lists,
  ].reduce(overlay, prepared.sources);
  const classPath = [toolsFolder, testsFolder, ownFolder, ...runner.jars, resourcesFolder];
  const command = [
    ...["java", ...jvmOptions, ...inUtf8, ...sortFlags(task.flags).forJvm],
    ...["-cp", classPath.join(":"), "casegrade.junit.JUnitMain"],
    ...[String(Math.ceil(limits.time)), ...runner.engines],
  ];
  const run = { ...task.run, limits: { ...limits, time: limits.time + startMs } };
  const uncompiled = uncompiledClasses(compiled);
  return async (selection) => {
    const round = await runWithRunner(
      { ...setup, task: { ...task, run } },
      files,
      { command },
      selection,
    );
    const events = round.events.map((event) =>
      event.event === "result" ? withStatement(withThreadLimit(event, limits), prepared) : event,
    );
    return { execution: withTimeLimit(round.execution), events: [...uncompiled, ...events] };
  };
}

/** The classes of the case's own files, nested ones too. */
function classesToSearch(
  { task }: SuiteSetup,
  { places, failures, testClasses }: Compiled,
): string[] {
  const isUsable = (path: string): boolean =>
    task.files.has(path) && !failures.some((each) => each.path === path);
  const outer = new Set(places.filter(([, path]) => isUsable(path)).map(([name]) => name));
  return [...testClasses.keys()]
    .map((path) => path.slice(testsFolder.length + 1, -".class".length).replaceAll("/", "."))
    .filter((name) => outer.has(name.replace(/\$.*/, "")) && !/\$\d/.test(name))
    .sort(byCodeUnits);
}

function uncompiledClasses({ failures, places }: Compiled): TestResult[] {
  return failures.flatMap((failure) => {
    const { message, hint } = explainFailure(failure);
    return places
      .filter(([, path]) => path === failure.path)
      .map(
        ([name]): TestResult => ({
          event: "result",
          name,
          isGroup: true,
          status: "failed",
          message,
          hint,
        }),
      );
  });
}

/** The JVM ignores an annotation whose class does not exist. This works with every runner of JUnit 4. */
function withAllEnabled(classes: FileTree): FileTree {
  const marks = /Lorg(\/junit\/(?:Ignore|jupiter\/api\/Disabled);)/g;
  return rewritten(
    classes,
    () => true,
    (bytes) => replacedIn(bytes, marks, "Loff$1"),
  );
}

function withTimeLimit(execution: Execution): Execution {
  const { ending } = execution;
  const isOver = ending.kind === "exited" && ending.code === outOfTime;
  return isOver ? { ...execution, ending: { kind: "limit", limit: "time" } } : execution;
}

/** The JVM calls this a lack of memory. */
function withThreadLimit(event: TestResult, { processes }: Limits): TestResult {
  if (!event.message?.startsWith("unable to create native thread")) return event;
  const message = `The program reached the limit of ${processes} processes and threads, so it could start no more.`;
  return { ...event, error: undefined, message };
}

function withStatement(event: TestResult, { files, own }: PreparedFiles): TestResult {
  const place = event.frames?.findLast(({ file }) => !own.has(file));
  const source = place && bytesAt(files, place.file);
  return source ? { ...event, statement: statementAt(`${cleanText(source)}`, place.line) } : event;
}
