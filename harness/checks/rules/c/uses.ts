// mustNotUse. The names are taken away from the headers, and the compiler says who misses them.

import {
  compileObject,
  faithfulFlags,
  type ObjectSymbol,
} from "../../../languages/c/compile-object.ts";
import { libraryName, unqualified } from "../../../languages/c/symbol-names.ts";
import { type Violation, violationAt } from "../violation.ts";
import type { Token } from "./c-tokens.ts";
import {
  asFile,
  expanded,
  type OwnedRegion,
  ownTokens,
  type ReadSource,
  Unchecked,
} from "./ruled-source.ts";

const hidden = "casegrade_hidden_";
const macroMark = /"casegrade macro (\w+)"/g;
const renamesSymbols = /^_*(asm|weakref|redefine_extname)_*$/;
// The compiler and the C++ headers call these of their own accord.
const inventedCall = /^(mem(cpy|move|set|cmp)|strlen)$/;

export async function useViolations(
  source: ReadSource,
  mustNotUse: string[],
): Promise<Violation[]> {
  const { written, symbols } = source;
  const names = mustNotUse.map(unqualified).filter((name) => name !== "");
  const word = new RegExp(String.raw`\b(?:${names.join("|")})\b`, "g");
  const hide = (text: string): string => text.replace(word, `${hidden}$&`);
  const regions = await expanded(
    source,
    inHeaders(written, (text) => withMarkedMacros(hide(text))),
  );
  const tokens = ownTokens(regions);
  // A function of the student's own may have a library function's name.
  const defined = new Set(
    symbols.filter(({ kind }) => kind !== "undefined").map(({ symbol }) => symbol),
  );
  // Only in C does that take the name from the library's.
  const isTaken = (name: string): boolean => source.compiler === "gcc" && defined.has(name);
  const mentions = tokens.filter(
    ({ text }, at) =>
      names.includes(text) && !isTaken(text) && !/^(\.|->)$/.test(tokens[at - 1]?.text ?? ""),
  );
  const uses = [
    ...tokens.flatMap((token) => {
      const name = /^"casegrade macro (\w+)"$/.exec(token.text)?.[1] ?? libraryName(token.text);
      const isUse = name !== token.text && names.includes(name) && !defined.has(token.text);
      return isUse ? { ...token, text: name } : [];
    }),
    // Headers make some names by pasting, so these appear only now.
    ...(mentions.length > 0 ? await unresolved(source, inHeaders(regions, hide), mentions) : []),
    ...throughAssembly(tokens, symbols, names),
  ];
  return names
    .flatMap((name) => uses.find(({ text }) => text === name) ?? [])
    .map((use) => violationAt(use, `uses ${use.text}, which is not allowed`));
}

function inHeaders(
  regions: readonly OwnedRegion[],
  change: (text: string) => string,
): OwnedRegion[] {
  return regions.map((region) =>
    region.isOwn ? region : { ...region, text: change(region.text) },
  );
}

/** Gives each hidden macro its name back, in a form that leaves a mark where it is used. */
function withMarkedMacros(text: string): string {
  const directive = new RegExp(String.raw`^#(define|undef) ${hidden}(\w+)(\(?)(.*)$`, "gm");
  return (
    text
      .replace(directive, (line, kind, name, bracket, rest) => {
        if (kind === "undef") return `${line}\n#undef ${name}`;
        // `#define stdout stdout` only says that the variable exists.
        if (rest.trim() === hidden + name) return line;
        const [parameters, passed] = bracket ? ["(...)", "(__VA_ARGS__)"] : ["", ""];
        return `${line}\n#define ${name}${parameters} "casegrade macro ${name}" ${hidden}${name}${passed}`;
      })
      // A built-in that a header's macro brings into the student's line is not the student's.
      .replace(/^#define .*__builtin_.*$/gm, (line) =>
        line.replaceAll("__builtin_", `${hidden}__builtin_`),
      )
  );
}

/** The mentions that mean nothing without the headers, and so are no names of the student's own. */
async function unresolved(
  source: ReadSource,
  regions: readonly OwnedRegion[],
  mentions: Token[],
): Promise<Token[]> {
  const plain = regions.map((region) => ({
    ...region,
    text: region.text.replace(macroMark, "").replaceAll(`${hidden}__builtin_`, "__builtin_"),
  }));
  const [files, path] = asFile(source, plain);
  const isC = source.compiler === "gcc";
  const diagnostics = ["-fmax-errors=0", "-Wno-fatal-errors", "-fno-diagnostics-show-caret"];
  const options = [...source.flags, ...faithfulFlags, ...diagnostics, isC ? "-Wimplicit" : "-w"];
  const result = await compileObject(
    { files, step: source.step },
    [source.compiler, ...options],
    path,
    "hidden",
  );
  if (result.status === "failed" && result.step.ending.kind !== "exited")
    throw new Unchecked(result.step);
  const log = (result.status === "failed" ? result.step.stderr : result.warnings).toString();
  const complaints = log.matchAll(
    /:(\d+):(?:\d+:)? (?:error: |warning: implicit declaration)(.{0,300})/g,
  );
  const missed = new Set(
    [...complaints]
      .filter(([, , text]) => !text?.includes("no member named"))
      .flatMap(([, line, text = ""]) => text.split(/\W+/).map((name) => `${line} ${name}`)),
  );
  // The student may have declared the library's function themselves.
  const wanted =
    result.status === "failed" ? [] : result.symbols.filter(({ kind }) => kind === "undefined");
  const outside = new Set(wanted.map(({ name }) => name));
  return [
    ...mentions.filter(({ text, line }) => missed.has(`${line} ${text}`)),
    ...mentions.filter(({ text }) => outside.has(text)),
  ];
}

function throughAssembly(
  tokens: Token[],
  symbols: readonly ObjectSymbol[],
  names: string[],
): Token[] {
  const renaming = tokens.find(({ text }) => renamesSymbols.test(text));
  if (!renaming) return [];
  const isQuoted = (name: string): boolean =>
    tokens.some(({ text }) => text.startsWith('"') && text.includes(name));
  return symbols
    .filter(({ kind, name }) => kind === "undefined" && names.includes(name.replace(/^std::/, "")))
    .filter(({ name }) => !inventedCall.test(name) || isQuoted(name))
    .map(({ name }) => ({ ...renaming, text: unqualified(name) }));
}
