import type { Run } from "../../model/assignment.ts";
import type { FileTree } from "../../model/files.ts";
import type { Place } from "../../support/errors.ts";

export const frameworkNames = [
  "pytest",
  "unittest",
  "junit",
  "gtest",
  "go",
  "junit-xml",
  "tap",
] as const;

export type FrameworkName = (typeof frameworkNames)[number];

export interface TestsTask {
  kind: "tests";
  place: Place;
  framework: FrameworkName;
  /** The instructor's tests, with their helpers and data. */
  files: FileTree;
  /** Those of `files` that hold tests. */
  testFiles: string[];
  /** Jars and folders of modules, each under `librariesFolder` and a number of its own. */
  libraries: FileTree;
  flags: string[];
  runDisabled: boolean;
  /** The file in which the case's own command leaves its results. */
  report?: string;
  /** Its limits, variables and input. Its program and command count only if the framework uses them. */
  run: Run;
  select?: string[];
  /** The tests that must be reported. Absent: those of the right solution. */
  names?: string[];
}

export const librariesFolder = "test-libraries";
