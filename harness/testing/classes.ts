import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { openClass } from "../submission/class/open-class.ts";
import { tarOf, zipOf } from "./archives.ts";
import { folderWith } from "./folders.ts";

export const zipWith = (files) => zipOf(Object.entries(files));

/** Each way in which a class can come, as a function from its files to its path. */
export const containers = {
  folder: async (files) => folderWith(files),
  zip: async (files) => join(folderWith({ "a.zip": await zipWith(files) }), "a.zip"),
  tgz: async (files) =>
    join(folderWith({ "a.tgz": gzipSync(tarOf(Object.entries(files))) }), "a.tgz"),
};

/** Reads a whole class at once. `work` holds each student's files as text, or their error. */
export async function readClass(path, expected = ["sum.c"], skip = []) {
  const { layout, entries, strays, notices, close } = await openClass(path, { expected, skip });
  const results = await Promise.allSettled(entries.map((entry) => entry.read()));
  await close();
  const byId = (pick) =>
    Object.fromEntries(entries.map(({ student }, at) => [student.id, pick(results[at])]));
  return {
    layout,
    notices,
    students: entries.map(({ student }) => student),
    strays: strays.map(({ path }) => path).sort(),
    told: byId(({ value }) => value?.notices),
    work: byId(({ value, reason }) =>
      value
        ? Object.fromEntries([...value.files].map(([name, { bytes }]) => [name, `${bytes}`]))
        : `${reason.name}: ${reason.message}`,
    ),
  };
}
