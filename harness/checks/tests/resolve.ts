import { basename } from "node:path";
import { innerPath } from "../../assignment/assignment-folder.ts";
import { resolveBareRun, resolveRun } from "../../assignment/run.ts";
import type { Settings } from "../../assignment/settings.ts";
import { type FileTree, plainFiles } from "../../model/files.ts";
import type { Located } from "../../yaml/located.ts";
import { frameworks } from "./frameworks.ts";
import type { WrittenTests } from "./schema.ts";
import { librariesFolder, type TestsTask } from "./task.ts";

type Written = Located<WrittenTests["tests"]>;

export function resolveTests(item: Located<WrittenTests>, settings: Settings): TestsTask {
  const written = item.required("tests");
  const { framework, flags = [], runDisabled = false } = written.value;
  const { usesCommands, checksMemory, holdsTests } = frameworks[framework];
  const memoryCheck = checksMemory && settings.program.c.memoryCheck;
  const files = settings.folder.providedFiles(written.get("files")?.items() ?? []);
  const listAt = (key: "select" | "names"): string[] | undefined => {
    const items = written.get(key)?.items();
    return items && [...new Set(items.map(({ value }) => value))];
  };
  const report = written.get("report");
  const task: TestsTask = {
    kind: "tests",
    place: written.place,
    framework,
    files,
    testFiles: plainFiles(files)
      .filter(([path, { bytes }]) => holdsTests(path, bytes.toString("latin1")))
      .map(([path]) => path),
    libraries: resolveLibraries(written, settings),
    flags,
    runDisabled,
    report: report && innerPath(report),
    run: usesCommands ? resolveRun(item, settings) : resolveBareRun(item, settings, memoryCheck),
    select: listAt("select"),
    names: listAt("names"),
  };
  refuseMisfits(item, task);
  if (!task.names && !settings.hasRightSolution) {
    throw written.error(
      "nothing says which tests must be reported",
      "Add your own solution under `solutions`, or as the `reference`. Or list the tests under `names`.",
    );
  }
  return task;
}

function resolveLibraries(written: Written, { folder }: Settings): FileTree {
  const items = (written.get("libraries")?.items() ?? []).map((item, at) => {
    const as = `${librariesFolder}/${at + 1}/${basename(folder.pathOf(item.value))}`;
    return item.as({ file: item.value, as, raw: true });
  });
  return folder.providedFiles(items);
}

function refuseMisfits(item: Located<WrittenTests>, task: TestsTask): void {
  const written = item.required("tests");
  const { usesCommands } = frameworks[task.framework];
  const unused = usesCommands
    ? [written.get("flags"), written.get("libraries"), written.get("runDisabled")]
    : [item.get("args")];
  const misfit = [...unused, !needsReport(task) && written.get("report")].find(Boolean);
  if (misfit) throw misfit.error(`this has no effect with ${task.framework}`, "Remove it.");
  if (task.run.program.c.memoryCheck === "valgrind") {
    const hint = "Give this case `memoryCheck: sanitizer`, or `memoryCheck: false`.";
    throw written.error("valgrind cannot check a test suite", hint);
  }
  if (needsReport(task) && !task.report)
    throw written.error("`report` is missing", "Name the XML file that `run` writes.");
  if (usesCommands || task.testFiles.length > 0) return;
  throw (written.get("files") ?? written).error(
    `none of the \`files\` holds tests for ${task.framework}`,
    "Name the files of your tests, and check the `framework`.",
  );
}

function needsReport({ framework }: { framework: string }): boolean {
  return framework === "junit-xml";
}
