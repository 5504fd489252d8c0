// The building blocks of our YAML schemas. Every scalar arrives as the text that was typed, so each
// form converts it itself. `meta` says how an editor's own YAML parser will see the same value.
// A form's error message is the hint that its user gets.
import * as z from "zod";
import { GB, KB, MB } from "../model/limits.ts";
import { knownNamesHint } from "../support/nearest.ts";
import { inOurWords } from "./other-words.ts";

const anyScalar = { type: ["string", "number", "boolean", "null"] };
const quoteIt = "Write text here, in quotes if it starts with [ or {, or holds a colon.";

export const text = z.string({ error: quoteIt }).meta(anyScalar);

/** Text that goes to the operating system, which ends a string at NUL. */
export const word = text
  .refine((value) => !value.includes("\0"), "A NUL byte can only be passed in stdin or a file.")
  .meta(anyScalar);

export const name = word.refine((value) => value.trim() !== "", "Write a name.").meta(anyScalar);

export const identifier = z
  .string({ error: quoteIt })
  .regex(/^[A-Za-z_][\w:]*$/, "Write the name alone, without brackets or types.");

export const boolean = scalar("Write true or false.", { type: "boolean" }, (value) =>
  /^(true|false)$/i.test(value) ? value.toLowerCase() === "true" : undefined,
);

export const amount = scalar(
  "Write a number that is 0 or more, such as 2.5.",
  { type: "number", minimum: 0 },
  (value) => (/^(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?$/i.test(value) ? Number(value) : undefined),
);

export const signedAmount = scalar(
  "Write a number, such as 2 or -0.5.",
  { type: "number" },
  (value) => (/^[-+]?(\d+\.?\d*|\.\d+)$/.test(value) ? Number(value) : undefined),
);

export const format = scalar(
  "This casegrade reads format 1. For a later one, upgrade it.",
  { type: "integer", const: 1 },
  (value) => (value === "1" ? 1 : undefined),
);

export const duration = quantity("Write a time above zero with its unit: 500ms or 2s.", {
  ms: 1,
  s: 1000,
});

export const size = quantity("Write a size above zero with its unit: 64KB, 256MB or 1GB.", {
  KB,
  MB,
  GB,
});

export function integer(minimum: number, maximum: number): z.ZodType<number, string> {
  const hint = `Write a whole number from ${minimum} to ${maximum}.`;
  return scalar(hint, { type: "integer", minimum, maximum }, (value) => {
    const number = /^-?\d+$/.test(value) ? Number(value) : Number.NaN;
    return number >= minimum && number <= maximum ? number : undefined;
  });
}

export function choice<const Choice extends string>(...choices: Choice[]): z.ZodType<Choice> {
  return z.enum(choices, {
    error: ({ input }) => knownNamesHint(String(input), choices, "choices"),
  });
}

export function mapping<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  const keys = Object.keys(shape);
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? knownNamesHint(inOurWords(issue.keys[0] ?? "", keys), keys, "keys here")
        : `Write \`key: value\` pairs. The keys here are: ${keys.join(", ")}.`,
  });
}

export function dictionary<Value extends z.ZodType>(value: Value): z.ZodRecord<z.ZodString, Value> {
  return z.record(z.string(), value, { error: "Write `name: value` pairs." });
}

export function list<Item extends z.ZodType>(item: Item): z.ZodArray<Item> {
  return z.array(item, { error: "Write a list: [a, b], or a line for each item with a dash." });
}

export function filledList<Item extends z.ZodType>(item: Item): z.ZodArray<Item> {
  return list(item).min(1, "Write at least one item.");
}

/** Forms of different shapes: at most one text, one list and one mapping. */
export function either<const Forms extends readonly z.ZodType[]>(
  hint: string,
  ...forms: Forms
): z.ZodUnion<Forms> {
  return z.union(forms, { error: hint });
}

export function oneOrMore<Item extends z.ZodType>(
  item: Item,
): z.ZodUnion<readonly [Item, z.ZodArray<Item>]> {
  return either("Write one item, or a list of them.", item, filledList(item));
}

/** An optional key, with the description that editors show for it. */
export function key<Form extends z.ZodType>(form: Form, description: string): z.ZodOptional<Form> {
  return form.optional().describe(description);
}

export function scalar<T>(
  hint: string,
  asEditorsSeeIt: Record<string, unknown>,
  convert: (text: string) => T | undefined,
): z.ZodType<T, string> {
  return z
    .string({ error: hint })
    .meta(asEditorsSeeIt)
    .transform((value, context) => {
      const converted = convert(value);
      if (converted !== undefined) return converted;
      context.addIssue({ code: "custom", input: value, message: hint });
      return z.NEVER;
    });
}

function quantity(hint: string, units: Record<string, number>): z.ZodType<number, string> {
  const form = `^(\\d+(?:\\.\\d+)?) ?(${Object.keys(units).join("|")})$`;
  return scalar(hint, { pattern: form }, (value) => {
    const [, digits, unit = ""] = new RegExp(form).exec(value) ?? [];
    const result = Math.round(Number(digits) * (units[unit] ?? 0));
    return result > 0 && Number.isSafeInteger(result) ? result : undefined;
  });
}
