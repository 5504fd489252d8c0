import { typedText } from "../../../assignment/assignment-folder.ts";
import { withoutRepeats } from "../../../compare/values.ts";
import { listTags, type Value } from "../../../model/call.ts";
import { Located } from "../../../yaml/located.ts";

/** A value as the core schema of YAML 1.2 types it. What readers would disagree on is refused. */
export function resolveValue(written: Located<unknown>): Value {
  const { value, origin } = written;
  if (Array.isArray(value)) return resolveList(written);
  if (origin.tag) {
    const hint = `Write ${origin.tag} [1, 2]. If this is text, put it in quotes.`;
    throw written.error(`${origin.tag} goes before a list`, hint);
  }
  if (typeof value !== "string") return resolveMap(written.as(value as Record<string, unknown>));
  return origin.plain ? resolvePlain(written.as(value)) : { type: "string", value };
}

function resolveList(written: Located<unknown>): Value {
  const items = written.items().map(resolveValue);
  const tag = listTags.find((each) => `!${each}` === written.origin.tag);
  if (tag === "set" && withoutRepeats(items).length < items.length)
    throw written.error("this set has an item twice", "Keep one of the two.");
  return { type: "list", items, ...(tag && { tag }) };
}

function resolveMap(written: Located<Record<string, unknown>>): Value {
  const pairs = written.entries().map(([text, item]) => {
    const { line, column, plain } = item.origin.key ?? item.origin;
    const key = new Located(text, { line, column, plain: plain || undefined }, written.file);
    return { key, item };
  });
  // An object puts keys that look like numbers first. The student's code gets them as written.
  pairs.sort(
    ({ key: { origin: a } }, { key: { origin: b } }) => a.line - b.line || a.column - b.column,
  );
  return {
    type: "map",
    entries: pairs.map(({ key, item }) => [resolveValue(key), resolveValue(item)]),
  };
}

const ambiguous: [pattern: RegExp, instead: string][] = [
  [/^[-+]?0\d+(\.\d*)?$/, "Write the number without leading zeros (octal is 0o10)"],
  [/^[-+]?(\d+(_\d+)+(\.\d+)?|0b[01]+)$|^[-+]0[xo][\da-f]+$/i, "Write the number in plain digits"],
  [/^(nil|None|undefined)$/, "Write null, whatever the language"],
  [/^(NaN|[-+]?Infinity)$/, "Write .nan, .inf or -.inf"],
  [/^:\w+$/, "A call has no symbols: write the name without the colon"],
];

function resolvePlain(written: Located<string>): Value {
  const text = written.value;
  if (text === "")
    throw written.error("there is no value here", 'Write null, or "" for empty text.');
  const [, instead] = ambiguous.find(([pattern]) => pattern.test(text)) ?? [];
  if (instead) {
    throw written.error(`${text} can be read in two ways`, `${instead}, or put text in quotes.`);
  }
  if (/^(~|null|Null|NULL)$/.test(text)) return { type: "null" };
  if (/^(true|True|TRUE)$/.test(text)) return { type: "boolean", value: true };
  if (/^(false|False|FALSE)$/.test(text)) return { type: "boolean", value: false };
  if (/^([-+]?\d+|0o[0-7]+|0x[\da-fA-F]+)$/.test(text)) {
    return { type: "integer", digits: String(BigInt(text)) };
  }
  if (/^\.(nan|NaN|NAN)$/.test(text)) return { type: "float", digits: "NaN" };
  if (/^[-+]?(\.(inf|Inf|INF)|(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?)$/.test(text)) {
    const number = Number(text.replace(/\.inf/i, "Infinity"));
    return { type: "float", digits: Object.is(number, -0) ? "-0" : String(number) };
  }
  return { type: "string", value: typedText(written) };
}
