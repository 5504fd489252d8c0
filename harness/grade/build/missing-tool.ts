// A tool that this machine lacks is the grader's fault, however the failure shows itself.
import { languages } from "../../languages/languages.ts";
import type { Command } from "../../model/assignment.ts";
import { GraderError } from "../../model/errors.ts";
import type { Execution, Sandbox } from "../../model/execution.ts";
import { wordsOf } from "../commands.ts";

const notFound = /([^\s:'‘]+)['’]?: (?:not found|command not found|No such file or directory)$/gim;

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
  { ending, stderr }: Execution,
): Promise<void> {
  const words = wordsOf(command);
  const [first = ""] = words;
  if (ending.kind === "not-started" && !isInFolder(first)) throw notInstalled(first);
  for (const [line, tool = ""] of stderr.toString("latin1", 0, 65_536).matchAll(notFound)) {
    // A program can print this line itself. It counts only for a tool that the instructor runs or
    // that a language needs, and only if that tool is really absent.
    const isRun = words.includes(tool) && !isInFolder(tool) && /not found$/i.test(line);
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
