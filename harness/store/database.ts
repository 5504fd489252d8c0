import { realpathSync } from "node:fs";
import Sqlite from "libsql";
import { getOrMake } from "../support/collections.ts";
import { GraderError, messageOf, UsageError } from "../support/errors.ts";
import { LogSync } from "./log-sync.ts";
import { migrations } from "./migrations.ts";

type Parameter = string | number | Buffer | null;

/**
 * Only the server, of which there is one, moves the log into the database: SQLite before 3.51.3 can
 * lose commits when two processes do. SQLite itself does it for the last process that closes.
 */
export type DatabaseUser = "server" | "command";

/** One SQLite file, brought up to the current format. */
export class Database {
  private readonly connection: Sqlite.Database;
  private readonly logSync: LogSync;
  private readonly statements = new Map<string, Sqlite.Statement>();

  constructor(
    private readonly file: string,
    private readonly user: DatabaseUser,
  ) {
    try {
      this.connection = new Sqlite(file);
      // `casegrade token` writes while the server runs.
      this.connection.exec(
        "PRAGMA busy_timeout = 10000; PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON",
      );
      if (user !== "server") this.connection.exec("PRAGMA wal_autocheckpoint = 0");
    } catch (error) {
      throw new GraderError(`cannot open ${file}: ${messageOf(error)}`);
    }
    try {
      this.logSync = new LogSync(`${realpathSync(file)}-wal`);
      this.durably(() => this.migrate());
    } catch (error) {
      this.connection.close();
      throw error;
    }
  }

  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.prepared(sql).all(parameters) as Row[];
  }

  one<Row>(sql: string, ...parameters: Parameter[]): Row | undefined {
    return this.all<Row>(sql, ...parameters)[0];
  }

  /** The values of a query's only column. */
  column<Value>(sql: string, ...parameters: Parameter[]): Value[] {
    return this.all<Record<string, Value>>(sql, ...parameters).flatMap(Object.values);
  }

  /** A query's one value, which is a blob. */
  bytes(sql: string, ...parameters: Parameter[]): Buffer | undefined {
    const [blob] = this.column<ArrayBuffer>(sql, ...parameters);
    return blob && Buffer.from(blob);
  }

  /** Gives the id of the row that it inserted, if it did. */
  run(sql: string, ...parameters: Parameter[]): number {
    return Number(this.prepared(sql).run(parameters).lastInsertRowid);
  }

  /**
   * One transaction that is on the disk when this returns. Other writes survive a crash of the
   * server too, but may be lost to a power cut, so they hold only what can be found out again.
   */
  durably<T>(change: () => T): T {
    this.connection.exec("PRAGMA synchronous = FULL");
    try {
      return this.atomically(change);
    } finally {
      this.connection.exec("PRAGMA synchronous = NORMAL");
    }
  }

  atomically<T>(change: () => T): T {
    this.connection.exec("BEGIN IMMEDIATE");
    try {
      const result = change();
      this.connection.exec("COMMIT");
      return result;
    } finally {
      if (this.connection.inTransaction) this.connection.exec("ROLLBACK");
    }
  }

  /** Makes all writes so far durable, without holding up other requests while the disk works. */
  flush(): Promise<void> {
    return this.logSync.request();
  }

  close(): void {
    if (this.user === "server") this.connection.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    this.connection.close();
  }

  private migrate(): void {
    const [format = 0] = this.column<number>("PRAGMA user_version");
    if (format > migrations.length) {
      throw new UsageError(
        `this database has format ${format}, and this casegrade reads up to ${migrations.length}`,
        {
          place: { file: this.file },
          hint: "Upgrade casegrade.",
        },
      );
    }
    for (const migration of migrations.slice(format)) this.connection.exec(migration);
    if (format < migrations.length)
      this.connection.exec(`PRAGMA user_version = ${migrations.length}`);
  }

  private prepared(sql: string): Sqlite.Statement {
    return getOrMake(this.statements, sql, () => this.connection.prepare(sql));
  }
}
