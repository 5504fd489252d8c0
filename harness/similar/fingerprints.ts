// A submission as a set of fingerprints. Each is the hash of a small piece of its structure.
import { RollingHash, TokenHash } from "@dodona/dolos-core";
import { getOrMake } from "../support/collections.ts";
import type { Statement } from "./syntax/statements.ts";
import type { Term } from "./syntax/terms.ts";

/** Typed arrays, because those of 5,000 submissions are in memory at once. */
export interface Fingerprints {
  /** One function after another. Each statement's hash, file and range, and its function's first statement. */
  statements: Record<"hash" | "file" | "unit" | "start" | "end", Int32Array>;
  /** With repeats. Each fingerprint, and the first and last statement that it is made of. */
  prints: Record<"hash" | "first" | "last", Int32Array>;
}

type Lists<Key extends keyof Fingerprints> = Record<keyof Fingerprints[Key], number[]>;

export interface FileStatements {
  statements: readonly Statement[];
  /** Fingerprints of different families of languages never match. */
  family: number;
}

/** Whether what is called is the student's own, whose name is no evidence, and not a library's. */
export type IsOwn = (call: Term) => boolean;

// Dolos's hashes are below 2 ** 25, which leaves the higher bits for the family.
const familyShift = 25;
const tokensInGram = 5;
const mostNames = 100;

export function familyOf(fingerprint: number): number {
  return fingerprint >> familyShift;
}

const tokenHash = new TokenHash();
const labelHashes = new Map<string, number>();
const hashOf = (label: string): number =>
  getOrMake(labelHashes, label, () => tokenHash.hashToken(label));
const variableToken = hashOf("name");
const chains = { order: 1, nesting: 2, variable: 3 };
const tokenGrams = new RollingHash(tokensInGram);

/** A statement that was passed, as far as later fingerprints need it. */
interface Step {
  index: number;
  hash: number;
  /** The step before it in the same chain. */
  before: Step | undefined;
}

/**
 * Sequences of tokens alone, as in Dolos, are broken by every added or moved line. So a statement is
 * also joined to the one that holds it, and to the last that named each of its variables.
 */
export function fingerprintsOf(files: readonly FileStatements[], isOwn: IsOwn): Fingerprints {
  const statements: Lists<"statements"> = { hash: [], file: [], unit: [], start: [], end: [] };
  const prints: Lists<"prints"> = { hash: [], first: [], last: [] };

  files.forEach(({ statements: top, family }, file) => {
    const print = (hash: number, first: number, last: number): void => {
      prints.hash.push(hash | (family << familyShift));
      prints.first.push(first);
      prints.last.push(last);
    };
    const chain = (salt: number, step: Step): Step => {
      const { before, index } = step;
      if (!before) return step;
      const two = mix(mix(salt, before.hash), step.hash);
      print(two, before.index, index);
      if (before.before) print(mix(two, before.before.hash), before.before.index, index);
      return step;
    };
    // No fingerprint reaches from one function into another, so their order makes no difference.
    const functions: (readonly Statement[])[] = [top];
    for (const start of functions) {
      const unit = statements.hash.length;
      let previous: Step | undefined;
      const uses = new Map<string, Step>();
      const visit = (statement: Statement, parent: Step | undefined): void => {
        if (statement.kind === "function" && (start === top || parent)) {
          functions.push([statement]);
          return;
        }
        const { tokens, names, hash } = tokensOf(statement.term, isOwn);
        const index = statements.hash.push(hash) - 1;
        statements.file.push(file);
        statements.unit.push(unit);
        statements.start.push(statement.start);
        statements.end.push(statement.end);
        print(hash, index, index);
        if (tokens.length > tokensInGram) {
          tokens.forEach((token, at) => {
            const gram = tokenGrams.nextHash(token);
            if (at >= tokensInGram - 1) print(gram, index, index);
          });
        }
        previous = chain(chains.order, { index, hash, before: previous });
        const nested = chain(chains.nesting, {
          index,
          hash: mix(hash, +statement.isOtherwise),
          before: parent,
        });
        names.forEach((name, place) => {
          uses.set(
            name,
            chain(chains.variable, { index, hash: mix(hash, place), before: uses.get(name) }),
          );
        });
        for (const each of statement.body) visit(each, nested);
      };
      for (const statement of start) visit(statement, undefined);
    }
  });
  return { statements: packed(statements), prints: packed(prints) };
}

/** In `hash`, a variable is its place among the statement's `names`. In `tokens`, all are alike. */
function tokensOf(whole: Term, isOwn: IsOwn): { tokens: number[]; names: string[]; hash: number } {
  const tokens: number[] = [];
  const names: string[] = [];
  let hash = 0;
  const visit = (each: Term): void => {
    const { label, name, isMember } = each;
    let { parts } = each;
    let token = variableToken;
    let detail = parts.length;
    if (name === undefined) token = hashOf(label);
    else if (label === "name") detail = placeAmong(names, isMember ? `.${name}` : name);
    else if (!isOwn(each)) token = tokenHash.hashToken(name);
    else {
      // `helpers.area(x)` is `area(x)`, moved to another file.
      if (isMember && parts[0]?.label === "name") parts = parts.slice(1);
      token = hashOf(label);
      detail = parts.length;
    }
    tokens.push(token);
    hash = mix(mix(hash, token), detail);
    for (const part of parts) visit(part);
  };
  visit(whole);
  return { tokens, names, hash };
}

function placeAmong(names: string[], name: string): number {
  const place = names.indexOf(name);
  if (place !== -1 || names.length === mostNames) return place;
  return names.push(name) - 1;
}

function mix(hash: number, value: number): number {
  const mixed = Math.imul(Math.imul(hash + 1, 0x9e3779b1) ^ value, 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> (32 - familyShift);
}

function packed<Key extends string>(lists: Record<Key, number[]>): Record<Key, Int32Array> {
  const entries = Object.entries<number[]>(lists).map(([key, list]) => [key, new Int32Array(list)]);
  return Object.fromEntries(entries);
}
