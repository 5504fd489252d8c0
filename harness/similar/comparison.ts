import type { Student } from "../model/class.ts";
import { groupsOf } from "../support/collections.ts";
import { digestOf } from "../support/digest.ts";
import { firstFew, listOf, withCommas } from "../support/text.ts";
import { type Analysis, analyse, givenFingerprints } from "./analyse.ts";
import { FingerprintIndex } from "./fingerprint-index.ts";
import { type Ranking, rankPairs } from "./rank-pairs.ts";
import type { Sources } from "./source-files.ts";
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

/** Compares a class. `given` is the code that everyone had, and earlier years come last in `entries`. */
export async function compareClass(
  entries: AsyncIterable<Entry> | Iterable<Entry>,
  given: Sources,
): Promise<Outcome> {
  const starter = await givenFingerprints(given);
  const works: Work[] = [];
  const teams = new Map<string, Work>();
  const wrongAnswers = new WrongAnswerTally();
  for await (const { author, team, sources, wrongAnswers: answers } of entries) {
    const key = team === undefined ? undefined : digestOf([author.year, team, sources.files]);
    const partners = key === undefined ? undefined : teams.get(key);
    if (partners) {
      partners.authors.push(author);
      continue;
    }
    const work: Work = { authors: [author], ...(await analyse(sources)) };
    if (key !== undefined) teams.set(key, work);
    if (answers) wrongAnswers.add(works.length, answers);
    works.push(work);
  }
  const index = new FingerprintIndex(
    works.map(({ prints }) => prints.hash),
    starter.hashes,
  );
  works.forEach(({ files, notices }, at) => {
    if (files.length === 0 && notices.length === 0)
      notices.push("There is no source in a language that can be compared.");
    if (files.length > 0 && index.sizeOf(at) === 0)
      notices.push("All of the code was given, or much of the class has it too.");
  });
  const ranking = rankPairs(index, works.filter(isCurrent).length, works.length);
  const notices = starter.notices.map((notice) => `Given code: ${notice}`);
  return { ...ranking, works, index, wrongAnswers, notices };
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
