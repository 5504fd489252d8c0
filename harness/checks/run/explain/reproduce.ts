import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import type { Built } from "../../../compile/builds.ts";
import { runtimesOf } from "../../../compile/execute.ts";
import { hashSeedsFor, runtimesNamedBy } from "../../../languages/runtimes.ts";
import type { ComparedRun, Input } from "../../../model/assignment.ts";
import { commandLine } from "../../../model/commands.ts";
import { type FileEntry, noFiles, plainFiles, totalBytes } from "../../../model/files.ts";
import { shellQuote } from "../../../support/text.ts";

// Longer than this, nobody pastes it; the report offers `casegrade test --only` in its place.
const maxLength = 1200;

const printfEscapes: Record<string, string> = {
  "\n": "\\n",
  "\t": "\\t",
  "\r": "\\r",
  "\\": "\\\\",
  "%": "%%",
};

/** A shell command that builds the program and repeats a run, in the student's own folder. */
export function reproduceCommand(
  task: ComparedRun,
  built: Built,
  input: Input,
): string | undefined {
  const { byHand } = built;
  const files = plainFiles(input.files);
  const size = input.stdin.length + totalBytes(input.files);
  if (!byHand || size > maxLength) return undefined;
  const env = assignments({ ...hashSeedsFor(runtimesOf(built, task.run), built.env), ...task.env });
  const run = [
    ...env,
    ...(byHand.prefix ? [byHand.prefix] : []),
    programLine(task, byHand.run),
    ...input.args.map(shellQuote),
  ].join(" ");
  const folders = new Set(
    files.map(([path]) => posix.dirname(path)).filter((folder) => folder !== "."),
  );
  const write = ([path, { bytes }]: [string, FileEntry]): string =>
    `${printf(bytes)} > ${shellQuote(path)}`;
  const line = [
    ...plainFiles(byHand.files ?? noFiles).map(write),
    ...(byHand.build ? [buildLine(byHand.build)] : []),
    ...[...folders].map((folder) => `mkdir -p ${shellQuote(`./${folder}`)}`),
    ...files.map(write),
    withInput(run, input),
  ].join(" && ");
  // A report shows control characters escaped, and the pasted command would then differ.
  return line.length > maxLength || /(?!\n)\p{C}/u.test(line) ? undefined : line;
}

function withInput(run: string, { stdin, dialogue }: Input): string {
  // Through a pipe, nothing waits. The student types the lines of the transcript.
  if (dialogue) return run;
  return stdin.length > 0 ? `${printf(stdin)} | ${run}` : `${run} < /dev/null`;
}

function buildLine(build: string): string {
  const seeds = assignments(hashSeedsFor(runtimesNamedBy(build.split(/[\s;&|<>()]+/))));
  const isCompound = /[\n;#&]/.test(build) || (seeds.length > 0 && /[|(]/.test(build));
  return [...seeds, isCompound ? `sh -c ${shellQuote(build)}` : build].join(" ");
}

function assignments(env: Record<string, string>): string[] {
  return Object.entries(env).map(([name, value]) => `${name}=${shellQuote(value)}`);
}

function programLine({ run }: ComparedRun, presetLine: string): string {
  if (!run) return presetLine;
  return run.kind === "script" ? `sh -c ${shellQuote(commandLine(run))} sh` : commandLine(run);
}

function printf(bytes: Buffer): string {
  const encoding = isUtf8(bytes) ? "utf8" : "latin1";
  const unsafe = encoding === "utf8" ? /[\\%\p{C}\u2028\u2029]/gu : /[\\%]|[^ -~]/g;
  const octal = (character: string): string =>
    [...Buffer.from(character, encoding)]
      .map((byte) => `\\${byte.toString(8).padStart(3, "0")}`)
      .join("");
  const format = bytes
    .toString(encoding)
    .replace(unsafe, (character) => printfEscapes[character] ?? octal(character));
  return `printf ${format.startsWith("-") ? "-- " : ""}${shellQuote(format)}`;
}
