import { setTimeout as sleep } from "node:timers/promises";
import { GraderError } from "../../support/errors.ts";
import type { RedisAddress } from "./address.ts";
import type { Connection, Warn } from "./connection.ts";
import { keys } from "./messages.ts";
import { type Presence, readPresence, type WorkerProfile } from "./presence.ts";

export const lookEveryMs = 250;
/** For a worker that is starting, or a Redis that is restarting. */
const graceMs = 5000;

type State = "ready" | "no-worker" | "no-redis";

/** What a sender knows of Redis and the workers. It keeps itself up to date. */
export class WorkerMonitor {
  private presence: Presence = { live: [], channels: [] };
  private state: State = "ready";
  private since = 0;
  private isClosed = false;

  constructor(
    private readonly connection: Connection,
    private readonly address: RedisAddress,
    private readonly warn: Warn,
  ) {}

  get workers(): WorkerProfile[] {
    return this.presence.live;
  }

  async start(): Promise<void> {
    await this.look();
    void this.watch();
  }

  async requireReady(): Promise<void> {
    // The last look may be older than the worker that has just said that it is ready.
    if (this.state === "no-worker") await this.look();
    for (;;) {
      if (this.isClosed) throw new GraderError("The queue is closed.");
      if (this.state === "ready") return;
      if (performance.now() - this.since > graceMs) throw this.problem();
      await sleep(lookEveryMs / 5);
    }
  }

  async conditionOf(worker: string): Promise<"live" | "silent" | "gone"> {
    const isLive = (): boolean => this.workers.some(({ id }) => id === worker);
    if (isLive()) return "live";
    this.presence = await readPresence(this.connection.redis);
    if (isLive()) return "live";
    return this.presence.channels.includes(keys.worker(worker)) ? "silent" : "gone";
  }

  close(): void {
    this.isClosed = true;
  }

  private async watch(): Promise<void> {
    while (!this.isClosed) {
      await sleep(lookEveryMs, undefined, { ref: false });
      await this.look();
    }
  }

  private async look(): Promise<void> {
    const { redis, listener } = this.connection;
    const presence = await readPresence(redis).catch(() => undefined);
    this.presence = presence ?? this.presence;
    if (!presence || listener.status !== "ready") this.enter("no-redis");
    else this.enter(presence.live.length > 0 ? "ready" : "no-worker");
  }

  private enter(state: State): void {
    if (state === this.state || this.isClosed) return;
    this.state = state;
    this.since = performance.now();
    if (state === "ready") this.warn("A worker is connected.");
    else this.warn(this.problem().message, this.problem().hint);
  }

  // Students see the message, so the address is in the hint alone.
  private problem(): GraderError {
    const { shown } = this.address;
    return this.state === "no-redis"
      ? new GraderError("Redis cannot be reached.", { hint: `See that it runs at ${shown}` })
      : new GraderError("No worker is connected.", {
          hint: `Start one: casegrade worker --queue ${shown}`,
        });
  }
}
