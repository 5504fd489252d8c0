import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { fingerprintOf } from "../fingerprint.ts";

const readers = ["readFile", "readdir", "opendir", "open", "access", "exists", "createReadStream"];
const seen = new Set<string>();
let unreported: [path: string, fingerprint: string][] = [];
let isPaused = false;

/**
 * Notes each path that this thread reads through node:fs from now on. Modules are read that way
 * too, so this finds the reference's imports as well as its data.
 */
export function trackReads(): void {
  for (const name of readers) {
    watch(fs, name);
    watch(fs, `${name}Sync`);
    watch(fs.promises, name);
  }
}

export function untracked<T>(action: () => T): T {
  const wasPaused = isPaused;
  isPaused = true;
  try {
    return action();
  } finally {
    isPaused = wasPaused;
  }
}

export function takeNewReads(): [path: string, fingerprint: string][] | undefined {
  if (unreported.length === 0) return undefined;
  const reads = unreported;
  unreported = [];
  return reads;
}

export function filesRead(): Iterable<string> {
  return seen;
}

function watch(module: object, name: string): void {
  const original: unknown = Reflect.get(module, name);
  if (typeof original !== "function") return;
  const watched = new Proxy(original, {
    apply(target, receiver, args: unknown[]) {
      const opensToWrite = /^open(Sync)?$/.test(name) && /^[wa]/.test(String(args[1]));
      if (!isPaused && !opensToWrite) note(args[0]);
      return Reflect.apply(target, receiver, args);
    },
  });
  Reflect.set(module, name, watched);
}

// A relative path stays relative: from another working folder it names another file.
// The fingerprint comes before the read, so an edit between the two only costs a cache miss.
function note(target: unknown): void {
  if (!(typeof target === "string" || target instanceof URL || Buffer.isBuffer(target))) return;
  const path = target instanceof URL ? fileURLToPath(target) : target.toString();
  if (seen.has(path)) return;
  seen.add(path);
  unreported.push([path, untracked(() => fingerprintOf(path))]);
}
