import type { Student } from "../../model/class.ts";
import type { Row } from "../../sheet/read-sheet.ts";
import { getOrMake } from "../../support/collections.ts";

/** One way to tell that a row is a student's: they share a key. */
export interface Keys {
  ofStudent(student: Student): string[];
  ofRow(row: Row): string[];
  /** Whether several rows with one key are the same person, listed again. */
  areOnePerson?(rows: readonly Row[]): boolean;
  /** Whether a shared key counts. */
  accepts?(student: Student, row: Row): boolean;
}

export interface Pairing {
  pairs: Map<Row, Student>;
  /** Students who share a key with rows, none of which is surely theirs. */
  doubts: Map<Student, Row[]>;
}

/** Pairs rows with students where neither side has another match. */
export function pair(students: readonly Student[], rows: readonly Row[], keys: Keys): Pairing {
  const rowsByKey = new Map<string, Row[]>();
  for (const row of rows) {
    for (const key of keys.ofRow(row).filter(Boolean)) {
      getOrMake(rowsByKey, key, () => []).push(row);
    }
  }
  const claims = new Map<Row, number>();
  const candidates = students.map((student) => {
    const sharing = new Set(keys.ofStudent(student).flatMap((key) => rowsByKey.get(key) ?? []));
    const own = [...sharing].filter((row) => keys.accepts?.(student, row) ?? true);
    for (const row of own) claims.set(row, (claims.get(row) ?? 0) + 1);
    return { student, own };
  });
  const pairing: Pairing = { pairs: new Map(), doubts: new Map() };
  for (const { student, own } of candidates) {
    const isSure =
      own.every((row) => claims.get(row) === 1) && (own.length < 2 || keys.areOnePerson?.(own));
    if (isSure) for (const row of own) pairing.pairs.set(row, student);
    else pairing.doubts.set(student, own);
  }
  return pairing;
}

/** Adds what `keys` can pair of those who are left. A doubt stays a doubt. */
export function pairRest(
  known: Pairing,
  students: readonly Student[],
  rows: readonly Row[],
  keys: Keys,
): Pairing {
  const paired = new Set(known.pairs.values());
  const doubted = new Set([...known.doubts.values()].flat());
  const more = pair(
    students.filter((student) => !paired.has(student) && !known.doubts.has(student)),
    rows.filter((row) => !known.pairs.has(row) && !doubted.has(row)),
    keys,
  );
  return {
    pairs: new Map([...known.pairs, ...more.pairs]),
    doubts: new Map([...known.doubts, ...more.doubts]),
  };
}
