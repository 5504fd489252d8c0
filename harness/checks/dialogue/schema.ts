import type * as z from "zod";
import { expectedText, fileKeys, inputKeys } from "../../assignment/schema/texts.ts";
import { boolean, choice, either, filledList, key, mapping, text } from "../../yaml/forms.ts";
import { runKeys } from "../run/schema.ts";

const send = either(
  "Write the line, in quotes if it starts with [ or {, or else { eof: true } or { file: path }.",
  text,
  mapping({
    eof: key(boolean, "Ends the input, as Ctrl-D does."),
    file: key(fileKeys.file, "A file that holds the line, relative to this YAML file."),
    raw: fileKeys.raw,
  }),
);

const turn = mapping({
  send: key(send, "Typed, with a newline, once the program waits for input."),
  expect: key(expectedText, "All that the terminal shows until the program waits again or ends."),
  // biome-ignore lint/suspicious/noThenProperty: a YAML key, whose value is never a function.
  then: key(
    choice("waits", "exits", "any"),
    "What the program does next. Default: exits after the last turn, waits after the others.",
  ),
});

export const dialogueKeys = {
  args: inputKeys.args,
  expect: runKeys.expect,
  allOutput: key(
    expectedText,
    "In a dialogue: all that the terminal shows. The program need not read every line.",
  ),
  dialogue: filledList(turn).describe("Turns of typing and reading, on a terminal."),
};

export type WrittenDialogue = z.output<z.ZodObject<typeof dialogueKeys>>;
export type WrittenTurn = z.output<typeof turn>;
