// Compiles one submission with the tests, by assets/CompileTests.java.
import { posix } from "node:path";
import type { Toolbox } from "../../../compile/toolbox.ts";
import { compilerArchive } from "../../../languages/java/class-archive.ts";
import { compilerJvm, sortFlags } from "../../../languages/java/compilation.ts";
import type { Jars } from "../../../languages/java/own-classes.ts";
import { holdsClasses, rankedSources } from "../../../languages/java/project.ts";
import { withCleanSources } from "../../../languages/sources.ts";
import { type Execution, succeeded } from "../../../model/execution.ts";
import { type FileTree, filterTree, graderFolder, overlay, treeOf } from "../../../model/files.ts";
import type { PreparedFiles } from "../../../prepare/prepare-files.ts";
import { GraderError } from "../../../support/errors.ts";
import type { TestsTask } from "../task.ts";
import { resourceLinks, resourcesFolder } from "./class-path.ts";

export const toolsFolder = `${graderFolder}/tools`;
export const ownFolder = `${graderFolder}/classes`;
export const testsFolder = `${graderFolder}/test-classes`;
const planPath = `${graderFolder}/compile-plan`;

export interface Compiler {
  task: TestsTask;
  jars: Jars;
  /** Our own classes, in `toolsFolder`. */
  tools: FileTree;
}

/** What is kept of the right solution's build. None of its own classes is. */
export interface RightBuild {
  /** Its top-level classes. */
  declared: string[];
  /** Those of them that the tests use, each with its file. */
  needed: [name: string, path: string][];
  /** Of the classes that the tests can see. Empty where those cannot be compared. */
  signatures: string;
  testClasses: FileTree;
}

export interface Compiled extends RightBuild {
  ownClasses: FileTree;
  /** The file of each top-level class that may run. */
  places: [name: string, path: string][];
  failures: CompileFailure[];
}

/** One of the case's files that cannot be used. */
export interface CompileFailure {
  path: string;
  /** Where the errors are: in the student's code, in that code where it uses the case's, or in `path`. */
  place: "own" | "mixed" | "tests";
  errors: string;
}

/** Gives the step itself where the compiler died. `right` is absent where there is none. */
export async function compile(
  { task, jars, tools }: Compiler,
  prepared: PreparedFiles,
  toolbox: Toolbox,
  right: RightBuild | "itself" | undefined,
): Promise<Compiled | Execution> {
  const { sources, provided, own, unasked } = prepared;
  const isTest = (path: string): boolean => task.files.has(path);
  const instructors = [...provided.keys()].filter(holdsClasses);
  const students = rankedSources({ files: sources, provided }).filter((path) => own.has(path));
  const known = right === "itself" ? undefined : right;
  const plan = {
    test: instructors.filter(isTest),
    provided: instructors.filter((path) => !isTest(path)),
    own: students,
    asked: known?.declared ?? [],
    askedFile: students.filter((path) => right === "itself" || (!right && !unasked.has(path))),
    library: [...jars.paths, resourcesFolder],
    flag: sortFlags(task.flags).compilerFlags,
    signatures: known?.signatures ? [known.signatures] : [],
    // Tests that compile with the right solution use nothing that a library lacks.
    findGaps: known ? [] : ["yes"],
  };
  const fields = Object.entries(plan).flatMap(([key, values]) =>
    values.flatMap((each) => [key, each]),
  );
  const files = [resourceLinks(prepared), tools, treeOf({ [planPath]: asFields(fields) })];
  const step = await toolbox
    .under(task.run.program.buildLimits)
    .step(files.reduce(overlay, withCleanSources(sources, [".java"])), {
      command: [...compilerJvm, "-cp", toolsFolder, "CompileTests", planPath],
      collect: "changes",
      precompiled: compilerArchive(),
    });
  if (!succeeded(step)) return step;
  const said = readOutput(step.stdout);
  const [gap] = said("gap");
  if (gap) throw libraryGap(gap);
  const classesIn = (folder: string): FileTree =>
    filterTree(
      step.files,
      (path) => path.startsWith(`${folder}/`) && posix.extname(path) === ".class",
    );
  const [signatures = ""] = said("signatures");
  const places = inRows(said("place"), 2) as Compiled["places"];
  const needed = new Set(said("needed"));
  return {
    declared: said("declared"),
    needed: places.filter(([name]) => needed.has(name)),
    signatures,
    testClasses:
      known?.signatures && known.signatures === signatures
        ? known.testClasses
        : classesIn(testsFolder),
    ownClasses: classesIn(ownFolder),
    places,
    failures: inRows(said("failure"), 3).map(
      ([path, place, errors]) => ({ path, place, errors }) as CompileFailure,
    ),
  };
}

function libraryGap(error: string): GraderError {
  return new GraderError(
    `The tests use something that this version of a library lacks.\n${error}`,
    {
      hint: "Name the jar that the tests were written for under `libraries`, or fix the test.",
    },
  );
}

export function asFields(fields: readonly string[]): string {
  return fields.map((field) => `${field}\0`).join("");
}

function readOutput(stdout: Buffer): (key: string) => string[] {
  const pairs = inRows(stdout.toString().split("\0"), 2);
  return (wanted) => pairs.flatMap(([key, value = ""]) => (key === wanted ? value : []));
}

function inRows(fields: string[], width: number): string[][] {
  return Array.from({ length: Math.floor(fields.length / width) }, (_, row) =>
    fields.slice(row * width, (row + 1) * width),
  );
}
