import type { Place } from "../support/errors.ts";
import type { CProgram, CRun } from "./c-checks.ts";
import type { CallResult, CallStep, Value } from "./call.ts";
import type { CheckerProgram } from "./checker-program.ts";
import type { Dialogue, ExpectedDialogue, InteractorUse } from "./dialogue.ts";
import type { ExpectedExit } from "./exit.ts";
import type { ExpectedText } from "./expected-text.ts";
import type { FileTree } from "./files.ts";
import type { Limits } from "./limits.ts";

/** A checked assignment: inheritance is applied, and every file that it names has been read. */
export interface Assignment {
  name: string;
  /** The YAML file's absolute path. */
  file: string;
  /** A program is the instructor's own solution: one file, or a folder. */
  reference?: { kind: "module" | "program"; path: string; place: Place };
  /** The absolute path of each checker that has a file of its own, by the path that cases write. */
  checkerFiles: ReadonlyMap<string, string>;
  /** Names or globs of the files taken from a submission. Absent: all of them. */
  submit?: string[];
  provided: FileTree;
  /** Code that everyone was given. Only `similar` reads it, so a copy of the assignment lacks it. */
  starter?: { path: string; place: Place };
  /** Absolute paths of further folders that programs may read. */
  readable: string[];
  seed: number;
  /** A flat suite has one group, which its author never named. */
  flat: boolean;
  groups: Group[];
  solutions: Solution[];
  /** Absolute paths of the files that were read for the cases and `provided`. */
  dataFiles: string[];
  /** The paths that grading needs, as they were typed. */
  writtenPaths: WrittenPath[];
}

export interface WrittenPath {
  path: string;
  place: Place;
  /** Whether it names a `readable` folder, which belongs to the machine. */
  isOfMachine: boolean;
}

/** The name of a flat suite's one group. */
export const flatGroupName = "cases";

export interface Group {
  name: string;
  place: Place;
  /** When given, the cases' points are weights that share it out. */
  points?: number;
  scoring: Scoring;
  bonus: boolean;
  /** Groups whose failures can make this one fail too. */
  restsOn: string[];
  /** Groups that must pass, or this one is not run. */
  requires: string[];
  cases: Case[];
  /** Staff mark the group by hand. It then has `points` and `feedback`, and no cases. */
  rubric?: RubricItem[];
  feedback?: Feedback;
}

export type RubricItem = { name: string; points: number };

/** With "lowest", a group earns the share that its worst case earns. */
export type Scoring = "each" | "all" | "lowest";

export type Feedback = "full" | "limited" | "none";

export interface Case {
  name: string;
  place: Place;
  points: number;
  bonus: boolean;
  feedback: Feedback;
  tip?: string;
  task: Task;
  needs: Needs;
}

/**
 * Everything that decides a case's verdict, and beside a `place` or two, nothing else. It is plain
 * data, which only its own folder in checks/ looks into.
 */
export interface Task {
  kind: string;
}

/** All that the rest of casegrade knows about a task. */
export interface Needs {
  /** What it builds and runs, as far as that is known before anything is generated. */
  runs: Run[];
  /** Those of `runs` whose result is held to an expectation, or to the reference's answer. */
  compared: ComparedRun[];
  /** The student's files that it reads, beside those that its runs name. */
  files: string[];
  /** Further words, such as flags, that may name a provided file. */
  words: string[];
  /** What must be installed, beside what its programs and commands need. */
  tools: string[];
  /** Debian's packages for what it needs and is no command, such as a test framework. */
  debianPackages: string[];
  /** The tree-sitter grammars that it reads the student's code with. */
  grammars?: string[];
  usesReference: boolean;
}

export interface Run {
  program: Program;
  /** Absent: the command that the language's preset gives. */
  run?: Command;
  limits: Limits;
  env: Record<string, string>;
  /** For a generated case: what every generated input is laid over. */
  input: Input;
}

export interface ComparedRun extends Run {
  generate?: Generate;
  /** Absent: the reference gives the answer. */
  expect?: Expectation;
  compare: Comparison;
  repeat: number;
  c: CRun;
  /** Decides in place of `limits.time`. */
  relativeTime?: RelativeTime;
  /** On a terminal: an unfinished last line before a wait is left out. */
  ignoresPrompts?: true;
  /** It judges the output, and only it gets the input's `stdin`. */
  interactor?: InteractorUse;
  sequence?: Sequence;
}

/** The steps of one case share its program, its files and its settings. */
export interface Step extends ComparedRun {
  server?: Server;
}

/** Where a run stands among its case's steps. It cannot be made without the others. */
export interface Sequence {
  steps: readonly Step[];
  index: number;
}

