import { groupsOf } from "../../../model/collections.ts";
import { MB } from "../../../model/limits.ts";
import type { Item } from "../sources/source.ts";
import { type Attempt, readNames, type Sorting, studentOf, typedEntry } from "./layout.ts";
import { readText } from "./read-text.ts";

const pattern = /^(.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$/s;

/** `<assignment>_<user name>_attempt_<time>_<file>`, and a receipt with the same start and `.txt`. */
export function blackboard(items: readonly Item[]): Sorting | undefined {
  const found = readNames("Blackboard", items, (item) => {
    const [, start, time = "", file] = pattern.exec(item.name) ?? [];
    return start && item.type === "file" ? { start: start.normalize(), time, file } : undefined;
  });
  if (!found) return undefined;
  const owners = groupsOf(found.named, ({ start }) => start).map((files) => {
    const [{ start }] = files;
    const receipt = files.find(({ file }) => file === undefined);
    return { start, files, person: receipt && personIn(receipt.item, start) };
  });
  // Either name can hold underscores. A receipt tells where they meet; failing that, the class does.
  const known = owners.find(({ person }) => person);
  const assignment = known?.person
    ? known.start.slice(0, -known.person.id.length)
    : sharedStartOf(owners.map(({ start }) => start));
  const attempts = owners.flatMap(({ start, files, person }) => {
    const isOwn = start.startsWith(assignment);
    const id = person?.id ?? (isOwn ? start.slice(assignment.length) : start);
    const student = studentOf(id, person?.name ?? id);
    return groupsOf(files, ({ time }) => time).map((group): Attempt => {
      const parts = group.flatMap(({ item, file }) => (file ? [{ item, at: file }] : []));
      return {
        student,
        label: `${start}_attempt_${group[0].time}`,
        // An attempt at another assignment is not a later attempt at this one.
        time: isOwn ? Number(group[0].time.replaceAll("-", "")) : undefined,
        work: parts.length > 0 ? { kind: "files", parts } : typedEntry,
      };
    });
  });
  return { layout: "Blackboard", attempts, strays: found.strays };
}

/** A receipt begins "Name: Jane Doe (jdoe)", with the first word in the course's language. */
function personIn(receipt: Item, start: string): { id: string; name: string } | undefined {
  try {
    const text = readText(receipt, MB).toString("utf8", 0, 1000).normalize();
    const [, name = "", id] = /^[^:\n]+: *(.*?) *\(([^()\n]+)\) *$/m.exec(text) ?? [];
    return id && start.endsWith(`_${id}`) ? { id, name } : undefined;
  } catch {
    // The files' names say enough to grade the work.
    return undefined;
  }
}

function sharedStartOf(starts: readonly string[]): string {
  const [first = ""] = starts;
  const prefixes = [...first.matchAll(/_(?=.)/g)].map(({ index }) => first.slice(0, index + 1));
  return prefixes.findLast((prefix) => starts.every((start) => start.startsWith(prefix))) ?? "";
}
