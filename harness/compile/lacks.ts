import { libraryKinds } from "../languages/languages.ts";
import type { Execution } from "../model/execution.ts";
import type { Lack } from "../model/finding.ts";
import type { Verdict } from "../model/report.ts";

const scannedBytes = 16_384;
const mostLacks = 8;

// A shell says "not found". Tools that start another one name themselves first.
const patterns: [Lack["kind"], RegExp][] = [
  ["tool", /^\S+: (?:(?:line )?\d+: )?(?:exec: |hash: )?([^\s:]+): (?:command )?not found$/],
  [
    "tool",
    /^(?:\S*\/)?(?:g?make(?:\[\d+\])?|env|timeout|xargs): (?:failed to run command )?['‘]?([^\s:'’]+)['’]?: (?:No such file|Permission denied|Command not found)/,
  ],
  ...libraryKinds.map(({ noun, complaint }): [string, RegExp] => [noun, complaint]),
];

const notFoundExitCode = 127;

/** What a command's output says is not installed. A program can print anything, so it is no proof. */
export function lacksIn({ ending, stdout, stderr }: Execution): Lack[] | undefined {
  const lacks = lacksInText([stderr, stdout].map(endsOf).join("\n"));
  // A script may send its complaint nowhere.
  const gaveUp =
    ending.kind === "not-started" || (ending.kind === "exited" && ending.code === notFoundExitCode);
  if (gaveUp) lacks.push({ kind: "unnamed-tool", name: "" });
  return lacks.length > 0 ? lacks : undefined;
}

/** A compiler's log, and an error that a call raised, are part of the message. */
export function lacksOf({ lacks, message = "" }: Verdict): Lack[] {
  return lacks ?? lacksInText(message);
}

function lacksInText(text: string): Lack[] {
  const namesLibrary = libraryKinds.some(({ complaint }) => complaint.test(text));
  if (!namesLibrary && !/not found|No such|denied/.test(text)) return [];
  const lines = text.split("\n").filter(({ length }) => length < 400);
  const lacks = new Map<string, Lack>();
  for (const line of lines) {
    for (const [kind, pattern] of patterns) {
      const name = pattern.exec(line)?.[1];
      if (name && lacks.size < mostLacks) lacks.set(`${kind} ${name}`, { kind, name });
    }
  }
  // make goes on after a tool that a `-` or `$(shell …)` made optional, and says what stopped it.
  const stops = lines.filter((line) => /^g?make\S*: \*\*\* /.test(line));
  const isOtherStop = stops.length > 0 && !stops.some((line) => line.endsWith("Error 127"));
  return [...lacks.values()].filter(({ kind }) => kind !== "tool" || !isOtherStop);
}

function endsOf(output: Buffer): string {
  if (output.length <= 2 * scannedBytes) return output.toString();
  return `${output.subarray(0, scannedBytes)}\n${output.subarray(-scannedBytes)}`;
}
