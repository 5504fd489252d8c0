// A worker that is killed loses its subscription at once. One that is frozen or cut off keeps it
// for a while, and misses its heartbeats.
import type { Redis } from "ioredis";
import type { Isolation } from "../../model/execution.ts";
import { keys } from "./messages.ts";

export const silentAfterMs = 6000;
const beatEveryMs = 1000;

export interface WorkerProfile {
  id: string;
  /** How many submissions it takes at once. */
  capacity: number;
  isolation: Isolation;
  version: string;
}

export interface Presence {
  live: WorkerProfile[];
  /** The channels of the workers that are connected, whether they are heard from or not. */
  channels: string[];
}

/** Gives the function that stops it. */
export async function startHeartbeat(redis: Redis, profile: WorkerProfile): Promise<() => void> {
  const beat = (): Promise<unknown> =>
    redis.set(keys.worker(profile.id), JSON.stringify(profile), "PX", silentAfterMs);
  await beat();
  const timer = setInterval(() => beat().catch(() => {}), beatEveryMs);
  return () => clearInterval(timer);
}

export async function readPresence(redis: Redis): Promise<Presence> {
  const channels = (await redis.pubsub("CHANNELS", keys.worker("*"))) as string[];
  const beats = channels.length > 0 ? await redis.mget(channels) : [];
  return { live: beats.flatMap((beat) => (beat ? JSON.parse(beat) : [])), channels };
}
