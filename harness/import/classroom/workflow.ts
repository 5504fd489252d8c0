import { basename, dirname, join, resolve } from "node:path";
import { DataFiles } from "../../assignment/write/data-files.ts";
import { type FileTree, noFiles } from "../../model/files.ts";
import { KB } from "../../model/limits.ts";
import { readFolder } from "../../submission/read-folder.ts";
import { remember } from "../../support/collections.ts";
import { formatPlace } from "../../support/errors.ts";
import { firstFew, listOf } from "../../support/text.ts";
import type { Mapping } from "../../yaml/document-yaml.ts";
import type { Unlisted } from "../ask-python.ts";
import { Checkers } from "../checkers.ts";
import type { ListTests } from "../list-tests.ts";
import { commandOf, duration, type Value } from "../source-file.ts";
import { type Notices, roomForTools, type Suite, type SuiteCase } from "../suite.ts";
import { expectedOutput } from "./expected-output.ts";
import {
  type FoundTests,
  findTests,
  pythonGraderCommand,
  type TestCommand,
  testCommandOf,
} from "./python-tests.ts";
import { Setups } from "./workflow-setups.ts";
import { type GraderStep, inputOf, readJobs } from "./workflow-steps.ts";

interface Context {
  /** The repository's folder. A workflow that is not in one comes without files. */
  root: string;
  repository: FileTree;
  data: DataFiles;
  checkers: Checkers;
  notices: Notices;
  find(command: TestCommand): Promise<FoundTests | Unlisted>;
}

/** A workflow whose steps use Classroom's io, command and python graders. */
export async function readWorkflow(
  file: string,
  notices: Notices,
  listTests: ListTests,
): Promise<Suite> {
  const jobs = readJobs(file, notices);
  const isInRepository = dirname(resolve(file)).endsWith("/.github/workflows");
  const root = join(dirname(file), isInRepository ? "../.." : ".");
  const repository = isInRepository ? readFolder(root).files : noFiles;
  const [data, checkers] = [new DataFiles(2 * KB), new Checkers("classroom-checker.ts")];
  const found = new Map<string, Promise<FoundTests | Unlisted>>();
  const find: Context["find"] = (command) =>
    remember(found, JSON.stringify(command), () => findTests(command, repository, listTests));
  const context = { root, repository, data, checkers, notices, find };
  const hasPoints = jobs.flat().some((step) => step.kind !== "script" && step.points > 0);
  const groups: Suite["groups"] = [];
  for (const steps of jobs) {
    const setups = new Setups(repository, notices);
    for (const step of steps) {
      if (step.kind === "script") {
        setups.addScript(step.script, step.folder, step.value);
        continue;
      }
      const made = await caseOf(step, setups, context);
      const points = hasPoints ? step.points : 1;
      // The command grader sees only the exit code, so one test that fails costs all points.
      const scoring = step.kind === "command" && made.keys.tests ? "all" : undefined;
      const cases = [
        { ...made, keys: { points: points === 1 ? undefined : points, ...made.keys } },
      ];
      groups.push({ name: step.name, keys: { scoring }, cases });
    }
  }
  return {
    name: basename(resolve(root)) || "imported",
    keys: checkers.writeTo(data.files),
    flat: groups.every(({ keys }) => !keys?.scoring),
    groups,
    files: data.files,
    samples: [],
  };
}

async function caseOf(step: GraderStep, setups: Setups, context: Context): Promise<SuiteCase> {
  const { kind, name, inputs } = step;
  const build = setups.before(inputOf(step, "setup-command"), inputs.get("setup-command"));
  const time = duration(step.seconds);
  const limits = { time, wall: time, ...roomForTools };
  const written = kind === "python" ? undefined : required(step, "command");
  const run = written ? commandOf(written, '"command"') : "";
  const command = written ? testCommandOf(run) : pythonGraderCommand(context.repository);
  const tests = kind !== "io" && command && (await testsKey(step, command, context));
  if (tests)
    return { name, keys: { tests }, settings: { limits, env: { CASEGRADE_SETUP: build } } };
  if (written) setups.addCommand(run, written);
  if (kind !== "io")
    return { name, keys: { expect: { exit: 0 } }, settings: { build, run, limits } };
  const { data, checkers, notices } = context;
  const value = required(step, "expected-output");
  const expected = { comparison: comparisonOf(step, notices), value, keepsCr: true };
  const text = inputOf(step, "expected-output");
  const { stdout, compare = "exact" } = expectedOutput(
    { ...expected, text },
    data,
    checkers,
    notices,
  );
  const input = inputOf(step, "input");
  return {
    name,
    keys: { stdin: input ? data.text(Buffer.from(input)) : undefined, expect: { stdout } },
    settings: { build, run, limits, compare },
  };
}

/** Nothing, if the tests cannot be listed and the step's own command can run them. */
async function testsKey(
  { kind, item }: GraderStep,
  command: TestCommand,
  { root, data, notices, find }: Context,
): Promise<Mapping | undefined> {
  const found = await find(command);
  if ("problem" in found) {
    const { problem, place } = found;
    const where = place ? ` (${formatPlace({ ...place, file: join(root, place.file) })})` : "";
    const cause = `the tests cannot be listed: ${problem}${where}`;
    const hint = "Import the whole repository, with its tests and a right solution in it.";
    if (kind === "python") throw item.error(cause, hint);
    notices.add(item.place, `only the exit code is checked, as ${cause}. ${hint}`);
    return undefined;
  }
  const { names, files, uncounted, absent } = found;
  const some = (all: string[]): string => listOf(firstFew(all, 6, (rest) => `${rest} more`));
  if (uncounted.length > 0)
    notices.add(root, `left out, as they are skipped or expected to fail: ${some(uncounted)}.`);
  if (absent.length > 0) {
    const notice = `the tests import modules that are not here: ${some(absent)}`;
    notices.add(root, `${notice}. Install them, unless students write them.`);
  }
  const folder = data.folder(files, "tests");
  notices.add(root, `${folder} replaces these files of a submission: ${some([...files.keys()])}.`);
  return { framework: command.mode, files: { file: folder, as: ".", raw: true }, names };
}

function required(step: GraderStep, key: string): Value {
  const value = step.inputs.get(key);
  if (value && inputOf(step, key)) return value;
  throw (value ?? step.item).error(`this step has no "${key}"`, "Classroom's grader needs one.");
}

function comparisonOf(step: GraderStep, notices: Notices): string {
  const value = required(step, "comparison-method");
  const method = inputOf(step, "comparison-method");
  // The action's own description has this word, and its code refuses it.
  if (method === "included")
    notices.add(value.place, 'Classroom fails every submission here. It is read as "contains".');
  if (["exact", "regex", "included", "contains"].includes(method))
    return method.replace("contains", "included");
  throw value.error(`"comparison-method" cannot be "${method}"`, "Write exact, contains or regex.");
}
