import * as z from "zod";
import {
  boolean,
  either,
  filledList,
  key,
  list,
  mapping,
  name,
  text,
  word,
} from "../../yaml/forms.ts";

export const fileKeys = {
  file: name.describe("A file that holds the text, relative to this YAML file."),
  raw: key(boolean, "Keep the bytes as they are. Otherwise a BOM and CRLF line ends are removed."),
};

const textHint = "Write text, in quotes if it starts with [ or {, or else { file: path }.";

export const inputText = either(textHint, text, mapping(fileKeys));
export const inputWord = either(textHint, word, mapping(fileKeys));

/** What a case gives to a program that it runs. */
export const inputKeys = {
  args: key(list(inputWord), "Arguments, passed as written. No shell reads them."),
  stdin: key(inputText, "Standard input. Default: empty."),
};

export type WrittenInput = z.output<z.ZodObject<typeof inputKeys>>;
export type WrittenText = z.output<typeof inputText>;

export type WrittenExpectedText =
  | string
  | {
      file?: string;
      raw?: boolean;
      contains?: WrittenText;
      regex?: WrittenText;
      anyOf?: WrittenExpectedText[];
      allOf?: WrittenExpectedText[];
      not?: WrittenExpectedText;
      submitted?: string;
    };

export const expectedText: z.ZodType<WrittenExpectedText> = either(
  "Write text, in quotes if it starts with [ or {, or one of { file: … }, { contains: … }, { regex: … }, { anyOf: […] }, { allOf: […] } and { not: … }.",
  text,
  mapping({
    file: key(name, "A file that holds the expected text, relative to this YAML file."),
    raw: fileKeys.raw,
    contains: key(inputText, "Text that must appear somewhere."),
    regex: key(
      inputText,
      "A JavaScript regular expression that must match somewhere. Anchor it with ^ and $.",
    ),
    anyOf: key(
      filledList(z.lazy(() => expectedText)),
      "Several expected texts, of which one must match.",
    ),
    allOf: key(
      filledList(z.lazy(() => expectedText)),
      "Several expected texts, which must all match.",
    ),
    not: key(
      z.lazy(() => expectedText),
      "An expected text that must not match.",
    ),
    submitted: key(name, "A file of the submission that holds the expected text."),
  }),
).meta({ id: "expectedText" });
