import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { unpackAssignment } from "../../../grade/packed/unpack-assignment.ts";
import { cacheFolder } from "../../../host/cache.ts";
import { codeOf } from "../../../support/errors.ts";
import type { AssignmentGrader, Backend } from "../../backend.ts";
import type { BundleStore } from "../bundle-store.ts";
import type { Order } from "../messages.ts";

const mostKeptOpen = 4;

interface Opened {
  folder: string;
  grader: Promise<AssignmentGrader>;
  users: number;
}

/** The assignments that a worker used last, unpacked in the cache, which no sandbox can see. */
export class OpenAssignments {
  /** The one used longest ago comes first. */
  private readonly opened = new Map<string, Opened>();

  constructor(
    private readonly backend: Backend,
    private readonly store: BundleStore,
  ) {
    // What a killed worker left behind.
    for (const name of readdirSync(root())) {
      if (!isRunning(Number.parseInt(name, 10))) remove(join(root(), name));
    }
  }

  async use<T>(order: Order, work: (grader: AssignmentGrader) => Promise<T>): Promise<T> {
    const key = `${order.assignment} ${order.yamlPath}`;
    const known = this.opened.get(key);
    // Someone has cleared the cache.
    if (known?.users === 0 && !existsSync(known.folder)) await this.drop(key, known);
    const opened = this.opened.get(key) ?? this.open(order);
    this.opened.delete(key);
    this.opened.set(key, opened);
    opened.users++;
    try {
      const grader = await opened.grader.catch(async (error: unknown) => {
        await this.drop(key, opened);
        throw error;
      });
      return await work(grader);
    } finally {
      opened.users--;
      const oldest = [...this.opened].slice(0, -mostKeptOpen);
      await Promise.all(oldest.map(([name, each]) => each.users === 0 && this.drop(name, each)));
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.opened].map(([key, opened]) => this.drop(key, opened)));
  }

  private open({ assignment, yamlPath }: Order): Opened {
    const folder = mkdtempSync(join(root(), `${process.pid}-`));
    const grader = this.store
      .fetch(assignment)
      .then((files) => unpackAssignment({ files, yamlPath }, folder))
      .then((unpacked) => this.backend.open(unpacked));
    return { folder, grader, users: 0 };
  }

  private async drop(key: string, opened: Opened): Promise<void> {
    if (this.opened.get(key) !== opened) return;
    this.opened.delete(key);
    await (await opened.grader.catch(() => undefined))?.close();
    remove(opened.folder);
  }
}

function root(): string {
  return cacheFolder(join("workers", hostname()));
}

function remove(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}
