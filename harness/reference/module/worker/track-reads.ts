import childProcess from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { fingerprintOf } from "../../fingerprint.ts";

const readers = ["readFile", "readdir", "opendir", "open", "access", "exists", "createReadStream"];
const seen = new Set<string>();
const unreported: [path: string, fingerprint: string][] = [];
let isPaused = false;

/**
 * Notes each path that this thread reads through node:fs from now on. Modules are read that way
 * too, so this finds the reference's imports as well as its data.
 */
export function trackReads(): void {
  for (const name of readers) {
    const onCall = ([target, flags]: unknown[]): void => {
      if (name !== "open" || !/^[wa]/.test(String(flags))) noteRead(target);
    };
    watch(fs, name, onCall);
    watch(fs.promises, name, onCall);
  }
  // What another program reads cannot be seen. No path has this fingerprint, so no cache holds.
  const noteProgram = (): void => note("\0program", () => "unknown");
  for (const name of ["spawn", "exec", "execFile"]) watch(childProcess, name, noteProgram);
  watch(childProcess.ChildProcess.prototype, "spawn", noteProgram);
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
  return unreported.length > 0 ? unreported.splice(0) : undefined;
}

export function filesRead(): Iterable<string> {
  return seen;
}

function watch(module: object, name: string, onCall: (args: unknown[]) => void): void {
  for (const key of [name, `${name}Sync`]) {
    const original: unknown = Reflect.get(module, key);
    if (typeof original !== "function") continue;
    const watched = new Proxy(original, {
      apply(target, receiver, args) {
        if (!isPaused) onCall(args);
        return Reflect.apply(target, receiver, args);
      },
    });
    Reflect.set(module, key, watched);
  }
}

// A relative path stays relative: from another working folder it names another file.
function noteRead(target: unknown): void {
  if (target instanceof URL) note(fileURLToPath(target), fingerprintOf);
  else if (typeof target === "string" || Buffer.isBuffer(target)) note(`${target}`, fingerprintOf);
}

// The fingerprint comes before the read, so an edit between the two only costs a cache miss.
function note(path: string, fingerprint: (path: string) => string): void {
  if (seen.has(path)) return;
  seen.add(path);
  unreported.push([path, untracked(() => fingerprint(path))]);
}
