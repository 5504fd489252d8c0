import { realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import Sqlite from "libsql";
import { MB } from "../model/limits.ts";
import { getOrMake } from "../support/collections.ts";
import { GraderError, messageOf, UsageError } from "../support/errors.ts";
import { DiskSpace, ifRoom } from "./disk-space.ts";
import { LogSync } from "./log-sync.ts";
import { migrations } from "./migrations.ts";

type Parameter = string | number | Buffer | null;

/**
 * Only the server, of which there is one, moves the log into the database: SQLite before 3.51.3 can
 * lose commits when two processes do. SQLite itself does it for the last process that closes.
 */
export type DatabaseUser = "server" | "command";

const busyTimeout = "PRAGMA busy_timeout = 10000";
// Twice the size at which SQLite begins the log anew.
const largestUsualLog = 8 * MB;

/** One SQLite file. A write that does not fit on the disk throws `DiskFull`, and changes nothing. */
export class Database {
  readonly disk: DiskSpace;
  private readonly log: string;
  /** How much room the open transaction needs, if there is one. */
  private bytesInTransaction: number | undefined;
  private readonly connection: Sqlite.Database;
  private readonly logSync: LogSync;
  private readonly statements = new Map<string, Sqlite.Statement>();

  constructor(
    readonly file: string,
    private readonly user: DatabaseUser,
    { upgrades = true } = {},
  ) {
    this.disk = new DiskSpace(dirname(file), () => this.shrinkLog());
    try {
      this.connection = new Sqlite(file);
      // `casegrade token` writes while the server runs.
      this.connection.exec(`${busyTimeout}; PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON`);
      if (user !== "server") this.connection.exec("PRAGMA wal_autocheckpoint = 0");
    } catch (error) {
      throw new GraderError(`cannot open ${file}: ${messageOf(this.disk.explain(error))}`);
    }
    try {
      this.log = `${realpathSync(file)}-wal`;
      this.logSync = new LogSync(this.log);
      this.durably(() => this.migrate(upgrades));
    } catch (error) {
      this.disk.close();
      this.connection.close();
      throw error;
    }
  }

  /** How many of the migrations it has had. */
  get format(): number {
    return this.column<number>("PRAGMA user_version")[0] ?? 0;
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
    const bytes = parameters.reduce<number>((total, each) => total + sizeOf(each), 0);
    if (this.bytesInTransaction !== undefined) this.bytesInTransaction += bytes;
    try {
      return Number(this.prepared(sql).run(parameters).lastInsertRowid);
    } catch (error) {
      throw this.disk.explain(error, this.bytesInTransaction ?? bytes);
    }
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
    this.bytesInTransaction = 0;
    try {
      const result = change();
      this.connection.exec("COMMIT");
      return result;
    } catch (error) {
      throw this.disk.explain(error, this.bytesInTransaction);
    } finally {
      this.bytesInTransaction = undefined;
      if (this.connection.inTransaction) this.connection.exec("ROLLBACK");
    }
  }

  /** Makes all writes so far durable, without holding up other requests while the disk works. */
  flush(): Promise<void> {
    return this.logSync.request();
  }

  close(): void {
    // What does not fit into the database stays in the log, for the next start.
    ifRoom(() => this.checkpoint());
    this.disk.close();
    this.connection.close();
  }

  private checkpoint(): void {
    try {
      if (this.user === "server") this.connection.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    } catch (error) {
      throw this.disk.explain(error);
    }
  }

  // A large upload that failed leaves the log as large as the disk allowed. A log of the usual size
  // is left alone: small writes still fit into it.
  private shrinkLog(): void {
    if (statSync(this.log).size <= largestUsualLog) return;
    // It must not wait for a backup that is being made.
    this.connection.exec("PRAGMA busy_timeout = 0");
    try {
      ifRoom(() => this.checkpoint());
    } finally {
      this.connection.exec(busyTimeout);
    }
  }

  private migrate(upgrades: boolean): void {
    const { format } = this;
    if (format > migrations.length) {
      throw new UsageError(
        `this database has format ${format}, and this casegrade reads up to ${migrations.length}`,
        {
          place: { file: this.file },
          hint: "Upgrade casegrade.",
        },
      );
    }
    if (format > 0 && !upgrades) return;
    for (const migration of migrations.slice(format)) this.connection.exec(migration);
    if (format < migrations.length)
      this.connection.exec(`PRAGMA user_version = ${migrations.length}`);
  }

  private prepared(sql: string): Sqlite.Statement {
    return getOrMake(this.statements, sql, () => this.connection.prepare(sql));
  }
}

function sizeOf(parameter: Parameter): number {
  return parameter === null || typeof parameter === "number" ? 0 : parameter.length;
}
