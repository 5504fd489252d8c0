import { createHash, type Hash } from "node:crypto";
import { byCodeUnits } from "./collections.ts";

type KeyTest = (key: string, value: unknown) => boolean;

/** SHA-256 of plain data, bytes and Maps. The order of keys, and absent keys, make no difference. */
export function digestOf(value: unknown, isLeftOut?: KeyTest): string {
  const hash = createHash("sha256");
  feed(hash, value, isLeftOut);
  return hash.digest("hex");
}

export function sha256(content: Buffer | string): string {
  return createHash("sha256").update(content).digest("hex");
}

// Every part says its type and length first, so that two different values never feed the same bytes.
function feed(hash: Hash, value: unknown, isLeftOut?: KeyTest): void {
  if (value instanceof Uint8Array) {
    hash.update(`b${value.length}:`).update(value);
  } else if (Array.isArray(value)) {
    hash.update(`a${value.length}:`);
    for (const item of value) feed(hash, item, isLeftOut);
  } else if (typeof value === "object" && value !== null) {
    const entries: [string, unknown][] = value instanceof Map ? [...value] : Object.entries(value);
    const present = entries.filter(([key, item]) => item !== undefined && !isLeftOut?.(key, item));
    hash.update("o");
    feed(hash, present.sort(([a], [b]) => byCodeUnits(a, b)).flat(), isLeftOut);
  } else {
    // JSON would write NaN and the infinities as null.
    hash.update(`${typeof value === "string" ? JSON.stringify(value) : String(value)};`);
  }
}
