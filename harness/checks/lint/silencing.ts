// `forbidSilencing`. The words are changed wherever they stand, so the linter obeys none of them
// and reports what they hid. Only those outside strings are the student's fault.

import type { Sources } from "./choose-files.ts";
import { checkstyle, type Linter } from "./linters.ts";
import { readTree } from "./syntax-tree.ts";
import type { LintFinding } from "./task.ts";

interface Silencer {
  /** Where its telling word ends. */
  end: number;
  word: string;
}

const annotation = /\b(?<word>SuppressWarnings)\b(?!;)(?=(?<rest>[^)]{0,500}\)?))/dg;
/** These are meant for the compiler or an editor, and name none of Checkstyle's checks. */
const compilerWarnings =
  /"(cast|deprecation|divzero|finally|null|overloads|overrides|preview|rawtypes|removal|resource|serial|static(-\w+)?|this-escape|try|unchecked|unused|varargs)"/g;
const emptyArguments = /^\s*\((\s*value\s*=)?[\s{},]*\)$/;

// Rust refuses an attribute that it does not know.
const harmlessWords: Record<string, string> = { allow: "warn", expect: "warn" };

export async function withoutSilencing(
  sources: Sources,
  linters: readonly Linter[],
): Promise<{ sources: Sources; findings: LintFinding[] }> {
  const changed = new Map(sources);
  const findings: LintFinding[] = [];
  for (const [file, bytes] of sources) {
    // latin1 maps each byte to itself, so the rest of the file survives in any encoding.
    const text = bytes.toString("latin1");
    const found = silencersIn(text, linters);
    if (found.length === 0) continue;
    changed.set(file, Buffer.from(disarmed(text, found), "latin1"));
    for (const line of linesAt(text, await outsideStrings(file, text, found)))
      findings.push({ file, line, text: "This silences the linter, which is not allowed here." });
  }
  return { sources: changed, findings };
}

function silencersIn(text: string, linters: readonly Linter[]): Silencer[] {
  const comments = linters.flatMap(({ silencers }) =>
    silencers.flatMap((pattern) => [...text.matchAll(pattern)]),
  );
  const annotations = (linters.includes(checkstyle) ? [...text.matchAll(annotation)] : []).filter(
    ({ groups }) => !emptyArguments.test(groups?.rest?.replace(compilerWarnings, "") ?? ""),
  );
  const byEnd = new Map(
    [...comments, ...annotations].map(({ index, indices, groups }) => {
      const end = indices?.groups?.word?.[1] ?? index;
      return [end, { end, word: groups?.word ?? "" }];
    }),
  );
  return [...byEnd.values()].sort((a, b) => a.end - b.end);
}

/** A comment keeps its length, so that the change causes no finding of its own. */
function disarmed(text: string, found: readonly Silencer[]): string {
  const pieces = found.map(
    ({ end, word }, at) =>
      text.slice(found[at - 1]?.end ?? 0, end - word.length) +
      (harmlessWords[word] ?? `${word.slice(0, -1)}x`),
  );
  return pieces.join("") + text.slice(found.at(-1)?.end);
}

async function outsideStrings(file: string, text: string, found: Silencer[]): Promise<Silencer[]> {
  const offsets = found.map(({ end }) => end - 1);
  // One letter for each byte of a wider character keeps the offsets, and the names valid.
  const tree = await readTree(file, text.replace(/[\x80-\xff]/g, "x"), offsets);
  return tree ? found.filter(({ word }, at) => isMeant(tree.types[at] ?? "", word)) : [];
}

/** An annotation counts only in code, and everything else only in a comment. */
function isMeant(types: string, word: string): boolean {
  const isAnnotation = /^(SuppressWarnings|skip|allow|expect)$/.test(word);
  return isAnnotation ? !/comment|string|text_block/.test(types) : /comment/.test(types);
}

function linesAt(text: string, found: readonly Silencer[]): Set<number> {
  let [line, counted] = [1, 0];
  return new Set(
    found.map(({ end }) => {
      for (; counted < end; counted++) if (text[counted] === "\n") line++;
      return line;
    }),
  );
}
