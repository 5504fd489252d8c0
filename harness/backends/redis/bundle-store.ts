import type { Redis } from "ioredis";
import type { FileTree } from "../../model/files.ts";
import { messageOf } from "../../support/errors.ts";
import { type FileBundle, filesOf } from "./file-bundle.ts";
import { keys } from "./messages.ts";

// In pieces, so that heartbeats on the same connection get their turn.
const pieceBytes = 1024 * 1024;
const keptForSeconds = 15 * 60;

/** The bundle did not arrive whole. Its sender can fix that. */
export class BundleLost extends Error {}

/** Carries bundles through Redis, each as a hash of numbered pieces under its digest. */
export class BundleStore {
  private readonly sending = new Map<string, Promise<void>>();
  private readonly holders = new Map<string, number>();

  constructor(private readonly redis: Redis) {}

  /** Sends it only if Redis does not have it already. */
  send(bundle: FileBundle): Promise<void> {
    const { digest } = bundle;
    const sent =
      this.sending.get(digest) ?? this.upload(bundle).finally(() => this.sending.delete(digest));
    this.sending.set(digest, sent);
    return sent;
  }

  /** Removes the bundle from Redis once the last `use` of it here has ended. */
  async holding<T>({ digest }: FileBundle, use: () => Promise<T>): Promise<T> {
    this.holders.set(digest, (this.holders.get(digest) ?? 0) + 1);
    try {
      return await use();
    } finally {
      const left = (this.holders.get(digest) ?? 1) - 1;
      if (left > 0) this.holders.set(digest, left);
      else {
        this.holders.delete(digest);
        // Failing that, it expires.
        await this.redis.unlink(keys.bundle(digest)).catch(() => {});
      }
    }
  }

  async fetch(digest: string): Promise<FileTree> {
    const key = keys.bundle(digest);
    const bytes = await this.download(key).catch((error: unknown) => {
      throw new BundleLost(messageOf(error));
    });
    const files = await filesOf({ bytes, digest });
    if (files) return files;
    // What is damaged has to go, or its sender would take it for sent.
    if (bytes.length > 0) await this.redis.unlink(key);
    throw new BundleLost("Redis lost or damaged the files");
  }

  private async download(key: string): Promise<Buffer> {
    const pieces: Buffer[] = [];
    const count = await this.redis.hlen(key);
    for (let index = 0; index < count; index++)
      pieces.push((await this.redis.hgetBuffer(key, String(index))) ?? Buffer.alloc(0));
    return Buffer.concat(pieces);
  }

  private async upload({ bytes, digest }: FileBundle): Promise<void> {
    const key = keys.bundle(digest);
    const count = Math.ceil(bytes.length / pieceBytes);
    const keep = (): Promise<number> => this.redis.expire(key, keptForSeconds);
    const [present] = await Promise.all([this.redis.hlen(key), keep()]);
    if (present === count) return;
    for (let index = 0; index < count; index++) {
      const piece = bytes.subarray(index * pieceBytes, (index + 1) * pieceBytes);
      await Promise.all([this.redis.hset(key, String(index), piece), keep()]);
    }
  }
}
