// What a test framework must provide. Each has a folder here, and a row in frameworks.ts.
import type { Toolbox } from "../../compile/toolbox.ts";
import type { Execution } from "../../model/execution.ts";
import type { Finding, SourceLine } from "../../model/finding.ts";
import type { PreparedFiles } from "../../prepare/prepare-files.ts";
import type { TestsTask } from "./task.ts";

export interface Framework {
  /** Whether the case's own `build` and `run` start the tests. */
  usesCommands: boolean;
  /** Whether its own build follows the case's `memoryCheck`. */
  checksMemory?: true;
  tools: string[];
  /** What has the framework itself, beside the packages of `tools`. */
  debianPackages: string[];
  /** In place of those, where it depends on what the tests import. */
  packagesFor?(task: TestsTask): string[];
  /** A command that succeeds exactly where those are installed. */
  findInstalled?: string[];
  /** Whether the builder itself finds what is absent, so that only `doctor` uses that command. */
  findsWhatIsAbsent?: true;
  /** Whether one of the instructor's files holds tests, and not helpers or data. */
  holdsTests(path: string, text: string): boolean;
  /** Finds what `runDisabled` would switch on, in a file of tests. */
  disabledMark?: RegExp;
  /** Loaded on demand, as every command loads the list of frameworks. */
  builder(): Promise<SuiteBuilder>;
}

/** A student's mistake is an `UnbuiltSuite`. Whatever it throws is a grader error. */
export type SuiteBuilder = (setup: SuiteSetup) => Promise<Suite | UnbuiltSuite>;

export interface SuiteSetup {
  task: TestsTask;
  /** The submission, in which the case's tests and libraries are provided files. */
  prepared: PreparedFiles;
  /** The right solution in the same form, if there is one. Its files never go beside a student's. */
  right: PreparedFiles | undefined;
  toolbox: Toolbox;
}

export interface Suite {
  status: "built";
  /** Runs tests in one process, until they are over or it dies. */
  run(selection: Selection): Promise<Round>;
  /** Absent where `run` ignores the selection, so that a second round would gain nothing. */
  canSelect?: true;
  /** For a language without a build: what a build would have found. */
  whyNonePassed?(): Promise<UnbuiltSuite | undefined>;
  /** A shell command that runs one test in the student's own folder, beside the tests' files. */
  byHand?(test: string): string | undefined;
}

export interface UnbuiltSuite {
  status: "unbuilt";
  finding: Finding;
  /** Whether the finding holds nothing of the tests, so that even a `limited` case may show it. */
  isPublic: boolean;
}

/** `only` these tests, or all but the tests and groups in `skip`. Running further ones is allowed. */
export interface Selection {
  mode: "only" | "skip";
  names: readonly string[];
}

export interface Round {
  execution: Execution;
  events: TestEvent[];
}

/** In the order in which they happened. `end` says that the framework came to its own end. */
export type TestEvent = TestStart | TestResult | { event: "end" };

/** If the process dies before the next event, this is what killed it. */
export interface TestStart {
  event: "start";
  name: string;
  isGroup?: boolean;
  failsAll?: boolean;
  title?: string;
  /** Where it was when it was last seen. */
  frames?: SourceLine[];
  stdout?: Buffer;
  stderr?: Buffer;
}

/** Of two results for one test, the worse counts. */
export interface TestResult {
  event: "result";
  /** The same on every run, and no other test's. Its parts are joined by `::`, `.` or `/`. */
  name: string;
  /** A file, a class or a parent test. Its failure is that of its tests which are not reported. */
  isGroup?: boolean;
  /** Whether this group's failure is also that of its tests which passed. */
  failsAll?: boolean;
  status: "passed" | "failed" | "skipped";
  /** How the process ended, where this test ended it. */
  death?: Finding;
  /** The share that a failed test earns all the same. */
  credit?: number;
  /** The framework's words, without its frames, and without what `expected` and `actual` say. */
  message?: string;
  /** What to try, where the failure is of a known kind. */
  hint?: string;
  /** What the test's author calls it, where that says more than its name. */
  title?: string;
  /** Which of its subtests failed, where those are no tests of their own. */
  subtest?: string;
  /** The type of an exception that was no assertion. */
  error?: string;
  /** Only where it is known which is which. */
  expected?: string;
  actual?: string;
  /** The innermost first. A path may be absolute. Those outside the case's folder are dropped. */
  frames?: SourceLine[];
  /** The source of the statement that failed in the test, where its line alone is not all of it. */
  statement?: string;
  stdout?: Buffer;
  stderr?: Buffer;
}
