import type { Student } from "../../model/class.ts";
import type { Row } from "../../sheet/read-sheet.ts";
import { UsageError } from "../../support/errors.ts";
import { NameCheck } from "./compare-names.ts";
import { folded, isIdHeading, isNameHeading, wordsOf } from "./headings.ts";
import { matchGroups } from "./match-groups.ts";
import { type Keys, type Pairing, pair, pairRest } from "./pair.ts";
import { canvasSuffix, type Table } from "./table.ts";

export interface Matching extends Pairing {
  /** Those who were found by nothing surer than their name. */
  byName: Student[];
  /** Those whose id is in a row with another name. `pairs` says whether they got that row. */
  misnamed: Map<Student, Row>;
  /** With group work: the heading of the column that names each row's group. */
  groupColumn?: string;
  /** What the columns of ids hold. */
  sheetIds: string[];
  /** How the sheet calls a row's student. */
  labelOf(row: Row): string;
}

/** Finds each student's row: by the column that holds most of their ids, or else by name. */
export function matchStudents(
  table: Table,
  students: readonly Student[],
  target: number,
  layout: string | undefined,
): Matching {
  const { header, rows, origin } = table;
  const columns = [...header.cells.keys()].filter(
    (column) => column !== target && !canvasSuffix.test(header.cells[column] ?? ""),
  );
  const headed = (test: (heading: string) => boolean): number[] =>
    columns.filter((column) => test(header.cells[column] ?? ""));
  const ids = [
    ...new Set([...(origin.kind === "other" ? [] : [origin.id]), ...headed(isIdHeading)]),
  ];
  const named = headed(isNameHeading);
  // Whatever their headings' language, Canvas starts with the name, and Moodle has it second.
  const names =
    named.length > 0
      ? named
      : { Canvas: [0], Moodle: isBlind(table) ? [] : [1], other: [] }[origin.kind];
  const identityOf = ({ cells }: Row): string =>
    [...ids, ...names].map((column) => cells[column]).join("\n");
  const areOnePerson = (same: readonly Row[]): boolean => new Set(same.map(identityOf)).size === 1;
  const check = new NameCheck(table, names, students, layout);
  const misnamed = new Map<Student, Row>();
  const acceptsIn =
    (column: number): Keys["accepts"] =>
    (student, row) => {
      const isAccepted = check.accepts(student, row, column);
      if (!isAccepted && ids.includes(column)) misnamed.set(student, row);
      return isAccepted;
    };
  const byColumn = (column: number): Candidate => {
    const rules = { areOnePerson, accepts: acceptsIn(column) };
    const exact = pair(students, rows, { ...exactKeys(table, column), ...rules });
    return { column, ...pairRest(exact, students, rows, { ...looseKeys(column), ...rules }) };
  };
  // A column of marks or of row numbers can hold a few ids by chance.
  const isConvincing = (found: Pairing): boolean =>
    reachOf(found) >= Math.min(students.length, rows.length) / 2;
  const others = columns.filter((column) => !ids.includes(column) && !names.includes(column));
  const best =
    bestOf(table, ids.map(byColumn)) ??
    bestOf(table, origin.kind === "other" ? others.map(byColumn).filter(isConvincing) : []);
  let byId: Pairing = best ?? { pairs: new Map(), doubts: new Map() };
  for (const column of ids) {
    // Two columns of numbers are two numberings, but a user name or an address means one person.
    const { ofStudent, ofRow } = looseKeys(column);
    byId = pairRest(byId, students, rows, {
      ofStudent,
      accepts: acceptsIn(column),
      ofRow: (row) => ofRow(row).filter((key) => /\D/.test(key)),
    });
  }
  const shared = {
    sheetIds: ids.flatMap((column) => rows.map(({ cells }) => cells[column] ?? "")),
    labelOf(row: Row): string {
      const [id, name] = [row.cells[best?.column ?? ids[0] ?? 0], check.nameIn(row)];
      return id && name && id !== name ? `${name} (${id})` : name || id || `line ${row.line}`;
    },
  };
  const [byGroup] = matchGroups(table, students, others).sort((a, b) => reachOf(b) - reachOf(a));
  if (byGroup && reachOf(byGroup) > (byGroup.column === best?.column ? 0 : reachOf(byId))) {
    const groupColumn = header.cells[byGroup.column];
    return { ...byGroup, ...shared, groupColumn, byName: [], misnamed: new Map() };
  }
  // Where ids work, a row with another id is another person, whatever their name.
  const isIdColumn = best && !names.includes(best.column);
  const open = isIdColumn ? rows.filter(({ cells }) => !cells[best.column]) : rows;
  const all = pairRest(byId, students, open, nameKeys(names));
  for (const [row, student] of all.pairs) {
    if (check.differs(student, row) && origin.kind !== "Moodle") misnamed.set(student, row);
    else misnamed.delete(student);
  }
  return {
    ...all,
    ...shared,
    misnamed,
    byName: [...all.pairs].filter(([row]) => !byId.pairs.has(row)).map(([, student]) => student),
  };
}

