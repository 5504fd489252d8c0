// Checks of the plainest values that a reference hands over.
import { knownNamesHint } from "../../../support/nearest.ts";
import { packBytes } from "../../wire.ts";
import { Mistake } from "./mistake.ts";
import { isPlainObject, showValue } from "./values.ts";

export function checkText(text: unknown, name: string): string {
  if (typeof text === "string" || text instanceof Uint8Array) return packBytes(Buffer.from(text));
  throw wrong(text, name, "a string or a Uint8Array");
}

export function checkList(list: unknown, name: string): unknown[] {
  if (Array.isArray(list)) return Array.from(list);
  throw wrong(list, name, "an array");
}

export function fieldsOf(
  item: unknown,
  keys: readonly string[],
  name: string,
): Record<string, unknown> {
  if (!isPlainObject(item)) throw wrong(item, name, `an object { ${keys.join(", ")} }`);
  const stray = Object.keys(item).find((key) => !keys.includes(key));
  if (stray === undefined) return item;
  throw new Mistake(
    `gave ${name} with the unknown key "${stray}"`,
    knownNamesHint(stray, keys, "keys"),
  );
}

export function wrong(item: unknown, name: string, needed: string): Mistake {
  const shown = item === undefined ? "nothing" : showValue(item);
  return new Mistake(`gave ${shown} for ${name}, which must be ${needed}`);
}
