import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder, readCache, writeCache } from "../host/cache.ts";
import { packageFile } from "../host/package-files.ts";
import { MB } from "../model/limits.ts";
import { digestOf } from "../support/digest.ts";
import { fingerprintOf, isOfFile } from "./fingerprint.ts";
import { workerScript } from "./module/protocol.ts";
import { mergeSources, type Sources } from "./module/sources.ts";

const topic = "answers";
const cacheLimits = { referenceSize: 64 * MB, totalSize: 512 * MB, references: 200 };

interface Stored {
  sources: Sources;
  /** JSON by question, the least recently used first. */
  results: Map<string, string>;
}

/** One reference's results: read from one file when opened, and written back by `save`. */
export class AnswerCache {
  readonly sources: Sources;
  readonly #key: string;
  readonly #results = new Map<string, string>();
  readonly #limits: typeof cacheLimits;
  #size = 0;
  #state: "saved" | "unsaved" | "invalid" = "saved";

  constructor(referencePath: string, limits = cacheLimits) {
    const fingerprint = fingerprintOf(referencePath);
    // Another fast-check may generate other inputs, and another Node may give other answers.
    const worker = [fingerprintOf(packageFile(workerScript)), process.version];
    this.#key = digestOf([referencePath, fingerprint, worker]);
    this.#limits = limits;
    this.sources = new Map([[referencePath, fingerprint]]);
    this.#takeStored();
  }

  get(question: string): string | undefined {
    const json = this.#results.get(question);
    if (json !== undefined) {
      this.#results.delete(question);
      this.#results.set(question, json);
    }
    return json;
  }

  set(question: string, json: string): void {
    this.#keep(question, json);
    if (this.#state === "saved") this.#state = "unsaved";
  }

  noteRead(read: Iterable<[string, string]>): void {
    if (mergeSources(this.sources, read)) return;
    // A file was edited meanwhile, so the results belong to no one version of the reference.
    this.#state = "invalid";
    this.#forget();
  }

  save(): void {
    if (this.#state !== "unsaved") return;
    const ours = new Map(this.#results);
    this.#forget();
    // Another process may have saved since. If two save at once, one's results are asked again.
    if (!this.#takeStored()) return;
    for (const [question, json] of ours) this.#keep(question, json);
    writeCache(topic, this.#key, { sources: this.sources, results: this.#results });
    this.#state = "saved";
    pruneOldFiles(this.#limits);
  }

  /** Takes the stored results if they still hold. False if our own sources are out of date. */
  #takeStored(): boolean {
    const stored = readCache<Stored>(topic, this.#key);
    if (!(stored?.sources instanceof Map && stored.results instanceof Map)) return true;
    const now: Sources = new Map([...stored.sources.keys()].map((at) => [at, fingerprintOf(at)]));
    const holds = mergeSources(stored.sources, now);
    if (holds) for (const [question, json] of stored.results) this.#keep(question, json);
    // A data file that only `run` reads must count in the digest before `run` has read it again.
    const known = [...now].filter(
      ([at, print]) => holds || isOfFile(print) || this.sources.has(at),
    );
    return mergeSources(this.sources, known);
  }

  #keep(question: string, json: string): void {
    this.#drop(question);
    if (json.length > this.#limits.referenceSize / 2) return;
    this.#results.set(question, json);
    this.#size += question.length + json.length;
    if (this.#size <= this.#limits.referenceSize) return;
    for (const oldest of this.#results.keys()) {
      if (this.#size <= this.#limits.referenceSize * 0.9) break;
      this.#drop(oldest);
    }
  }

  #drop(question: string): void {
    const json = this.#results.get(question);
    if (json === undefined) return;
    this.#results.delete(question);
    this.#size -= question.length + json.length;
  }

  #forget(): void {
    this.#results.clear();
    this.#size = 0;
  }
}

function pruneOldFiles(limits: typeof cacheLimits): void {
  try {
    const folder = cacheFolder(topic);
    const newestFirst = readdirSync(folder)
      .map((name) => ({ path: join(folder, name), stats: statSync(join(folder, name)) }))
      .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
    let size = 0;
    for (const [index, { path, stats }] of newestFirst.entries()) {
      size += stats.size;
      if (index >= limits.references || size > limits.totalSize) rmSync(path, { force: true });
    }
  } catch {
    // Another process is pruning too, or the cache is read-only.
  }
}
