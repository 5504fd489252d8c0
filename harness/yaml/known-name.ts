import { knownNamesHint } from "../support/nearest.ts";
import type { Located } from "./located.ts";

/** The name as written, if it is one of `known`. */
export function knownName(
  written: Located<string>,
  known: readonly string[],
  noun: string,
): string {
  if (known.includes(written.value)) return written.value;
  const hint = knownNamesHint(written.value, known, `${noun}s`);
  throw written.error(`there is no ${noun} named "${written.value}"`, hint);
}
