import type { DataFiles } from "../../assignment/write/data-files.ts";
import { textValue } from "../../assignment/write/task-keys.ts";
import { type Dialogue, type ExpectedDialogue, expectedIn, lineOf } from "../../model/dialogue.ts";
import type { Reply } from "../../model/execution.ts";
import type { Mapping, Written } from "../../yaml/document-yaml.ts";

/** The turns as YAML. `hasExpect`: the case has an `expect`, which need not speak of the turns. */
export function turnsValue(
  { typed }: Dialogue,
  given: ExpectedDialogue | undefined,
  hasExpect: boolean,
  data: DataFiles,
): Mapping[] {
  const { turns, last } = given ?? expectedIn(typed.map((send) => ({ send })));
  // Without any `expect` or `then`, it would be held to a reference.
  const needsThen = last !== "exits" || (hasExpect && turns.every(({ text }) => !text));
  const written = turns.map(({ text }, at) => {
    const reply = typed[at - 1];
    return {
      send: reply && replyValue(reply, data),
      expect: text && textValue(text, data),
      // biome-ignore lint/suspicious/noThenProperty: a YAML key, whose value is never a function.
      then: needsThen && at === turns.length - 1 ? (last ?? "any") : undefined,
    };
  });
  return turns.length > 1 && !turns[0]?.text ? written.slice(1) : written;
}

// A file holds the line's newline, and a text in the YAML does not.
function replyValue(reply: Reply, data: DataFiles): Written {
  if (reply === "eof") return { eof: true };
  const written = data.text(reply);
  return typeof written === "string" ? lineOf(reply).toString() : written;
}
