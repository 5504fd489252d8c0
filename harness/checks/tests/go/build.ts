import { posix } from "node:path";
import { buildFailure } from "../../../compile/build-step.ts";
import { outputPath, shellLine } from "../../../languages/builds.ts";
import { go, withPlainErrors } from "../../../languages/go/go.ts";
import { runGo } from "../../../languages/go/toolchain.ts";
import { type Execution, succeeded } from "../../../model/execution.ts";
import {
  bytesAt,
  type Entry,
  type FileTree,
  fileEntry,
  filterTree,
  overlay,
} from "../../../model/files.ts";
import type { Tools } from "../../../model/language.ts";
import { explainMissing } from "../../../submission/explain-missing.ts";
import { groupsOf } from "../../../support/collections.ts";
import type { Suite, SuiteSetup, UnbuiltSuite } from "../framework.ts";
import { importingTesting, isCode, type Layout, layOut } from "./layout.ts";
import { prefixOf, runPackages, type TestPackage } from "./run-packages.ts";
import { compileTests, findGoTesting, type GoTesting } from "./testing-package.ts";

export async function buildGoSuite(setup: SuiteSetup): Promise<Suite | UnbuiltSuite> {
  const { task, toolbox } = setup;
  const tools = toolbox.under(task.run.program.buildLimits);
  await tools.requireTools(["go"], go.debianPackage);
  const testing = await findGoTesting(tools, task.flags);
  const folders = groupsOf(task.testFiles, posix.dirname);
  const packages: TestPackage[] = [];
  for (const [test] of folders) {
    const layout = layOut(setup, test, testing);
    packages.push({
      group: folders.length > 1 ? posix.dirname(test).replace(/^\.$/, "root") : "",
      folder: layout.folder,
      program: await buildPackage(setup, tools, testing, layout),
    });
  }
  const unbuilt = packages.flatMap(({ program }) => ("finding" in program ? program : []));
  if (unbuilt[0] && unbuilt.length === packages.length) return unbuilt[0];
  return {
    status: "built",
    canSelect: true,
    run: (selection) => runPackages(setup, packages, selection),
    byHand: (test) => byHand(test, packages, task.flags),
  };
}

function byHand(test: string, packages: TestPackage[], flags: string[]): string | undefined {
  const owner = packages.find((each) => test.startsWith(prefixOf(each)));
  if (!owner) return undefined;
  const parts = test.slice(prefixOf(owner).length).split("/");
  const pattern = parts.map((part) => `^${part.replace(/[\\.+*?()|[\]{}^$]/g, "\\$&")}$`).join("/");
  const folder = owner.folder === "." ? [] : [`./${owner.folder}`];
  return shellLine(["go", "test", ...flags, "-run", pattern, ...folder]);
}

/** The folder in which the package's tests run. */
async function buildPackage(
  setup: SuiteSetup,
  tools: Tools,
  testing: GoTesting,
  layout: Layout,
): Promise<FileTree | UnbuiltSuite> {
  const files = importingTesting(layout.files, setup.prepared);
  const step = await compileTests(tools, testing, { ...layout, files });
  const program = bytesAt(step.files, outputPath);
  if (!succeeded(step) || !program) return whyUnbuilt(setup, tools, testing, layout, step);
  return overlay(
    filterTree(layout.files, (path) => !path.endsWith("_test.go")),
    new Map<string, Entry>([
      [layout.folder.replace(/^\.$/, posix.dirname(outputPath)), { kind: "folder" }],
      [outputPath, fileEntry(program, true)],
    ]),
  );
}

async function whyUnbuilt(
  { task, prepared, right }: SuiteSetup,
  tools: Tools,
  testing: GoTesting,
  { files, root, tests }: Layout,
  step: Execution,
): Promise<UnbuiltSuite> {
  const failure = (failed: Execution, isPublic: boolean): UnbuiltSuite => {
    const stderr = Buffer.from(`${failed.stderr}`.replace(/^(# |FAIL\b).*\n/gm, ""));
    const plain = withPlainErrors({ ...failed, stdout: Buffer.of(), stderr }, root);
    return {
      status: "unbuilt",
      finding: buildFailure(plain, task.run.program.buildLimits),
      isPublic,
    };
  };
  const own = [...prepared.own].filter((path) => isCode(path) && files.has(path));
  const [absent] = [...prepared.missing, ...(own.length === 0 ? (right?.own ?? []) : [])].filter(
    isCode,
  );
  if (absent)
    return {
      status: "unbuilt",
      finding: explainMissing([absent], prepared.handedIn),
      isPublic: true,
    };
  const fromRoot = (path: string): string => posix.relative(`/${root}`, `/${path}`);
  const log = `${step.stderr}`;
  const blamed = own.map(fromRoot).filter((path) => log.includes(`${path}:`));
  if (blamed.length === 0) return failure(step, false);
  // Compiled without the case's files, their errors can hold nothing of those.
  const alone = filterTree(files, (path) => !tests.includes(path) || path.endsWith("go.mod"));
  const packages = new Set(blamed.map((path) => `./${posix.dirname(path)}`));
  const again = await runGo(tools, overlay(alone, testing.files), [
    root,
    "list",
    "-export",
    ...packages,
  ]);
  // That also loses what the case's files define, so only an error of both builds is a true one.
  const inBoth = new Set(messagesIn(log));
  const errors = messagesIn(`${again.stderr}`).filter((error) => inBoth.has(error));
  if (succeeded(again) || errors.length === 0) return failure(step, false);
  return failure({ ...again, stderr: Buffer.from(errors.join("")) }, true);
}

/** The compiler's errors, each with its indented lines. */
function messagesIn(log: string): string[] {
  return log.match(/^[^#\s].*\n(\t.*\n)*/gm) ?? [];
}
