import { groupsOf } from "../../../support/collections.ts";
import type { Item } from "../sources/source.ts";
import {
  type Attempt,
  readNames,
  type Sorting,
  studentOf,
  typedBesideFiles,
  typedEntry,
} from "./layout.ts";

const pattern = /^(.*?)(?:_(\d+))?_assignsubmission_([a-z]+)(?:_(.*))?$/s;

/**
 * `<name>_<participant id>_assignsubmission_file`: a folder, with or without a last `_`, or the start
 * of each file's name. Group work has the group's name and id, and the default group has no id.
 */
export function moodle(items: readonly Item[]): Sorting | undefined {
  const found = readNames("Moodle", items, (item) => {
    const [, name = "", id = name, plugin, file = ""] = pattern.exec(item.name) ?? [];
    const isWhole = id !== "" && (item.type === "folder" || file !== "");
    return isWhole ? { name, id, isUpload: plugin === "file", file } : undefined;
  });
  if (!found) return undefined;
  const { strays } = found;
  // An older Moodle repeats a group's work for each member, under the name `<group>-<member>`.
  const isOfGroups = found.named.every(({ name }) => name.includes("-"));
  const attempts = groupsOf(found.named, ({ id }) => id).flatMap((own): Attempt[] => {
    const student = studentOf(own[0].id, own[0].name);
    const uploads = own.filter(({ isUpload }) => isUpload);
    if (uploads.length === 0) return [{ student, label: own[0].item.path, work: typedEntry }];
    for (const { item, isUpload } of own) {
      if (!isUpload) strays.push({ path: item.path, reason: typedBesideFiles });
    }
    // Flat files belong together. Two folders, or a folder and flat files, are two downloads.
    return groupsOf(uploads, ({ item, name, file }) => (file ? name : item.path)).map((group) => {
      const parts = group.map(({ item, file }) => ({
        item,
        at: file && item.type === "folder" ? `${file}/` : file,
      }));
      const team = isOfGroups ? student.name.replace(/-[^-]*$/, "") : undefined;
      return { student, team, label: group[0].item.path, work: { kind: "files", parts } };
    });
  });
  return { layout: "Moodle", attempts, strays };
}
