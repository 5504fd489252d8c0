// A list of students to search, filter, sort and page through. All of that is in the address.
import { html } from "hono/html";
import type { Person, Team } from "../../model/course.ts";
import type { Markup } from "../../report/html/page.ts";
import { getOrMake } from "../../support/collections.ts";
import { harmlessLine } from "../../support/harmless.ts";
import { withCommas } from "../../support/text.ts";
import { type Query, withQuery } from "./paths.ts";

interface Row {
  person: Person;
  team?: Team;
}

export interface ListRules<T> {
  filters: Record<string, [label: string, test: (row: T) => boolean]>;
  /** Beside "name". Rows without a value come last, in either direction. */
  sorts: Record<string, (row: T) => number | null | undefined>;
}

export interface Listing<T> {
  /** Those of this page. */
  rows: T[];
  finder: Markup;
  pager: Markup;
  heading(label: string, sort: string, classes?: string): Markup;
}

const pageSize = 50;
const collator = new Intl.Collator("en", { numeric: true });
const searchTexts = new WeakMap<Person | Team, string>();

/** A value that means nothing, as from an old bookmark, is ignored. */
export function listingOf<T extends Row>(
  all: readonly T[],
  rules: ListRules<T>,
  path: string,
  { q = "", show = "", sort = "", page = "" }: Partial<Record<string, string>>,
): Listing<T> {
  const words = folded(q).split(/\s+/).filter(Boolean);
  const [, passes] = (Object.hasOwn(rules.filters, show) && rules.filters[show]) || [];
  const found = sorted(
    all.filter((row) => (passes?.(row) ?? true) && words.every((word) => mentions(row, word))),
    rules,
    sort,
  );
  const last = Math.max(1, Math.ceil(found.length / pageSize));
  const at = Math.min(last, Math.max(1, Number.parseInt(page, 10) || 1));
  const start = (at - 1) * pageSize;
  const rows = found.slice(start, start + pageSize);
  const address = (changes: Query): string =>
    `${withQuery(path, { q, show, sort, ...changes })}#students`;
  const filters = Object.entries(rules.filters).map(([key, [label]]): [string, string] => [
    key,
    label,
  ]);
  return {
    rows,
    finder: html`<form class="actions finder" action="${path}#students" role="search">
<input type="search" name="q" value="${q}" placeholder="Search" aria-label="Search the students">
<select name="show" aria-label="Show">${options([["", "Everyone"], ...filters], show)}</select>
${sort && html`<input type="hidden" name="sort" value="${sort}">`}<button>Show</button></form>`,
    pager: html`<div class="actions pager"><span class="muted">${rows.length > 0 ? `${withCommas(start + 1)} to ${withCommas(start + rows.length)} of ${withCommas(found.length)}` : "No student matches."}</span>
<span>${at > 1 && html`<a class="button" rel="prev" href="${address({ page: at - 1 })}">Previous</a>`}
${at < last && html`<a class="button" rel="next" href="${address({ page: at + 1 })}">Next</a>`}</span></div>`,
    heading(label, key, classes = "") {
      const direction = { [key]: "ascending", [`-${key}`]: "descending" };
      const order = Object.hasOwn(direction, sort) && html` aria-sort="${direction[sort]}"`;
      return html`<th scope="col" class="${classes}"${order}><a href="${address({ sort: sort === key ? `-${key}` : key })}">${label}</a></th>`;
    },
  };
}

export function options(all: readonly [value: string, label: string][], chosen = ""): Markup[] {
  return all.map(
    ([value, label]) =>
      html`<option value="${value}"${value === chosen && " selected"}>${harmlessLine(label)}</option>`,
  );
}

function sorted<T extends Row>(rows: T[], { sorts }: ListRules<T>, sort: string): T[] {
  const [key, sign] = sort.startsWith("-") ? [sort.slice(1), -1] : [sort, 1];
  if (key === "name")
    return rows.sort((a, b) => sign * collator.compare(a.person.name, b.person.name));
  const amountOf = Object.hasOwn(sorts, key) && sorts[key];
  if (!amountOf) return rows;
  const rankOf = (row: T): number => sign * (amountOf(row) ?? sign * Number.MAX_VALUE);
  return rows
    .map((row) => ({ row, rank: rankOf(row) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ row }) => row);
}

function mentions({ person, team }: Row, word: string): boolean {
  return (
    getOrMake(searchTexts, person, () => folded(`${person.name} ${person.id}`)).includes(word) ||
    (team !== undefined && getOrMake(searchTexts, team, () => folded(team.name)).includes(word))
  );
}

/** "jose" finds "José". */
function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}
