import type { PresetProgram } from "./assignment.ts";
import type { CBuild } from "./c-checks.ts";
import type { CallStep, ListTag, Value } from "./call.ts";
import type { Notation } from "./call-report.ts";
import type { Constructs } from "./constructs.ts";
import type { Execution, RunRequest, ShortRun, WarmStart } from "./execution.ts";
import type { FileTree } from "./files.ts";
import type { SourceLine } from "./finding.ts";
import type { Limits } from "./limits.ts";
import type { Precompiled } from "./precompiled.ts";

/** How programs in one language are built and run. */
export interface Language {
  name: string;
  /** With the dot: ".c". */
  extensions: string[];
  /** The name of its tree-sitter grammar. The build copies that of the package tree-sitter-NAME. */
  grammar: string;
  /** What rules can forbid or require. */
  constructs: Constructs;
  /** What must be installed, and the Debian package that has it. */
  tools: string[];
  debianPackage: string;
  /** For C and C++, whose programs can be checked more closely. */
  compiler?: string;
  /** Whether a file can only start a program if it has a `main`. */
  needsMain: boolean;
  /** Absent where the language's functions cannot be called. */
  calls?: Dialect;
  runtime?: Runtime;
  libraries?: LibraryKind[];
  build(context: BuildContext): Promise<Build>;
  /** Asks the language's own parser about some of `files`. Absent where there is a `compiler`. */
  checkSyntax?(paths: string[], files: FileTree, tools: Tools): Promise<FailedBuild | undefined>;
  /** The student's own lines in what a failing program wrote, the innermost first. */
  readTrace(stderr: string, isOwn: (file: string) => boolean): SourceLine[];
  /** Whether what a failing program wrote says that its runtime could get no more memory. */
  ranOutOfMemory?(stderr: string): boolean;
}

/** How calls are made and written in one language. */
export type Dialect = InterpretedDialect | CompiledDialect;

interface DialectBase extends Notation {
  /** Writes a keyword argument. Absent where the language has none. */
  keyword?(name: string, value: string): string;
  /** Why the language cannot make this value, leaving aside the values inside it. */
  refusal?(value: Value): string | undefined;
  /** The library that a tag needs, where that does not come with the language. */
  tagLibraries?: Partial<Record<ListTag, Library>>;
  construct(className: string, args: string): string;
  assign(variable: string, expression: string): string;
  /** Where to look when loading fails, if that is not in the file's top-level code. */
  loadingHint?: string;
}

export interface InterpretedDialect extends DialectBase {
  /** The asset that loads the student's file and plays the steps. */
  runner: string;
  /** Further assets, which the runner loads. */
  runnerParts?: string[];
  /** For the interpreter, before the assignment's own. */
  flags: string[];
  /** A shell command that loads `entry`, runs `setUp` and prints `last`, where one can be had. */
  byHand(entry: string, setUp: string[], last: string): string | undefined;
}

/**
 * A program with `isCalled` is built with a `runner`, which its command starts. Only that knows the
 * declared types, so it also writes the call as source.
 */
export interface CompiledDialect extends DialectBase {
  /** The steps as the runner reads them. */
  packSteps(steps: readonly CallStep[]): Buffer;
  /** Where the build's `byHand` commands expect the program that repeats a call. */
  programFile: string;
}

export function isCompiled(dialect: Dialect | undefined): dialect is CompiledDialect {
  return dialect !== undefined && "packSteps" in dialect;
}

/** A library that casegrade itself has a use for. */
export interface Library {
  name: string;
  debianPackage: string;
  /** A command that fails exactly where it is missing. */
  load: string[];
}

/** What makes a runtime follow a run's limits, and not the machine or chance. */
export interface Runtime {
  /** Matches the names of its files and of its commands. */
  sign: RegExp;
  /** The variable that fixes the order of its sets and hashes. */
  hashSeed?: string;
  /** The CPU time that a relative limit allows for starting it and loading its usual libraries. */
  startUpMs?: number;
  env?(limits: Limits): Record<string, string>;
  /** Scripts that stand in for its commands on the PATH. */
  wrappers?(limits: Limits): FileTree;
  /** Gives nothing for a command whose copy could behave differently from a plain run. */
  warmStart?(
    command: readonly string[],
    files: FileTree,
    env: Readonly<Record<string, string>>,
  ): WarmPlan | undefined;
  shortRun?(command: readonly string[], limits: Limits): ShortRun | undefined;
}

export type WarmPlan = Omit<WarmStart, "key">;

/** A header, library or module, which a machine may lack. */
export interface LibraryKind {
  /** As a message names it, and as a `Lack` names its kind. */
  noun: string;
  /** Finds its name in the line that says that it is missing. */
  complaint: RegExp;
  /** Whether the way in which it is asked for shows that it is not the student's to write. */
  isOfSystem: boolean;
  /** Whether one of the instructor's texts asks for it. */
  isAskedFor(name: string, text: string): boolean;
  /** The files that would hold it, if a student wrote it. */
  files(name: string): string[];
  /** A command that fails exactly where it is missing. It runs beside an empty C program, empty.c. */
  load(name: string): string[];
}

export interface BuildContext extends Tools {
  program: PresetProgram;
  /** The entry file that was found. */
  entry: string;
  /** The submission, with the provided files over it. */
  files: FileTree;
  /** The instructor's files alone. */
  provided: FileTree;
}

export interface Tools {
  /** Throws the GraderError that says what to install, unless these tools are there. */
  requireTools(tools: string[], debianPackage: string): Promise<void>;
  /** A `step` that holds nothing of the student's. It runs once, and serves the whole class. */
  sharedStep(files: FileTree, request: StepRequest): Promise<Execution>;
  /**
   * Runs a tool under the build limits, in a fresh folder that holds `files` alone. With `collect`,
   * the result may come from the cache.
   */
  step(files: FileTree, request: StepRequest): Promise<Execution>;
}

type StepRequest = Omit<RunRequest, "limits" | "files"> & { precompiled?: Precompiled };

export type Build = ReadyBuild | FailedBuild;

export interface ReadyBuild {
  status: "built";
  /** The folder that each case starts with. */
  files: FileTree;
  /** A case's arguments are appended. */
  command: string[];
  env?: Record<string, string>;
  /** Present when `command` starts a runner of calls: the files that it needs. */
  runner?: FileTree;
  /** With this variable set, the program drops its output, and keeps writing where it is to stderr. */
  traceVariable?: string;
  /** Present when its runs are watched. */
  c?: CBuild;
  /**
   * Shell commands with which a student builds and runs the same thing in their own folder. `prefix`
   * stands before whatever command starts the program. `files` are written before the build.
   */
  byHand?: { build?: string; run: string; prefix?: string; files?: FileTree };
}

export interface FailedBuild {
  status: "failed";
  /** The execution that failed: its output is what the student needs to read. */
  step: Execution;
  /** A shell command with which a student gets the same errors in their own folder. */
  byHand?: string;
}
