import { posix } from "node:path";
import { groupsOf } from "../../../model/collections.ts";
import { showName } from "../../entry-path.ts";
import type { Expected } from "../../names.ts";
import type { Item, Stray } from "../sources/source.ts";
import {
  type Attempt,
  type Part,
  readNames,
  type Sorting,
  studentOf,
  typedBesideFiles,
  typedEntry,
  type Work,
} from "./layout.ts";

interface Fields {
  name: string;
  late: boolean;
  id: string;
  /** A typed entry has none. */
  attachment: string | undefined;
  file: string;
}

type Upload = Fields & { item: Item };

const date = /^(20\d\d_\d\d?_|\d\d?_\d\d?_20\d\d(?!\d))/;
const copyMark = /-(\d{1,3}|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})(?=(\.[^.]*)?$)/i;

/** `<name>[_LATE]_<user id>_<attachment id>_<file>`, all in one folder. */
export function canvas(items: readonly Item[], expected: Expected): Sorting | undefined {
  const found = readNames("Canvas", items, ({ type, name }) =>
    type === "file" ? fieldsOf(name, expected) : undefined,
  );
  if (!found) return undefined;
  const students = groupsOf(found.named, ({ id }) => id);
  if (!areCanvasIds(students)) return undefined;
  const { strays } = found;
  const attempts = students.map((uploads): Attempt => {
    const [{ id, name, item }] = uploads;
    const student = studentOf(id, name, { late: uploads.some(({ late }) => late) });
    return { student, label: item.path, work: workOf(uploads, expected, strays) };
  });
  return { layout: "Canvas", attempts, strays };
}

function fieldsOf(whole: string, expected: Expected): Fields | undefined {
  // Both the student's name and the file's can hold numbers, so there may be several readings.
  const readings = [...whole.matchAll(/(?<=.)_(?=(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$)/gs)]
    .map(({ index, 1: id = "", 2: attachment, 3: file, 4: typed = "" }) => {
      const start = whole.slice(0, index);
      const name = start.replace(/^LATE_|_(LATE|late)$/, "");
      return { name, late: name !== start, id, attachment, file: file ?? typed };
    })
    .filter(({ id, attachment, file }) => !date.test(`${id}_${attachment}_${file}`));
  if (readings.length < 2) return readings[0];
  return (
    readings.find(({ file }) => isNamed(file, expected) || isNamed(unmarked(file), expected)) ??
    readings.find(({ id }) => id.length > 2) ??
    readings[0]
  );
}

// A year or an exercise's number, unlike an id, is the same for everyone.
function areCanvasIds(students: readonly (readonly Upload[])[]): boolean {
  const hasOneName = (uploads: readonly Upload[]): boolean =>
    new Set(uploads.map(({ name }) => name.normalize())).size === 1;
  const attachments = new Set(students.flat().map(({ attachment }) => attachment));
  const [first = ""] = attachments;
  const isShared = students.length > 1 && attachments.size === 1 && /^(\d\d?|20\d\d)$/.test(first);
  return students.every(hasOneName) && !isShared;
}

function workOf(all: readonly Upload[], expected: Expected, strays: Stray[]): Work {
  const uploads = all
    .filter(({ attachment }) => attachment !== undefined)
    .sort((a, b) => Number(a.attachment) - Number(b.attachment));
  if (uploads.length === 0) return typedEntry;
  for (const { item, attachment } of all) {
    if (attachment === undefined) strays.push({ path: item.path, reason: typedBesideFiles });
  }
  const files = uploads.map(({ file }) => file);
  const parts = new Map<string, Part>();
  const notices: string[] = [];
  for (const { item, file } of uploads) {
    const at = restoredName(file, files, expected);
    const earlier = parts.get(at)?.item;
    if (earlier) {
      strays.push({ path: earlier.path, reason: `${item.name} was uploaded later` });
      notices.push(
        `${showName(at)} was uploaded more than once. The later upload counts: ${showName(item.name)}.`,
      );
      parts.delete(at);
    }
    parts.set(at, { item, at });
  }
  return { kind: "files", parts: [...parts.values()], oldestFirst: true, notices };
}

/** Canvas turns "sum.c" into "sum-1.c" once it has seen that name. */
function restoredName(file: string, files: readonly string[], expected: Expected): string {
  const bare = unmarked(file);
  if (bare === file || isNamed(file, expected)) return file;
  if (isNamed(bare, expected)) return bare;
  // Under "*.c", "part-1.c" and "part-2.c" are two files, and not two copies of one.
  const isSeries =
    !files.includes(bare) && files.some((other) => other !== file && unmarked(other) === bare);
  return expected.matches(bare) && !isSeries ? bare : file;
}

function unmarked(file: string): string {
  return file.replace(copyMark, "");
}

function isNamed(file: string, expected: Expected): boolean {
  return expected.names.some((name) => posix.basename(name) === file.normalize());
}
