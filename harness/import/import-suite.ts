import { join } from "node:path";
import { loadAssignment } from "../checks/load-assignment.ts";
import { writeWhole } from "../host/write-whole.ts";
import { languages } from "../languages/languages.ts";
import { UsageError } from "../support/errors.ts";
import type { Mapping } from "../yaml/document-yaml.ts";
import { pythonAsker } from "./ask-python.ts";
import { readCheck50 } from "./check50/check50.ts";
import { readClassroom } from "./classroom/classroom.ts";
import { readGradescope } from "./gradescope/gradescope.ts";
import { readKattis } from "./kattis/kattis.ts";
import { testLister } from "./list-tests.ts";
import { requireNewFolder, writeNewFolder } from "./new-folder.ts";
import { readPairs } from "./pairs.ts";
import { type GradingOptions, noteFreePoints, solutionsOf } from "./solutions.ts";
import { Notices, type Suite } from "./suite.ts";
import { suiteYaml } from "./suite-yaml.ts";

const formats = {
  kattis: { read: readKattis, hasCommands: false },
  pairs: { read: readPairs, hasCommands: false },
  classroom: { read: readClassroom, hasCommands: true },
  gradescope: { read: readGradescope, hasCommands: true },
  check50: { read: readCheck50, hasCommands: true },
};

export type SuiteFormat = keyof typeof formats;

export interface ImportOptions extends GradingOptions {
  out: string;
  run?: string;
  build?: string;
}

export interface Imported {
  cases: number;
  solutions: number;
  notices: string[];
}

/** Writes the suite at `path` as a new assignment folder, whole or not at all. */
export async function importSuite(
  format: SuiteFormat,
  path: string,
  options: ImportOptions,
): Promise<Imported> {
  const commands = commandKeys(format, options);
  requireNewFolder(options.out);
  const notices = new Notices();
  const askPython = pythonAsker(options.isolation);
  const read = await formats[format].read(path, notices, testLister(askPython), askPython);
  const running = commands ? { ...providedForCommands(read), ...commands } : anyProgram(read);
  const suite = { ...read, keys: { ...read.keys, ...running } };
  const solutions = await writeNewFolder(options.out, suite.files, async (draft) => {
    const write = (listed: Mapping[]): void =>
      writeWhole(join(draft, "assignment.yaml"), suiteYaml(suite, listed, notices.all()));
    write(suite.samples.map((sample) => ({ path: sample.path })));
    const assignment = await loadAssignment(draft);
    if (suite.mayHoldSolution)
      await noteFreePoints(assignment, suite.mayHoldSolution, notices, options);
    const graded = await solutionsOf(assignment, suite.samples, notices, options);
    write(graded);
    return graded.length;
  });
  const cases = suite.groups.flatMap((group) => group.cases).length;
  return { cases, solutions, notices: notices.all() };
}

function anyProgram({ flags, include, languages: allowed }: Suite): Mapping {
  const entry = languages
    .filter(({ name }) => allowed?.includes(name) ?? true)
    .flatMap(({ extensions }) => extensions.map((ending) => `*${ending}`));
  return { program: { entry, flags, include } };
}

/** A command does not say which language it is for, so it gets the files of all. */
function providedForCommands({ include }: Suite): Mapping {
  const folders = [...new Set(Object.values(include ?? {}))];
  return folders.length > 0 ? { provide: folders.map((file) => ({ file, as: "." })) } : {};
}

/** Nothing, if neither the suite nor the options say how a program is run. */
function commandKeys(format: SuiteFormat, { run, build }: ImportOptions): Mapping | undefined {
  const isGiven = run !== undefined || build !== undefined;
  if (formats[format].hasCommands) {
    if (!isGiven) return {};
    const hint = "--run and --build are for kattis and pairs.";
    throw new UsageError(`a ${format} suite has its own commands`, { hint });
  }
  if (!isGiven) return undefined;
  if (run?.trim()) return { build: build?.trim() || undefined, run };
  throw new UsageError("--run must say how to start the program", {
    hint: "For example: --build make --run ./main",
  });
}
