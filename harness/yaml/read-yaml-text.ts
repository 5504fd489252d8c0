import { isUtf8 } from "node:buffer";
import { readInputFile } from "../host/read-input-file.ts";
import { MB } from "../model/limits.ts";
import { cleanText } from "../support/clean-text.ts";
import { UsageError } from "../support/errors.ts";

export const maxYamlSize = 10 * MB;

/** The text of a YAML file, however an editor saved it. */
export function readYamlText(file: string): string {
  const bytes = cleanText(readInputFile(file, { maxSize: maxYamlSize }));
  if (isUtf8(bytes) && !bytes.includes(0)) return bytes.toString().replaceAll("\r", "\n");
  const lines = bytes.toString().split("\n");
  const line = lines.findIndex((text) => /[\0\uFFFD]/.test(text));
  const column = (lines[line] ?? "").search(/[\0\uFFFD]/);
  throw new UsageError("this is not UTF-8 text", {
    place: { file, line: line + 1, column: column + 1 },
    hint: "Save the file as UTF-8. Other bytes can come from a file, with { file: path }.",
  });
}
