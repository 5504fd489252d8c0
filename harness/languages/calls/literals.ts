import type { ListTag, Value } from "../../model/call.ts";

export interface Spelling {
  null: string;
  true: string;
  false: string;
  NaN: string;
  Infinity: string;
  integer?(digits: string): string;
  /** What must be escaped in a string, beside quotes, backslashes and invisible characters. */
  special?: RegExp;
  codePoint(hex: string): string;
  map(entries: [key: string, value: string][], keys: Value[]): string;
  tagged?: Partial<Record<ListTag, (items: string[], values: Value[]) => string>>;
}

/** Source code for values. The student reads it, and the runner gets its arguments from it. */
export function literalsIn(spelling: Spelling): (value: Value) => string {
  const literal = (value: Value): string => {
    switch (value.type) {
      case "null":
        return value.isUndefined ? "undefined" : spelling.null;
      case "boolean":
        return value.value ? spelling.true : spelling.false;
      case "integer":
        return spelling.integer?.(value.digits) ?? value.digits;
      case "float":
        return floatLiteral(Number(value.digits), spelling);
      case "string":
        return stringLiteral(value.value, spelling);
      case "list": {
        const items = value.items.map(literal);
        return (
          (value.tag && spelling.tagged?.[value.tag]?.(items, value.items)) ??
          `[${items.join(", ")}]`
        );
      }
      case "map":
        return spelling.map(
          value.entries.map(([key, item]) => [literal(key), literal(item)]),
          value.entries.map(([key]) => key),
        );
      case "other":
        return value.shown;
    }
  };
  return literal;
}

function floatLiteral(number: number, spelling: Spelling): string {
  if (Number.isNaN(number)) return spelling.NaN;
  if (number < 0 || Object.is(number, -0)) return `-${floatLiteral(-number, spelling)}`;
  return number === Infinity ? spelling.Infinity : String(number).replace(/^\d+$/, "$&.0");
}

const escapes: Record<string, string> = {
  '"': '\\"',
  "\\": "\\\\",
  "\n": "\\n",
  "\r": "\\r",
  "\t": "\\t",
};

function stringLiteral(text: string, { special, codePoint }: Spelling): string {
  const escaped = text.replace(/["\\\p{C}\p{Zl}\p{Zp}]/gu, (character) => {
    const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
    return escapes[character] ?? (hex.length === 4 ? `\\u${hex}` : codePoint(hex));
  });
  return `"${special ? escaped.replace(special, "\\$&") : escaped}"`;
}

export function inBraces(entries: [string, string][], between: string): string {
  return `{${entries.map((entry) => entry.join(between)).join(", ")}}`;
}
