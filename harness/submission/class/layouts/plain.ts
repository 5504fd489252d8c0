import { isArchiveName } from "../../archives/archive-kind.ts";
import { type Expected, extensionOf, isAboutClass, isDocument, stemOf } from "../../names.ts";
import type { Item, Stray } from "../sources/source.ts";
import { type Attempt, type Sorting, studentOf } from "./layout.ts";

/** One folder, archive or file for each student, who goes by its name. */
export function plain(items: readonly Item[], expected: Expected): Sorting {
  const packed = items.filter(isPacked).length;
  const loose = items.filter(({ name }) => expected.extensions.has(extensionOf(name))).length;
  // Where most hand in one file, a file in the wrong language is still somebody's work.
  const takesAnyProgram =
    expected.extensions.size === 0 ? packed <= items.length / 2 : loose > packed;
  const attempts: Attempt[] = [];
  const strays: Stray[] = [];
  for (const item of items) {
    const reason = whyNoStudent(item, expected, takesAnyProgram);
    if (reason) {
      strays.push({ path: item.path, reason });
      continue;
    }
    const [id, at] = item.type === "folder" ? [item.name, ""] : [stemOf(item.name), item.name];
    const label = item.type === "folder" ? `${item.path}/` : item.path;
    attempts.push({
      student: studentOf(id, id),
      label,
      work: { kind: "files", parts: [{ item, at }] },
    });
  }
  return { layout: "plain", attempts, strays };
}

export function isPacked({ type, name }: Item): boolean {
  return type === "folder" || isArchiveName(name);
}

function whyNoStudent(
  item: Item,
  expected: Expected,
  takesAnyProgram: boolean,
): string | undefined {
  const { type, name } = item;
  if (type === "link") return "it is a link, and links are not followed";
  if (type === "special") return "it is not a regular file";
  if (name.startsWith(".")) return "it is hidden";
  if (isPacked(item)) return undefined;
  if (expected.names.includes(name.normalize())) return "its name does not say whose it is";
  if (isAboutClass(name)) return "it is about the class, and no student's work";
  const isWork =
    expected.extensions.has(extensionOf(name)) || (takesAnyProgram && !isDocument(name));
  return isWork
    ? undefined
    : "it is no folder, no archive and no file of a kind that the assignment expects";
}
