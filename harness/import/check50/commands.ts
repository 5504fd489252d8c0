// A case starts in a fresh folder, so it first repeats the steps that made check50's folder.
import { shellQuote } from "../../support/text.ts";
import type { Step } from "./step.ts";

/** Whether a later step can rely on files that this one has written. */
export function leavesFiles({ role, exits }: Step): boolean {
  return role !== "look" && exits !== null;
}

export function buildCommand(steps: readonly Step[]): string | undefined {
  const lines = steps.map((step, at) => {
    if (step.role !== "build") return `${repeated(step)} || true`;
    return at < steps.length - 1 ? `${step.command} || exit` : step.command;
  });
  return lines.join("\n") || undefined;
}

/** The steps `before` it are not judged here, as they have cases of their own. */
export function runCommand(before: readonly Step[], step: Step): string {
  const isPlain = /^[\w./-]+( +[\w@%+=:,./-]+)*$/.test(step.command) && !isOfBash(step.command);
  if (isPlain && before.length === 0 && !step.mayDie) return step.command;
  const tools = [...before, step].flatMap(({ command }) => toolOf(command) ?? []);
  const script = [
    // Said on standard error, a missing tool is known to be a grader error.
    ...(tools.length > 0 ? [`hash ${[...new Set(tools)].join(" ")} || exit 127`] : []),
    ...before.map(repeated),
    ...(step.mayDie
      ? [underBash(step), "[ $? -ne 139 ] || kill -SEGV $$"]
      : [`exec ${underBash(step)}`]),
  ];
  return `${script.join("\n")}\n`;
}

function repeated(step: Step): string {
  const lines = step.actions.map((action) =>
    action.kind === "send" && action.line !== null ? `${action.line}\n` : "",
  );
  const env = Object.entries(step.env ?? {}).map((pair) => `env ${shellQuote(pair.join("="))} `);
  return `printf %s ${shellQuote(lines.join(""))} | ${env.join("")}${underBash(step)} >/dev/null 2>&1`;
}

function underBash({ command }: Step): string {
  return `bash -c ${shellQuote(command)}`;
}

function toolOf(command: string): string | undefined {
  const [, word] = /^([a-z][\w+.-]*)(\s|$)/.exec(command) ?? [];
  return isOfBash(command) ? undefined : word;
}

function isOfBash(command: string): boolean {
  return /^(if|for|while|until|case|time|source|function|declare|let|shopt|pushd)(\s|$)/.test(
    command,
  );
}
