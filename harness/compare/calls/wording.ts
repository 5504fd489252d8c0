import { type CallStep, keepingTags, type Value } from "../../model/call.ts";
import type { Notation, RaisedError } from "../../model/call-report.ts";

/** What a message calls a step: "get_row", "Making a Board". */
export function stepTitle({ kind, name }: CallStep): string {
  return kind === "new" ? `Making ${withArticle(name)}` : name;
}

/** A value that fits inside a sentence. */
export function brief(value: Value, notation: Notation): string {
  const text = notation
    .literal(value)
    .slice(0, 2000)
    .replace(/\s*\n\s*/g, " ");
  return text.length > 60 ? `${text.slice(0, 57)}…` : text;
}

export function kindOf(value: Value, notation: Notation): string {
  if (value.type === "null") return notation.literal(value);
  if (value.type === "list") return notation.kinds[value.tag ?? "list"] ?? notation.kinds.list;
  return value.type === "other" ? withArticle(value.typeName) : notation.kinds[value.type];
}

/** An expected value, without the tags of types that the language lacks. */
export function inLanguage(value: Value, { kinds }: Notation): Value {
  return keepingTags(value, (tag) => tag in kinds);
}

/** "TypeError: no grid" */
export function errorText({ classes: [name = ""], message }: RaisedError): string {
  const [line = ""] = message.slice(0, 500).split("\n");
  const said = line.length > 160 ? `${line.slice(0, 160)}…` : line;
  if (!name) return said;
  return said && said !== name ? `${name.slice(0, 100)}: ${said}` : name.slice(0, 100);
}

function withArticle(noun: string): string {
  return `${/^[aeio]/i.test(noun) ? "an" : "a"} ${noun.slice(0, 100)}`;
}
