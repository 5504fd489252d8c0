import { Redis } from "ioredis";
import { GraderError, messageOf, UsageError } from "../../support/errors.ts";
import type { RedisAddress } from "./address.ts";

export type Warn = (message: string, hint?: string) => void;

export const reconnectEveryMs = 500;
const silenceLimitMs = 5000;

/** What a sender or a worker holds open. Both fix themselves, and fail at once until they have. */
export interface Connection {
  redis: Redis;
  /** Subscribed to this process's own channel, which also shows the others that it lives. */
  listener: Redis;
  close(): void;
}

export async function openConnection(
  address: RedisAddress,
  channel: string,
  warn: Warn,
): Promise<Connection> {
  const [redis, listener] = [clientFor(address), clientFor(address)];
  const subscribe = (): Promise<unknown> => listener.subscribe(channel);
  // A connection that only listens would never notice that the other end is gone.
  const timer = setInterval(() => listener.ping().catch(() => {}), silenceLimitMs);
  const close = (): void => {
    clearInterval(timer);
    redis.disconnect();
    listener.disconnect();
  };
  try {
    await connect(redis);
    await connect(listener);
    await subscribe();
    listener.on("ready", () => subscribe().catch(() => {}));
    warnIfEvicting(await redis.info("memory"), address, warn);
    return { redis, listener, close };
  } catch (error) {
    close();
    throw connectionFailure(error, address);
  }
}

/** Whether Redis itself said no, as against not being reached. */
export function isRefusal(error: unknown): boolean {
  return error instanceof Error && error.name === "ReplyError";
}

function clientFor({ options }: RedisAddress): Redis {
  const client = new Redis({
    ...options,
    lazyConnect: true,
    enableOfflineQueue: false,
    autoResubscribe: false,
    maxRetriesPerRequest: 0,
    connectTimeout: silenceLimitMs,
    socketTimeout: silenceLimitMs,
    disconnectTimeout: 0,
    retryStrategy: () => reconnectEveryMs,
  });
  // Each command reports its own failure.
  return client.on("error", () => {});
}

// `connect` itself says only that the connection is closed. The cause comes as an event.
function connect(client: Redis): Promise<void> {
  return new Promise((resolve, reject) => {
    client.once("error", reject).connect().then(resolve, reject);
  });
}

function connectionFailure(error: unknown, { shown, options }: RedisAddress): Error {
  // A server that does not know a command quotes its arguments back.
  const cause = options.password
    ? messageOf(error).replaceAll(options.password, "***")
    : messageOf(error);
  return isRefusal(error)
    ? new UsageError(`Redis at ${shown} refused the connection: ${cause}`, {
        hint: "Check the user, the password and the database in --queue.",
      })
    : new GraderError(`Redis cannot be reached at ${shown}${cause && `: ${cause}`}`, {
        hint: "Start it, or check --queue.",
      });
}

function warnIfEvicting(info: string, { shown }: RedisAddress, warn: Warn): void {
  const policy = /^maxmemory_policy:(\S+)/m.exec(info)?.[1] ?? "noeviction";
  if (policy === "noeviction") return;
  warn(
    `Redis at ${shown} may evict jobs when it is full: its maxmemory-policy is ${policy}.`,
    "Set maxmemory-policy to noeviction.",
  );
}