/** A step that stays in the background. The next one starts once it listens. */
export interface Server {
  port: number;
  /** Whether to wait for it after the last step. Otherwise it is stopped. */
  mustExit: boolean;
}

/** `time: 3x`. */
export interface RelativeTime {
  /** How many times the reference's CPU time a program may use. */
  factor: number;
  /** Whether `wall` was written, and so does not follow the time limit. */
  hasOwnWall: boolean;
}

export interface Generate {
  generator: string;
  count: number;
  place: Place;
  /** Each hidden level draws inputs of its own, which the cases that students get do not reveal. */
  hiddenAs?: "limited" | "none";
}

/** What to build. Cases that share a build share one Program object. */
export type Program = CommandProgram | PresetProgram;

interface ProgramBase {
  buildLimits: Limits;
  c: CProgram;
}

export interface CommandProgram extends ProgramBase {
  kind: "command";
  build?: Command;
}

/** Words are run directly. A script is read by `sh`, and gets a case's arguments as $1, $2…. */
export type Command = { kind: "words"; words: string[] } | { kind: "script"; script: string };

export interface PresetProgram extends ProgramBase {
  kind: "preset";
  /** What the built program is called. */
  name: string;
  /** Names or globs. The first of these that exists picks the language. */
  entry: string[];
  place: Place;
  /** Further files of the student's to compile with the entry. */
  sources: string[];
  /** For the compiler, or the interpreter. */
  flags: string[];
  /** In place of `flags`, by the language's name. */
  flagsByLanguage?: Record<string, string[]>;
  /** The instructor's files, which lie beside the entry in one language alone. By its name. */
  include?: Record<string, FileTree>;
  /** It is built for calls, and not to be started. */
  isCalled?: boolean;
}

export interface Input {
  args: string[];
  stdin: Buffer;
  files: FileTree;
  call?: CallStep[];
  /** In place of `stdin`. */
  dialogue?: Dialogue;
}

export interface Expectation {
  stdout?: ExpectedText;
  stderr?: ExpectedText;
  exit: ExpectedExit;
  files: Record<string, ExpectedText>;
  /** For a call: any one of these is right. */
  results?: ExpectedResult[];
  /** For a call: what the last step must leave in its arguments. */
  arguments?: Value[];
  /** For a dialogue, in place of `stdout` and `stderr`. */
  dialogue?: ExpectedDialogue;
}

export type ExpectedResult =
  | Extract<CallResult, { kind: "returns" }>
  | (Omit<Extract<CallResult, { kind: "raises" }>, "message"> & { message?: ExpectedText });

export type { ExpectedText };

export type Comparison = TextComparison | CheckerComparison;

export interface CheckerComparison {
  mode: "checker";
  /** Its name in the reference, or the path of its own file as the YAML writes it. */
  checker: string;
  /** Whether it is a module of its own. */
  hasOwnFile: boolean;
  /** Present if it is a program, and no function. */
  program?: CheckerProgram;
  place: Place;
}

export interface TextComparison {
  mode: "exact" | "lines" | "tokens" | "unordered" | "json";
  ignoreCase: boolean;
  /** A number passes when it is within either. */
  tolerance?: { absolute: number; relative: number };
}

export const exactly: TextComparison = { mode: "exact", ignoreCase: false };

/** A sample solution, and exactly the groups (in a flat suite, cases) that it fails. */
export interface Solution {
  path: string;
  /** Another submission, which has the files that this one leaves out. */
  over?: string;
  place: Place;
  fails: string[];
}

export function casesOf({ groups }: Assignment): Case[] {
  return groups.flatMap(({ cases }) => cases);
}

/** The assignment without the groups that are marked by hand. */
export function automaticPart(assignment: Assignment): Assignment {
  return { ...assignment, groups: assignment.groups.filter(({ rubric }) => !rubric) };
}

export type Needing = readonly Pick<Case, "needs">[];

export function runsOf(cases: Needing): Run[] {
  return cases.flatMap(({ needs }) => needs.runs);
}

export function comparedRunsOf(cases: Needing): ComparedRun[] {
  return cases.flatMap(({ needs }) => needs.compared);
}

/** What these cases build, each once. */
export function programsOf(cases: Needing): Program[] {
  return [...new Set(runsOf(cases).map(({ program }) => program))];
}

/** Those of the programs that a language's preset builds. */
export function presetsOf(cases: Needing): PresetProgram[] {
  return programsOf(cases).filter((program) => program.kind === "preset");
}

export function asksReference(task: ComparedRun): boolean {
  const { generate, expect, compare, relativeTime, interactor } = task;
  return (
    (generate ?? relativeTime ?? interactor) !== undefined || !expect || compare.mode === "checker"
  );
}
