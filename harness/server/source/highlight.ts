import { parserThread } from "../../languages/syntax/parser-thread.ts";
import { remember } from "../../support/collections.ts";
import { settledWithin } from "../../support/concurrency.ts";
import { sha256 } from "../../support/digest.ts";
import type { Syntax } from "./syntaxes.ts";

export interface Text {
  syntax: Syntax;
  text: string;
}

/** A text's lines as HTML, or nothing if that took too long. */
export type Highlighted = string[] | undefined;

const patienceMs = 3000;
const mostKept = 16;
// Longer than a marker spends on one student, so that the next page finds the thread warm.
const keptIdleMs = 15 * 60_000;

const ask = parserThread<Text[], Highlighted[]>("dist/highlight-thread.js", keptIdleMs);
const kept = new Map<string, Promise<Highlighted[]>>();

/** Colour is never worth a page that fails or hangs, so any result may be missing. */
export async function highlight(texts: Text[]): Promise<Highlighted[]> {
  if (texts.length === 0) return [];
  const result = remember(kept, sha256(JSON.stringify(texts)), () => ask(texts));
  for (const key of [...kept.keys()].slice(0, -mostKept)) kept.delete(key);
  return (await settledWithin(result, patienceMs).catch(() => undefined)) ?? [];
}
