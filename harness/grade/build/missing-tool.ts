// A tool that this machine lacks is the grader's fault, however the failure shows itself.
import { languages } from "../../languages/languages.ts";
import type { Command } from "../../model/assignment.ts";
import { GraderError } from "../../model/errors.ts";
import type { Execution, Sandbox } from "../../model/execution.ts";
import { wordsOf } from "../commands.ts";

const notFound =
  /([^\s:'‘]+)['’]?: (?:not found|command not found|No such file or directory|Permission denied)$/i;
const fromRunner = /^\S*\b((ba|da|z)?sh|env|make(\[\d+\])?): /;
const notFoundExitCode = 127;

export async function requireTools(
  sandbox: Sandbox,
  tools: readonly string[],
  debianPackage?: string,
): Promise<void> {
  for (const tool of tools) {
    if (!(await sandbox.hasTool(tool))) throw notInstalled(tool, debianPackage);
  }
}

/** Throws if a command of the instructor's went wrong for want of a tool. */
export async function blameMissingTool(
  sandbox: Sandbox,
  command: Command,
  { ending, stdout, stderr }: Execution,
): Promise<void> {
  const words = wordsOf(command);
  const [first = ""] = words;
  if (ending.kind === "not-started" && !isInFolder(first)) throw notInstalled(first);
  // A script may send its complaints to standard output, or nowhere.
  const gaveUp = ending.kind === "exited" && ending.code === notFoundExitCode;
  if (gaveUp) await requireTools(sandbox, words.filter(packageOf));
  const linesOf = (text: Buffer): string[] => text.toString("latin1", 0, 65_536).split("\n");
  const complaints = [...linesOf(stderr), ...linesOf(stdout).filter((at) => fromRunner.test(at))];
  for (const line of complaints) {
    const tool = notFound.exec(line.slice(-200))?.[1];
    if (!tool) continue;
    // A program can print this line itself. It counts only for a tool that the instructor runs or
    // that a language needs, and only if that tool is really absent.
    const isRun =
      words.includes(tool) && !isInFolder(tool) && fromRunner.test(line) && /not found$/.test(line);
    if ((isRun || packageOf(tool)) && !(await sandbox.hasTool(tool))) throw notInstalled(tool);
  }
}

function isInFolder(word: string): boolean {
  return word.includes("/") && !word.startsWith("/");
}

function packageOf(tool: string): string | undefined {
  if (tool === "make") return "make";
  return languages.find(({ tools }) => tools.includes(tool === "cc" ? "gcc" : tool))?.debianPackage;
}

function notInstalled(tool: string, debianPackage = packageOf(tool)): GraderError {
  return new GraderError(`${tool} is not installed on the machine that grades.`, {
    hint: debianPackage
      ? `On Debian or Ubuntu: sudo apt-get install ${debianPackage}`
      : "Install it. If it lives outside the system's folders, name its folder under `readable`. A program in the submission's own folder needs ./ before its name.",
  });
}
