import type { DialogueTask } from "./resolve.ts";

export function dialogueWarnings({
  expect,
  compare,
  ignoresPrompts,
}: DialogueTask): { message: string; hint: string }[] {
  const { turns = [], last } = expect?.dialogue ?? {};
  const beforeWaits = last === "waits" ? turns : turns.slice(0, -1);
  const unfinished = beforeWaits
    .flatMap(({ text }) => (text?.kind === "equals" ? text.bytes.toString() : []))
    .find((text) => text !== "" && !text.endsWith("\n"));
  if (!ignoresPrompts || compare.mode !== "exact" || !unfinished) return [];
  const line = JSON.stringify(unfinished.slice(unfinished.lastIndexOf("\n") + 1).slice(0, 60));
  return [
    {
      message: `a turn expects the unfinished line ${line}, which \`prompts: ignore\` leaves out: no program can pass`,
      hint: "If it is a prompt, remove it. Otherwise end it with \\n.",
    },
  ];
}
