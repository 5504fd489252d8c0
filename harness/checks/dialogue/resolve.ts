import type { AssignmentFolder } from "../../assignment/assignment-folder.ts";
import { resolveCRun } from "../../assignment/c-settings.ts";
import { resolveText } from "../../assignment/expected-text.ts";
import { relativeTimeOf } from "../../assignment/limits.ts";
import { resolveRun } from "../../assignment/run.ts";
import type { Settings } from "../../assignment/settings.ts";
import type { ComparedRun, Expectation } from "../../model/assignment.ts";
import { isByReference } from "../../model/checkers.ts";
import {
  checksAnything,
  expectedIn,
  impossibleTurn,
  lineOf,
  type Turn,
  typedIn,
} from "../../model/dialogue.ts";
import type { Reply } from "../../model/execution.ts";
import type { Located } from "../../yaml/located.ts";
import { requireJson } from "../run/resolve-expectation.ts";
import { resolveEnding } from "./resolve-ending.ts";
import type { WrittenDialogue, WrittenTurn } from "./schema.ts";

export interface DialogueTask extends ComparedRun {
  kind: "dialogue";
}

const newline = Buffer.from("\n");

export function resolveDialogue(
  written: Located<WrittenDialogue>,
  settings: Settings,
): DialogueTask {
  const { compare, repeat, ignoresPrompts } = settings;
  const run = resolveRun(written.as({ args: written.value.args }), settings);
  const items = written.required("dialogue").items();
  const turns = items.map((item) => resolveTurn(item, settings));
  const impossible = impossibleTurn(turns);
  if (impossible) throw (items[impossible.at] ?? written).error(impossible.cause, impossible.hint);
  const expect = expectationOf(written, turns, settings, run);
  const c = resolveCRun(settings.program.c, written.as({ expect }));
  return {
    kind: "dialogue",
    ...run,
    input: { ...run.input, dialogue: { typed: typedIn(turns) } },
    expect,
    compare,
    repeat,
    c,
    ignoresPrompts,
    relativeTime: c.fault ? undefined : relativeTimeOf(settings),
  };
}

function expectationOf(
  written: Located<WrittenDialogue>,
  turns: readonly Turn[],
  settings: Settings,
  { program }: Pick<ComparedRun, "program">,
): Expectation | undefined {
  const { compare, hasReference } = settings;
  const own = written.get("expect");
  const whole = written.get("allOutput");
  if (whole && turns.some(({ text, next }) => text ?? next === "waits")) {
    const hint = "Remove it, or the turns' `expect` and `then: waits`.";
    throw whole.error("`allOutput` stands for all the turns", hint);
  }
  if (!own && !whole && !checksAnything(turns)) {
    if (hasReference || (compare.mode === "checker" && !isByReference(compare))) return undefined;
    const hint = "Add `expect` or `then` to a turn, or a `reference:` to the assignment.";
    throw written.error("this dialogue has nothing to check", hint);
  }
  const dialogue = { ...expectedIn(turns), whole: whole && resolveText(whole, settings.folder) };
  const exit = own?.get("exit");
  if (exit && dialogue.last === "waits") {
    const hint = "Remove `exit`, or the last turn's `then: waits`.";
    throw exit.error("a program that still waits has no exit code", hint);
  }
  const hint = "Write the text under the `expect` of a turn.";
  return { ...resolveEnding(own, settings, program, hint), dialogue };
}

function resolveTurn(written: Located<WrittenTurn>, { folder, compare }: Settings): Turn {
  const [send, expect] = [written.get("send"), written.get("expect")];
  const text = expect && resolveText(expect, folder);
  // A turn that must print nothing needs no JSON for that.
  if (expect && text && compare.mode === "json" && expect.value !== "") requireJson(text, expect);
  return { send: send && resolveReply(send, folder), text, next: written.value.then };
}

function resolveReply(
  written: Located<NonNullable<WrittenTurn["send"]>>,
  folder: AssignmentFolder,
): Reply {
  const { value } = written;
  if (typeof value === "string") return Buffer.concat([folder.bytesOf(written.as(value)), newline]);
  const { eof, file, raw } = value;
  if (eof && Object.keys(value).length === 1) return "eof";
  if (file && eof === undefined)
    return Buffer.concat([lineOf(folder.bytesOf(written.as({ file, raw }))), newline]);
  throw written.error(
    "`send` takes a line, { eof: true } or { file: path }",
    "If the braces are part of the line, put it in quotes.",
  );
}
