import type { Student } from "../model/class.ts";
import { groupsOf } from "../support/collections.ts";
import { digestOf } from "../support/digest.ts";
import { firstFew, listOf, withCommas } from "../support/text.ts";
import type { Analysis } from "./analyse.ts";
import { FingerprintIndex } from "./fingerprint-index.ts";
import { type Ranking, rankPairs } from "./rank-pairs.ts";
import type { Sources } from "./source-files.ts";
import type { Analyse } from "./threads/analysis-threads.ts";
import { type WrongAnswer, WrongAnswerTally } from "./wrong-answers.ts";

export interface Author extends Pick<Student, "id" | "name"> {
  /** For an earlier year's student, the name of that class. */
  year?: string;
}

/** One student's work. Plain data, so that it can go to another process. */
export interface Entry {
  author: Author;
  /** Students with the same team and the same sources are partners. */
  team?: string;
  sources: Sources;
  /** Absent: it has not been graded. */
  wrongAnswers?: WrongAnswer[];
}

/** What is compared: one student's submission, or that of several partners. */
export interface Work extends Analysis {
  authors: [Author, ...Author[]];
}

export interface Outcome extends Ranking {
  /** This year's come first. Pairs name them by their places here. */
  works: Work[];
  index: FingerprintIndex;
  wrongAnswers: WrongAnswerTally;
  notices: string[];
}

const mostUnderWay = 64;

/** Compares a class. `given` is the code that everyone had, and earlier years come last in `entries`. */
export async function compareClass(
  entries: AsyncIterable<Entry> | Iterable<Entry>,
  given: Sources,
  analyse: Analyse,
): Promise<Outcome> {
  const starter =
    given.files.length > 0
      ? await (await import("./analyse.ts")).givenFingerprints(given)
      : { hashes: new Set<number>(), notices: given.notices };
  const wrongAnswers = new WrongAnswerTally();
  const works = await worksOf(entries, analyse, wrongAnswers);
  const index = new FingerprintIndex(
    works.map(({ prints }) => prints.hash),
    starter.hashes,
  );
  works.forEach(({ files, notices }, at) => {
    if (files.length === 0 && notices.length === 0)
      notices.push("There is no source in a language that can be compared.");
    if (files.length > 0 && index.sizeOf(at) === 0)
      notices.push(
        "None of its code counts: there is only what was given or is common in the class.",
      );
  });
  const ranking = rankPairs(index, works.filter(isCurrent).length, works.length);
  const notices = starter.notices.map((notice) => `Given code: ${notice}`);
  return { ...ranking, works, index, wrongAnswers, notices };
}

async function worksOf(
  entries: AsyncIterable<Entry> | Iterable<Entry>,
  analyse: Analyse,
  tally: WrongAnswerTally,
): Promise<Work[]> {
  const works: Promise<Work>[] = [];
  const teams = new Map<string, Work["authors"]>();
  for await (const { author, team, sources, wrongAnswers } of entries) {
    const key = team === undefined ? undefined : digestOf([author.year, team, sources.files]);
    const partners = key === undefined ? undefined : teams.get(key);
    if (partners) {
      partners.push(author);
      continue;
    }
    const authors: Work["authors"] = [author];
    if (key !== undefined) teams.set(key, authors);
    if (wrongAnswers) tally.add(works.length, wrongAnswers);
    const work = analyse(sources).then((analysis) => ({ ...analysis, authors }));
    // A failure is thrown where the work is awaited, which may be later.
    work.catch(() => {});
    works.push(work);
    await works.at(-mostUnderWay);
  }
  return Promise.all(works);
}

export function isCurrent({ authors }: Work): boolean {
  return authors[0].year === undefined;
}

/** Unique across the years. */
export function idOf({ id, year }: Author): string {
  return year === undefined ? id : `${year}/${id}`;
}

/** "Jane Doe (jdoe)", or "Jane Doe (jdoe) + Max Power (mpower)". */
export function titleOf({ authors }: Work): string {
  return authors
    .map((each) =>
      each.name && each.name !== each.id ? `${each.name} (${idOf(each)})` : idOf(each),
    )
    .join(" + ");
}

/** What was left out of anyone's work. A notice that many have is told once. */
export function noticesOf({ works, notices }: Outcome, mostNames: number): string[] {
  const all = works.flatMap((work) => work.notices.map((notice) => ({ notice, work })));
  const told = groupsOf(all, ({ notice }) => notice).map((group) => {
    const titles = group.map(({ work }) => titleOf(work));
    const names = firstFew(titles, mostNames, (rest) => `${withCommas(rest)} more`);
    return `${listOf(names)}: ${group[0].notice}`;
  });
  return [...notices, ...told];
}
