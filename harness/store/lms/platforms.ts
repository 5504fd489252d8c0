import type { Platform } from "../../model/course.ts";
import type { Database } from "../database.ts";

/** Canvas names no deployment when it registers, so its first launch has to. */
export type KnownPlatform = Omit<Platform, "deployment"> & { deployment?: string };

type Client = Pick<Platform, "issuer" | "clientId">;

/** The platforms that registered by a link. Those that were entered by hand are in course.yaml. */
export class RegisteredPlatforms {
  constructor(private readonly database: Database) {}

  all(): KnownPlatform[] {
    return this.database
      .all<Omit<Platform, "deployment"> & { deployment: string | null }>(
        `SELECT issuer, client_id AS clientId, deployment, auth_url AS authUrl, token_url AS tokenUrl,
           keys_url AS keysUrl FROM lms_platforms ORDER BY rowid`,
      )
      .map((row) => ({ ...row, deployment: row.deployment ?? undefined }));
  }

  add({ issuer, clientId, deployment, authUrl, tokenUrl, keysUrl }: KnownPlatform): void {
    this.write(
      "INSERT OR REPLACE INTO lms_platforms (issuer, client_id, deployment, auth_url, token_url, keys_url) VALUES (?, ?, ?, ?, ?, ?)",
      ...[issuer, clientId, deployment ?? null, authUrl, tokenUrl, keysUrl],
    );
  }

  /** Only for a platform that has none yet. */
  setDeployment({ issuer, clientId }: Client, deployment: string): void {
    this.write(
      "UPDATE lms_platforms SET deployment = ? WHERE issuer = ? AND client_id = ? AND deployment IS NULL",
      ...[deployment, issuer, clientId],
    );
  }

  remove({ issuer, clientId }: Client): void {
    this.write("DELETE FROM lms_platforms WHERE issuer = ? AND client_id = ?", issuer, clientId);
  }

  private write(sql: string, ...parameters: (string | null)[]): void {
    this.database.durably(() => this.database.run(sql, ...parameters));
  }
}
