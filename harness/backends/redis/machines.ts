// A sender asks each worker for the digest of its machine, to know which kept verdicts still hold.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import { Recent } from "../../host/recent.ts";
import type { MachineNeeds } from "../../sandbox/machine-digest.ts";
import { getOrMake } from "../../support/collections.ts";
import { GraderError } from "../../support/errors.ts";
import type { Connection } from "./connection.ts";
import { keys, version } from "./messages.ts";
import type { WorkerMonitor } from "./worker-monitor.ts";

const lookEveryMs = 10;
const timeoutMs = 30_000;

interface Inquiry {
  id: string;
  needs: MachineNeeds;
}

export function answerInquiries(
  { redis, listener }: Connection,
  digestFor: (needs: MachineNeeds) => Promise<string>,
): void {
  const answer = async (text: string): Promise<void> => {
    const { id, needs }: Inquiry = JSON.parse(text);
    await redis.set(keys.machine(id), await digestFor(needs), "PX", timeoutMs);
  };
  listener.on("message", (_channel, text) => answer(text).catch(() => {}));
}

/** The machines of the workers that are connected, for one assignment. */
export class Machines {
  private readonly byWorker = new Map<string, Recent<string>>();

  constructor(
    private readonly redis: Redis,
    private readonly monitor: WorkerMonitor,
    private readonly needs: MachineNeeds,
  ) {}

  /** A worker that does not answer is left out, which costs no more than running cases again. */
  async digests(): Promise<string[]> {
    const asked = this.monitor.workers
      .filter((worker) => worker.version === version)
      .map(({ id }) =>
        this.digestOf(id)
          .get()
          .catch(() => []),
      );
    return (await Promise.all(asked)).flat();
  }

  private digestOf(worker: string): Recent<string> {
    return getOrMake(this.byWorker, worker, () => new Recent(() => this.ask(worker)));
  }

  private async ask(worker: string): Promise<string> {
    const inquiry: Inquiry = { id: randomUUID(), needs: this.needs };
    const listeners = await this.redis.publish(keys.worker(worker), JSON.stringify(inquiry));
    const end = performance.now() + (listeners > 0 ? timeoutMs : 0);
    while (performance.now() < end && this.monitor.workers.some(({ id }) => id === worker)) {
      await sleep(lookEveryMs);
      const digest = await this.redis.getdel(keys.machine(inquiry.id));
      if (digest !== null) return digest;
    }
    throw new GraderError("A worker did not answer.");
  }
}