// With blind marking, Moodle's second column is the status, which many rows share.
function isBlind({ header, rows }: Table): boolean {
  const distinct = new Set(rows.map(({ cells }) => cells[1])).size;
  return (
    folded(header.cells[1] ?? "") === "status" || (rows.length > 5 && distinct <= rows.length / 2)
  );
}

type Candidate = Pairing & { column: number };

function bestOf({ file, header }: Table, candidates: readonly Candidate[]): Candidate | undefined {
  const [best, ...rest] = candidates
    .filter((each) => reachOf(each) > 0)
    .sort((a, b) => reachOf(b) - reachOf(a));
  if (!best) return undefined;
  const rowOf = new Map([...best.pairs].map(([row, student]) => [student, row]));
  const disagrees = ({ pairs }: Pairing): boolean =>
    [...pairs].some(([row, student]) => rowOf.has(student) && best.pairs.get(row) !== student);
  const conflicting = rest.find((other) => reachOf(other) === reachOf(best) && disagrees(other));
  if (!conflicting) return best;
  const both = `"${header.cells[best.column]}" and "${header.cells[conflicting.column]}"`;
  throw new UsageError(`the columns ${both} both hold the students' ids, in different rows`, {
    place: { file, line: header.line },
    hint: "Remove the column that does not name the students.",
  });
}

function reachOf({ pairs, doubts }: Pairing): number {
  return new Set(pairs.values()).size + doubts.size;
}

function exactKeys({ origin }: Table, column: number): Keys {
  const isParticipant = origin.kind === "Moodle" && origin.id === column;
  return {
    ofStudent: ({ id, aliases }) => [id, ...aliases].map((key) => key.normalize()),
    ofRow: ({ cells: { [column]: cell = "" } }) =>
      isParticipant ? [cell, cell.replace(/^\D+/, "")] : [cell],
  };
}

/** Without case, and without what spreadsheets do to ids: zeros dropped, "'" or "#" before, ".0" after. */
function looseKeys(column: number): Keys {
  const loose = (id: string): string => {
    const bare = id.normalize().trim().toLowerCase().replace(/^['#]/, "");
    return /^0*(\d+)([.,]00?)?$/.exec(bare)?.[1] ?? bare;
  };
  return {
    ofStudent: ({ id, aliases }) => [id, ...aliases].map(loose),
    ofRow: ({ cells: { [column]: cell = "" } }) => [cell, cell.replace(/@.*/, "")].map(loose),
  };
}

/** "Doe, Jane" is "Jane Doe", and Canvas's "doejane". */
function nameKeys(columns: readonly number[]): Keys {
  const keysOf = (name: string): string[] => [folded(name), wordsOf(name).sort().join(" ")];
  return {
    ofStudent: ({ name }) => keysOf(name),
    ofRow({ cells }) {
      const parts = columns.flatMap((column) => cells[column]?.split(",") ?? []);
      return [...keysOf(parts.join(" ")), folded(parts.reverse().join(""))];
    },
  };
}
