import { simpleCommandsOf } from "../../model/shell-script.ts";
import { linterCalls } from "./read-command.ts";
import type { LintTask } from "./task.ts";

export function warnings(task: LintTask): { message: string; hint: string }[] {
  const calls = linterCalls(simpleCommandsOf(task.run));
  const silenced = calls.find(
    ({ linter, args }) => linter.silencers.length > 0 && !args.includes("--disable-noqa"),
  );
  const lister = calls.find(
    ({ word, args }) =>
      (word === "black" && !args.includes("--diff")) || (/fmt$/.test(word) && args.includes("-l")),
  );
  return [
    task.forbidSilencing === undefined &&
      silenced && {
        message: `a student can silence ${silenced.word} with a comment, and earn all the points.`,
        hint: "Add `forbidSilencing: true` under `lint`, or `false` to allow that.",
      },
    task.each < 1 &&
      lister && {
        message: `${lister.word} only names the files, so a whole file of bad style is one finding.`,
        hint: "Make it print a diff, or remove `each`.",
      },
  ].flatMap((warning) => warning || []);
}
