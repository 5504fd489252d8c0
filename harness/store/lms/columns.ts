import { isDeepStrictEqual } from "node:util";
import type { Database } from "../database.ts";
import type { LmsContext } from "./members.ts";

/** A column of an LMS's gradebook, which LTI calls a line item. */
export interface Column extends LmsContext {
  id: number;
  /** `keyOfLmsCourse` of the course through which it was last seen. */
  lmsCourse: string;
  url: string;
  label: string;
  /** The key of the assignment that its link named at the last launch. */
  named?: string;
  /** In lower case, and perhaps empty. It is absent until the LMS has listed the column. */
  resourceId?: string;
  isGone: boolean;
  /** Raising it has every grade sent again. */
  round: number;
}

/** Staff can edit a link's claim, which leaves the column's `resourceId` as it was. */
export function assignmentKeyOf({ named, resourceId = "" }: Column): string {
  return named ?? resourceId;
}

/** Only the server writes them, so it may keep them in memory. A change makes a new object. */
export class Columns {
  private kept: Map<number, Column> | undefined;

  constructor(private readonly database: Database) {}

  /** The oldest first. */
  all(): Column[] {
    return [...this.byId().values()];
  }

  get(id: number): Column | undefined {
    return this.byId().get(id);
  }

  /** A column without an id is new. */
  save(columns: readonly (Omit<Column, "id"> & { id?: number })[]): void {
    const kept = this.byId();
    // Through JSON, which drops what is `undefined`.
    const changed = columns
      .map(({ id, ...content }) => ({ id, content: JSON.stringify(content) }))
      .filter(({ id = 0, content }) => !isDeepStrictEqual(kept.get(id), columnOf(id, content)));
    if (changed.length === 0) return;
    const sql =
      "INSERT INTO lms_columns (id, content) VALUES (?, ?) ON CONFLICT DO UPDATE SET content = excluded.content";
    const saved = this.database.durably(() =>
      changed.map(({ id, content }) => {
        const inserted = this.database.run(sql, id ?? null, content);
        return columnOf(id ?? inserted, content);
      }),
    );
    for (const column of saved) kept.set(column.id, column);
  }

  private byId(): Map<number, Column> {
    this.kept ??= new Map(
      this.database
        .all<{ id: number; content: string }>("SELECT id, content FROM lms_columns ORDER BY id")
        .map(({ id, content }) => [id, columnOf(id, content)]),
    );
    return this.kept;
  }
}

function columnOf(id: number, content: string): Column {
  return { id, ...JSON.parse(content) };
}
