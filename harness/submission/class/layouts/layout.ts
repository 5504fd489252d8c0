import type { Student } from "../../../model/class.ts";
import { type Expected, isDocument } from "../../names.ts";
import type { Item, Stray } from "../sources/source.ts";

/** Sorts the top of a download by student, unless the download is not of this layout. */
export type Layout = (
  items: readonly Item[],
  expected: Expected,
) => Sorting | undefined | Promise<Sorting | undefined>;

export interface Sorting {
  layout: string;
  attempts: Attempt[];
  strays: Stray[];
  notices?: string[];
}

/** What a student handed in at one time. */
export interface Attempt {
  student: Student;
  /** Names it in messages. */
  label: string;
  /** Of several attempts the one with the highest counts. Without it, none can be chosen. */
  time?: number;
  /** See `ClassEntry`. */
  team?: string;
  work: Work;
}

export type Work =
  /** With `oldestFirst`, a later part replaces what an earlier one holds under the same name. */
  | { kind: "files"; parts: Part[]; oldestFirst?: boolean; notices?: string[] }
  | { kind: "unreadable"; cause: string; hint: string };

export interface Part {
  item: Item;
  /** A file's path in the submission. A folder's files go to the top, with "". */
  at: string;
}

export const typedEntry: Work = {
  kind: "unreadable",
  cause: "the student handed in no file, only text or a link in the LMS",
  hint: "Read it there, and grade it by hand.",
};

export const typedBesideFiles =
  "it is text or a link typed into the LMS, and the student's files count";

export function studentOf(id: string, name: string, rest: Partial<Student> = {}): Student {
  return { id: id.normalize(), name: name.normalize().trim(), aliases: [], late: false, ...rest };
}

/**
 * Reads each item's name in an LMS's way. The download is that LMS's if the names that fit are no
 * fewer than those that could be a plain class's students.
 */
export function readNames<Fields>(
  layout: string,
  items: readonly Item[],
  read: (item: Item) => Fields | undefined,
): { named: (Fields & { item: Item })[]; strays: Stray[] } | undefined {
  const named: (Fields & { item: Item })[] = [];
  const others: Item[] = [];
  for (const item of items) {
    const fields = read(item);
    if (fields) named.push({ ...fields, item });
    else others.push(item);
  }
  const unnamed = others.filter(({ type, name }) => type === "folder" || !isDocument(name));
  if (named.length === 0 || named.length < unnamed.length) return undefined;
  const reason = `its name is not one that ${layout} gives to a student's work`;
  return { named, strays: others.map(({ path }) => ({ path, reason })) };
}

export function itemsOf({ work }: Attempt): Item[] {
  return work.kind === "files" ? work.parts.map(({ item }) => item) : [];
}
