// Source text to fingerprints.
import { languages } from "../languages/languages.ts";
import { parserFor } from "../languages/syntax/parser.ts";
import { sumOf } from "../support/collections.ts";
import { type Fingerprints, fingerprintsOf, type IsOwn } from "./fingerprints.ts";
import type { SourceFile, Sources } from "./source-files.ts";
import { withoutDeadCode } from "./syntax/dead-code.ts";
import { type PlainTree, plainTree } from "./syntax/plain-tree.ts";
import { type Program, programOf, type Statement } from "./syntax/statements.ts";
import type { Term } from "./syntax/terms.ts";

export interface Analysis extends Sources, Fingerprints {}

type ParsedFile = Program & { source: SourceFile; family: number };

// The later steps recurse.
const maxDepth = 600;
const sameFamily: Record<string, string> = { cpp: "c", typescript: "javascript" };

export async function analyse(sources: Sources): Promise<Analysis> {
  const { parsed, notices } = await parseAll(sources);
  const used = usedOf(parsed);
  const files = parsed.map(({ source }) => source);
  return { files, notices, ...fingerprintsOf(used, ownCallsOf(used)) };
}

/**
 * The fingerprints that code which everyone was given may have in a submission. Once it is filled
 * in, its unused variables can be used, and the functions that it calls can be the student's own.
 */
export async function givenFingerprints(
  sources: Sources,
): Promise<{ hashes: Set<number>; notices: string[] }> {
  const { parsed, notices } = await parseAll(sources);
  const forms = [parsed, usedOf(parsed)].flatMap((files) =>
    [ownCallsOf(files), (call: Term) => !call.isMember, () => true].map((isOwn) =>
      fingerprintsOf(files, isOwn),
    ),
  );
  return { hashes: new Set(forms.flatMap(({ prints }) => [...prints.hash])), notices };
}

async function parseAll(sources: Sources): Promise<{ parsed: ParsedFile[]; notices: string[] }> {
  const parsed: ParsedFile[] = [];
  const notices = [...sources.notices];
  for (const source of sources.files) {
    const { path, grammar, text } = source;
    const tree = (await parserFor(source))(text, plainTree);
    const problem = problemOf(tree, text);
    if (problem) {
      notices.push(`${path} was left out: ${problem}.`);
      continue;
    }
    if (tree.hasError)
      notices.push(`${path} does not parse in places. The rest of it was compared.`);
    const first = sameFamily[grammar] ?? grammar;
    const family = languages.findIndex((each) => each.grammar === first);
    parsed.push({ ...programOf(tree, text), source, family });
  }
  return { parsed, notices };
}

// The parser keeps what it can read, even inside an error. So only what is left loose there counts.
function problemOf({ depth, errors }: PlainTree, text: string): string | undefined {
  if (depth > maxDepth) return "it is nested too deeply to have been written by hand";
  if (errors.length === 0) return undefined;
  const loose = sumOf(errors, ({ start, end, children }) => {
    const read = children.filter((child) => child.children.length > 0);
    return end - start - sumOf(read, (child) => child.end - child.start);
  });
  const isRiddled = errors.length > 5 && errors.length > text.split("\n").length / 2;
  return loose > text.length * 0.7 || isRiddled ? "most of it does not parse" : undefined;
}

function usedOf(parsed: readonly ParsedFile[]): ParsedFile[] {
  const used = withoutDeadCode(parsed);
  return parsed.map((file, at) => ({ ...file, statements: used[at] ?? [] }));
}

function ownCallsOf(files: readonly ParsedFile[]): IsOwn {
  const defined = new Set(files.flatMap((file) => [...file.defined]));
  const variables = new Set<string>();
  const addTerm = ({ label, name, parts }: Term): void => {
    if (name && label === "name") variables.add(name);
    parts.forEach(addTerm);
  };
  const addStatement = ({ term, body }: Statement): void => {
    addTerm(term);
    body.forEach(addStatement);
  };
  for (const { statements } of files) statements.forEach(addStatement);
  return ({ name = "", isMember }) => defined.has(name) || (!isMember && variables.has(name));
}
