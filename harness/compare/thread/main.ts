// The thread that makes the comparisons which can take long.
import { parentPort } from "node:worker_threads";
import { judgeOutput } from "../judge-output.ts";
import type { Comparing } from "./comparing-thread.ts";

parentPort?.on("message", (message: Comparing) => {
  parentPort?.postMessage(judgeOutput(...(withBuffers(message) as Comparing)));
});

// A Buffer arrives from another thread as a plain Uint8Array.
function withBuffers(value: unknown): unknown {
  if (value instanceof Uint8Array) return Buffer.from(value.buffer, value.byteOffset, value.length);
  if (Array.isArray(value)) return value.map(withBuffers);
  if (value instanceof Map) return new Map(withBuffers([...value]) as [unknown, unknown][]);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(withBuffers(Object.entries(value)) as [string, unknown][]);
}
