import type { ExpectedText } from "../model/assignment.ts";
import { messageOf } from "../support/errors.ts";
import type { Located } from "../yaml/located.ts";
import { type AssignmentFolder, innerPath } from "./assignment-folder.ts";
import type { WrittenExpectedText } from "./schema/texts.ts";

export function resolveText(
  written: Located<WrittenExpectedText>,
  folder: AssignmentFolder,
): ExpectedText {
  const { value } = written;
  if (typeof value === "string")
    return { kind: "equals", bytes: folder.bytesOf(written.as(value)) };
  const forms = Object.keys(value).filter((key) => key !== "raw" || !value.file);
  const { file, raw } = value;
  const [contains, regex] = [written.get("contains"), written.get("regex")];
  const [not, submitted] = [written.get("not"), written.get("submitted")];
  if (forms.length === 1) {
    if (file) return { kind: "equals", bytes: folder.bytesOf(written.as({ file, raw })) };
    if (contains) return { kind: "contains", bytes: notEmpty(folder.bytesOf(contains), contains) };
    if (regex) return { kind: "regex", pattern: patternOf(folder.bytesOf(regex), regex) };
    if (submitted) return { kind: "submitted", path: innerPath(submitted) };
    if (not) return { kind: "not", text: resolveText(not, folder) };
    for (const kind of ["anyOf", "allOf"] as const) {
      const items = written.get(kind)?.items();
      if (items) return { kind, options: items.map((each) => resolveText(each, folder)) };
    }
  }
  throw written.error(
    "expected text takes exactly one of file, contains, regex, anyOf, allOf, not and submitted",
    "If the braces are part of the text, put it in quotes.",
  );
}

function notEmpty(bytes: Buffer, written: Located<unknown>): Buffer {
  if (bytes.length > 0) return bytes;
  throw written.error("empty text matches every output", "Write what must appear.");
}

export function patternOf(bytes: Buffer, written: Located<unknown>): string {
  const text = notEmpty(bytes, written).toString();
  // Editors end a file with a newline, which its author does not mean as part of the pattern.
  const pattern = typeof written.value === "string" ? text : text.replace(/\n$/, "");
  try {
    new RegExp(pattern);
    return pattern;
  } catch (error) {
    throw written.error(messageOf(error), "Put a backslash before ( [ { * + ? to mean the sign.");
  }
}
