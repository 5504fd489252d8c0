import { bytesAt } from "../../../model/files.ts";
import { MB } from "../../../model/limits.ts";
import { cleanText } from "../../../support/clean-text.ts";
import { Intake } from "../../intake.ts";
import type { Item } from "../sources/source.ts";

/** One of the LMS's own files, as UTF-8 with "\n" line ends. */
export function readText(item: Item, maxSize: number): Buffer {
  const intake = new Intake(item.path, { bytes: maxSize, files: 1 });
  item.addTo(intake, "text");
  return cleanText(bytesAt(intake.finish().files, "text") ?? Buffer.alloc(0));
}

/** The text of a file that only gives hints. It is empty where the file is large or damaged. */
export function smallTextOf(item: Item): Buffer {
  try {
    return readText(item, MB);
  } catch {
    // What is large is no source code, and what is damaged is reported when the work is read.
    return Buffer.alloc(0);
  }
}
