import { groupsOf } from "../support/collections.ts";
import { firstFew, listOf, withCommas } from "../support/text.ts";

export const shortenedIdHint = "Export the file again, and open the ids as text.";

/** Whether a spreadsheet has taken an id for a number, and written it as 1.23E+08. */
export function isShortenedId(id: string): boolean {
  return /^\d([.,]\d+E\+?|E\+)\d+$/i.test(id);
}

/** What looks like a mistake in a list of students' ids. */
export function idNotices(ids: readonly string[]): string[] {
  const distinct = [...new Set(ids)];
  const shortened = distinct.filter(isShortenedId);
  const alike = groupsOf(distinct, (id) => id.normalize().toLowerCase()).filter(
    ({ length }) => length > 1,
  );
  return [
    ...(shortened.length > 0
      ? [`A spreadsheet seems to have shortened ids: ${quoted(shortened)}. ${shortenedIdHint}`]
      : []),
    ...alike.map(
      (same) =>
        `The ids ${quoted(same)} differ only in letter case, and count as different people.`,
    ),
  ];
}

function quoted(ids: readonly string[]): string {
  const all = ids.map((id) => JSON.stringify(id));
  return listOf(firstFew(all, 5, (rest) => `${withCommas(rest)} more`));
}
