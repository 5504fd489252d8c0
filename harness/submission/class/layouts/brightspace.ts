import { groupsOf } from "../../../support/collections.ts";
import type { Item } from "../sources/source.ts";
import { type Attempt, readNames, type Sorting, studentOf } from "./layout.ts";

const pattern =
  /^(\d+)-(\d+) - (.+?) - ((?:(?! - ).)*\b20\d\d\b(?:(?! - ).)*\d\d(?:\s?[AP]M)?)(?: - (.+))?$/is;
const months = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

/** `<user id>-<folder id> - <name> - <time>`: a folder, or with ` - <file>` after it, a file. */
export function brightspace(items: readonly Item[]): Sorting | undefined {
  const work = items.filter(({ name }) => name !== "index.html");
  const found = readNames("Brightspace", work, (item) => {
    const [, first, second = "", name = "", time = "", file = ""] = pattern.exec(item.name) ?? [];
    const isWhole = first !== undefined && (item.type === "folder") === (file === "");
    return isWhole ? { first, second, name, time, file } : undefined;
  });
  if (!found) return undefined;
  const { named, strays } = found;
  // One number is the assignment's. The student's is the one that differs between students.
  const varies = (key: "first" | "second" | "name"): boolean =>
    new Set(named.map((each) => each[key])).size > 1;
  const idKey = !varies("first") && varies("name") && varies("second") ? "second" : "first";
  const attempts = groupsOf(named, ({ item, file }) =>
    item.path.slice(0, item.path.length - file.length),
  ).map((group): Attempt => {
    const [{ [idKey]: id, name, time, item }] = group;
    const parts = group.map((each) => ({ item: each.item, at: each.file }));
    return {
      student: studentOf(id, name),
      label: item.path,
      time: timeOf(time),
      work: { kind: "files", parts },
    };
  });
  return { layout: "Brightspace", attempts, strays };
}

/** "Oct 10, 2025 1022 AM" or "10 October 2025 2222". Months in other languages are not guessed. */
function timeOf(text: string): number | undefined {
  const [, date = "", year, hours, minutes, half] =
    /^(.*)\b(\d{4}),?\s(\d\d?)[_.:]?(\d\d)\s?([AP]M)?$/i.exec(text) ?? [];
  const month = months.indexOf(/[a-z]{3}/.exec(date.toLowerCase())?.[0] ?? "");
  const day = /\d+/.exec(date)?.[0];
  if (month === -1 || day === undefined) return undefined;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  return Date.UTC(Number(year), month, Number(day), hour, Number(minutes));
}
