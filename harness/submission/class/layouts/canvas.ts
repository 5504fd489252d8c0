import { getOrMake, groupsOf } from "../../../support/collections.ts";
import { showName } from "../../entry-path.ts";
import type { Expected } from "../../names.ts";
import type { Item, Stray } from "../sources/source.ts";
import { isExpectedUpload, restoredName } from "./canvas-names.ts";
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
import { smallTextOf } from "./read-text.ts";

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
const anonymous = /^(LATE_)?anon_([A-Za-z\d]{5})_(?:(\d+)_(.+)|((?:text|link)\.html))$/s;

/** `<name>[_LATE]_<user id>_<attachment id>_<file>`, or `[LATE_]anon_<id>_…`, all in one folder. */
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
  const [, late, id, attachment, file, typed = ""] = anonymous.exec(whole) ?? [];
  if (id) return { name: "anon", late: late !== undefined, id, attachment, file: file ?? typed };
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
    readings.find(({ file }) => isExpectedUpload(file, expected)) ??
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
  const texts = new Map<Upload, string>();
  const parts = new Map<string, Part>();
  const notices: string[] = [];
  for (const { item, file } of uploads) {
    const otherText = (): string =>
      uploads
        .filter((other) => other.item !== item)
        .map((other) => getOrMake(texts, other, () => smallTextOf(other.item).toString()))
        .join("\n");
    const at = restoredName(file, files, expected, otherText);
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
