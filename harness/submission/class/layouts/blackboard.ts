import { groupsOf } from "../../../support/collections.ts";
import type { Item } from "../sources/source.ts";
import { type Attempt, readNames, type Sorting, studentOf, typedEntry } from "./layout.ts";
import { smallTextOf } from "./read-text.ts";

const pattern = /^(.+?_.+?)_([^_\d]+)_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$/s;
const knownWords = /^(attempt|poging|versuch|tentativ[aeo]|intento)$/i;

/** `<assignment>_<user name>_attempt_<time>_<file>`, and a receipt with the same start and `.txt`. */
export function blackboard(items: readonly Item[]): Sorting | undefined {
  // "attempt" is in the course's language. Unlike a part of a name, it is the same for everyone.
  const words = new Set(items.flatMap(({ name }) => pattern.exec(name)?.[2]?.normalize() ?? []));
  const found = readNames("Blackboard", items, (item) => {
    const [, start, word = "", time = "", file] = pattern.exec(item.name) ?? [];
    const fits = start && item.type === "file" && (words.size === 1 || knownWords.test(word));
    return fits ? { start: start.normalize(), word, time, file } : undefined;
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
        label: `${start}_${group[0].word}_${group[0].time}`,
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
  // Without a receipt that can be read, the files' names say enough to grade the work.
  const text = smallTextOf(receipt).toString("utf8", 0, 1000).normalize();
  const [, name = "", id] = /^[^:：\n]+[:：] *(.*?) *\(([^()\n]+)\) *$/m.exec(text) ?? [];
  return id && start.endsWith(`_${id}`) ? { id, name } : undefined;
}

function sharedStartOf(starts: readonly string[]): string {
  const [first = ""] = starts;
  const prefixes = [...first.matchAll(/_(?=.)/g)].map(({ index }) => first.slice(0, index + 1));
  return prefixes.findLast((prefix) => starts.every((start) => start.startsWith(prefix))) ?? "";
}
