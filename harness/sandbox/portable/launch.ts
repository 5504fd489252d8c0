import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { statOf } from "../../host/paths.ts";
import type { Ending } from "../../model/execution.ts";
import { contentsOf, type FileTree } from "../../model/files.ts";
import { KB, type Limits } from "../../model/limits.ts";
import { codeOf, GraderError } from "../../support/errors.ts";
import { mustDropRoot, nobody } from "../account.ts";
import { stackBytes } from "../rules.ts";
import { findProgram } from "../toolchain/toolchain.ts";

export interface Launch {
  folder: string;
  command: readonly string[];
  environment: Record<string, string>;
  limits: Limits;
  largestFile: number;
  /** What a conversation is held on: a terminal, or a named pipe for the input. */
  input?: string;
}

// Node's own pipes are sockets, on which /dev/stdin and /dev/stdout do not open. So bash makes real
// ones and then becomes the program, whose exit status thus reaches us untouched. The `cat` is
// orphaned and its parent reaped first, or the program's wait() would see them. This is bash 3.
const script = `
for inherited in /dev/fd/*; do [ "\${inherited##*/}" -gt 2 ] && eval "exec \${inherited##*/}>&-"; done
if [ -z "$6" ]; then
  exec < <(command -p cat "$1/stdin" &)
  wait $!
  while kill -0 $!; do :; done
fi
ulimit -c 0
ulimit -f "$2"
ulimit -t "$3"
[ -z "$4" ] || ulimit -u "$4"
ulimit -S -s "$5" || ulimit -S -s hard
trap '' XFSZ
umask 022
unset PWD OLDPWD
shopt -s execfail
[ ! -p "$6" ] || exec <"$6"
if [ -c "$6" ]; then exec <>"$6" >&0 2>&0; else exec >"$1/stdout" 2>"$1/stderr"; fi
exec -- "\${@:7}"
printf %s $? >"$1/not-started"
`;

/** Starts the program as the leader of a new session and process group. */
export function launch({ folder, command, environment, limits, largestFile, input = "" }: Launch): {
  pid: number | undefined;
  ending: Promise<Ending>;
} {
  // The meter enforces the time limit. This one holds if the grader cannot.
  const cpuSeconds = Math.ceil(limits.time / 1000) + 2;
  const stackKB = Math.ceil(stackBytes(limits) / KB);
  const settings = [folder, largestFile / KB, cpuSeconds, processCeiling(limits) ?? "", stackKB];
  const flags = ["--norc", "-p", "-c", script, "casegrade"];
  const program = execa(findBash(), [...flags, ...settings.map(String), input, ...command], {
    cwd: join(folder, "work"),
    env: environment,
    extendEnv: false,
    stdio: "ignore",
    detached: true,
    reject: false,
    ...(mustDropRoot() ? { uid: nobody, gid: nobody } : {}),
  });
  const ending = program.then((result): Ending => {
    if (result.signal === "SIGXCPU") return { kind: "limit", limit: "time" };
    if (result.signal) return { kind: "signalled", signal: result.signal };
    if (result.exitCode !== undefined) return { kind: "exited", code: result.exitCode };
    if (codeOf(result) === "E2BIG") return { kind: "not-started", reason: "not-executable" };
    throw new GraderError(`Could not start ${command[0]}: ${result.originalMessage}`, {
      hint: `The program must be able to enter ${folder}. TMPDIR chooses that place.`,
    });
  });
  return { pid: program.pid, ending };
}

/** Why the script could not become the program, if it could not. */
export function reasonNotStarted(
  folder: string,
  ending: Ending,
): "not-found" | "not-executable" | undefined {
  const failure = join(folder, "not-started");
  if (!statOf(failure)?.isFile() || ending.kind !== "exited" || ending.code !== 0) return undefined;
  return readFileSync(failure, "latin1") === "127" ? "not-found" : "not-executable";
}

/** The system can bound each file, though not their sum. A given file may grow by the limit. */
export function fileSizeLimit({ disk }: Limits, files: FileTree): number {
  const largest = contentsOf(files).reduce((most, { length }) => Math.max(most, length), 0);
  return Math.ceil((disk + largest + 1) / KB) * KB;
}

/** The system counts all of a user's processes, so this can only stop a fork bomb. */
function processCeiling({ processes }: Limits): number | undefined {
  if (process.platform !== "linux") return undefined;
  const onMachine = /\/(\d+)/.exec(readFileSync("/proc/loadavg", "latin1"))?.[1];
  return Number(onMachine ?? 0) + processes + 2048;
}

function findBash(): string {
  const bash = findProgram("bash");
  if (bash) return bash;
  throw new GraderError("Running without the sandbox needs bash", { hint: "Install bash." });
}
