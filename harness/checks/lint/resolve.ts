import { innerPath } from "../../assignment/assignment-folder.ts";
import { resolveCommand } from "../../assignment/command.ts";
import type { WrittenSettings } from "../../assignment/schema/settings.ts";
import type { Settings } from "../../assignment/settings.ts";
import type { Command } from "../../model/assignment.ts";
import { defaultBuildLimits, limitsWith } from "../../model/limits.ts";
import { simpleCommandsOf } from "../../model/shell-script.ts";
import type { Located } from "../../yaml/located.ts";
import { clangFormat } from "./linters.ts";
import { linterCalls } from "./read-command.ts";
import type { WrittenLint } from "./schema.ts";
import type { LintTask } from "./task.ts";

export function resolveLint(
  item: Located<WrittenLint & Pick<WrittenSettings, "limits">>,
  settings: Settings,
): LintTask {
  const written = item.required("lint");
  const { each = 1, forbidSilencing } = written.value;
  const run = resolveCommand(written.required("run"));
  refuseMisfits(run, written.required("run"));
  // Inherited `limits` are for the student's program, and too tight for a linter.
  const ownLimits = Object.entries(settings.limits).filter(
    ([name]) => name in (item.value.limits ?? {}),
  );
  const limits = { ...settings.program.buildLimits, ...Object.fromEntries(ownLimits) };
  return {
    kind: "lint",
    run,
    each,
    checked: written.get("files")?.items().map(innerPath),
    forbidSilencing,
    limits: limitsWith(defaultBuildLimits, limits),
    env: settings.env,
    given: settings.files,
  };
}

function refuseMisfits(run: Command, written: Located<unknown>): void {
  const commands = simpleCommandsOf(run);
  if (commands.some(({ program }) => program === "cd")) {
    throw written.error(
      "a linter must run in the submission's top folder",
      "Remove `cd`, and give the linter the folder's name.",
    );
  }
  // In a longer script, another command may read what the linter writes.
  const [call] = commands.length === 1 ? linterCalls(commands) : [];
  if (!call) return;
  const { linter, word, args } = call;
  const { checkOption } = linter;
  if (checkOption && !args.some((arg) => checkOption.pattern.test(arg))) {
    throw written.error(
      `${word} would format the code, and report nothing`,
      `Add the option ${checkOption.example}.`,
    );
  }
  const hiding = args.find((arg) => /^(-o|--fix|--output-file(=.*)?)$/.test(arg));
  if (hiding || commands[0]?.writes.length) {
    throw written.error(
      `with ${hiding ?? "a redirection"}, ${word} would not print its findings`,
      "Remove it.",
    );
  }
  if (linter === clangFormat && args.every((arg) => arg.startsWith("-")))
    throw written.error(`${word} is given no file`, "Add the names, or a glob such as *.c.");
}
