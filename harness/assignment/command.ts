import type { Command } from "../model/assignment.ts";
import type { Located } from "../yaml/located.ts";
import { typedText } from "./assignment-folder.ts";
import type { WrittenCommand } from "./schema/settings.ts";

const plainWord = /^[\p{L}\p{N}_@%+=:,./-]+$/u;

// These look like plain words, but no program has their name.
const shellBuiltins = new Set(
  ". : cd command eval exec exit export read set trap type ulimit umask unset wait".split(" "),
);

/** Plain words skip the shell, so that a crash keeps its signal. */
export function resolveCommand(written: Located<WrittenCommand>): Command {
  const { value } = written;
  if (Array.isArray(value)) return { kind: "words", words: written.items().map(typedText) };
  const words = value.trim().split(/[ \t]+/);
  const [first = ""] = words;
  const isPlain =
    words.every((word) => plainWord.test(word)) &&
    !first.includes("=") &&
    !shellBuiltins.has(first);
  return isPlain ? { kind: "words", words } : { kind: "script", script: value };
}
