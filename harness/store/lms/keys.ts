import { generateKeyPair, type JsonWebKey, randomUUID } from "node:crypto";
import { promisify } from "node:util";
import type { Database } from "../database.ts";
import { closeToOthers } from "../private-files.ts";

export interface SigningKey {
  id: string;
  /** PKCS #8, as PEM. */
  privateKey: string;
}

interface KeyPair extends SigningKey {
  publicKey: JsonWebKey;
}

/** An LMS may still hold a message that the old key signed, and it fetches key sets rarely. */
export const oldKeyDays = 7;
const oldKeyMs = oldKeyDays * 24 * 60 * 60 * 1000;

/** The keys with which the server signs for an LMS. Nothing is kept in memory, as a command may rotate them. */
export class ToolKeys {
  private making: Promise<KeyPair> | undefined;

  constructor(private readonly database: Database) {}

  /** A copy from a backup has whatever modes the copying gave it. */
  keepPrivate(): void {
    if (this.stored()) closeToOthers(this.database.file);
  }

  /** It is made on first use. */
  async current(): Promise<SigningKey> {
    const stored = this.stored();
    if (stored) return stored;
    this.making ??= newKeyPair();
    const made = await this.making;
    this.making = undefined;
    return this.database.durably(() => this.stored() ?? this.insert(made));
  }

  /** The old private key is deleted at once. */
  async rotate(now: number): Promise<SigningKey> {
    const made = await newKeyPair();
    return this.database.durably(() => {
      this.database.run("DELETE FROM lms_keys WHERE retired <= ?", now - oldKeyMs);
      this.database.run(
        "UPDATE lms_keys SET private_key = NULL, retired = ? WHERE retired IS NULL",
        now,
      );
      return this.insert(made);
    });
  }

  /** For a key that has leaked. */
  withdrawOld(): void {
    this.database.durably(() =>
      this.database.run("DELETE FROM lms_keys WHERE retired IS NOT NULL"),
    );
  }

  /** The public keys, with the current one first. */
  async published(now: number): Promise<JsonWebKey[]> {
    await this.current();
    const sql =
      "SELECT public_key FROM lms_keys WHERE retired IS NULL OR retired > ? ORDER BY rowid DESC";
    return this.database.column<string>(sql, now - oldKeyMs).map((text) => JSON.parse(text));
  }

  private stored(): SigningKey | undefined {
    return this.database.one<SigningKey>(
      "SELECT id, private_key AS privateKey FROM lms_keys WHERE retired IS NULL",
    );
  }

  private insert({ id, privateKey, publicKey }: KeyPair): SigningKey {
    closeToOthers(this.database.file);
    this.database.run(
      "INSERT INTO lms_keys (id, private_key, public_key) VALUES (?, ?, ?)",
      ...[id, privateKey, JSON.stringify(publicKey)],
    );
    return { id, privateKey };
  }
}

async function newKeyPair(): Promise<KeyPair> {
  const id = randomUUID();
  const pair = await promisify(generateKeyPair)("rsa", { modulusLength: 2048 });
  return {
    id,
    privateKey: pair.privateKey.export({ type: "pkcs8", format: "pem" }).toString(),
    publicKey: { ...pair.publicKey.export({ format: "jwk" }), kid: id, alg: "RS256", use: "sig" },
  };
}
