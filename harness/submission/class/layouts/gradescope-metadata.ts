import { isMap, isSeq, parseDocument } from "yaml";
import { MB } from "../../../model/limits.ts";
import { UsageError } from "../../../support/errors.ts";
import type { Item } from "../sources/source.ts";
import { readText } from "./read-text.ts";

export interface Submitter {
  name: string;
  sid: string;
  email: string;
}

interface Listing {
  key: string;
  submitters: Submitter[];
  time: number | undefined;
}

const maxSize = 256 * MB;

/** Who handed in each submission, and when. */
export function readMetadata(item: Item): Listing[] {
  const listings = excerptsOf(readText(item, maxSize)).flatMap(({ line, text }) => {
    // Every value stays text, so that an id keeps its zeros.
    const { contents, errors } = parseDocument(text, { schema: "failsafe", prettyErrors: false });
    if (errors[0]) throw unreadable(item, errors[0].message, line);
    return isMap(contents)
      ? contents.items.map(({ key, value }) => listingOf(String(key), value))
      : [];
  });
  if (listings.length === 0) throw unreadable(item, "it lists no submissions");
  return listings;
}

/**
 * Each submission's lines, without its results and history. Those are nearly all of the file, and
 * would take minutes and gigabytes to parse for a large class.
 */
function excerptsOf(bytes: Buffer): { line: number; text: string }[] {
  const excerpts: { line: number; text: string }[] = [];
  let keyIndent: string | undefined;
  let isKept = true;
  for (let start = 0, line = 1; start < bytes.length; line++) {
    const end = bytes.indexOf("\n", start) + 1 || bytes.length;
    const text = bytes.toString("utf8", start, end);
    start = end;
    if (/^["']?submission_\d/.test(text)) {
      excerpts.push({ line, text: "" });
      keyIndent = undefined;
      isKept = true;
    }
    const [, indent, key] = /^( +)["']?:?(\w+)["']?:/.exec(text) ?? [];
    keyIndent ??= indent;
    if (key && indent === keyIndent) isKept = key === "submitters" || key === "created_at";
    const current = excerpts.at(-1);
    if (current && isKept) current.text += text;
  }
  return excerpts;
}

function listingOf(key: string, node: unknown): Listing {
  const people = fieldOf(node, "submitters");
  const submitters = (isSeq(people) ? people.items : [])
    .map((person) => ({
      name: textOf(person, "name"),
      sid: textOf(person, "sid"),
      email: textOf(person, "email"),
    }))
    .filter(({ name, sid, email }) => name || sid || email);
  return { key, submitters, time: Date.parse(textOf(node, "created_at")) || undefined };
}

function fieldOf(node: unknown, name: string): unknown {
  return isMap(node) ? (node.get(`:${name}`) ?? node.get(name)) : undefined;
}

function textOf(node: unknown, name: string): string {
  const value = fieldOf(node, name);
  return typeof value === "string" && value !== "~" && value !== "null" ? value.trim() : "";
}

function unreadable({ path }: Item, cause: string, line?: number): UsageError {
  return new UsageError(`Gradescope's list of submissions cannot be read: ${cause}`, {
    place: { file: path, line },
    hint: "Export the submissions again.",
  });
}
