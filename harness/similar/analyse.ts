// Source text to fingerprints.
import { parserFor } from "../languages/syntax/parser.ts";
import { type Fingerprints, fingerprintsOf, type IsOwn } from "./fingerprints.ts";
import type { SourceFile, Sources } from "./source-files.ts";
import { withoutDeadCode } from "./syntax/dead-code.ts";
import { readTree } from "./syntax/read-tree.ts";
import { type Program, programOf, type Statement } from "./syntax/statements.ts";
import type { Term } from "./syntax/terms.ts";

export interface Analysis extends Sources, Fingerprints {}

type ParsedFile = Program & { source: SourceFile; family: number };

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
    const { path, family, text } = source;
    const tree = readTree(await parserFor(source), text);
    if ("problem" in tree) {
      notices.push(`${path} was left out: ${tree.problem}.`);
      continue;
    }
    if (tree.hasError)
      notices.push(`${path} does not parse in places. The rest of it was compared.`);
    parsed.push({ ...programOf(tree, text), source, family });
  }
  return { parsed, notices };
}

function usedOf(parsed: readonly ParsedFile[]): ParsedFile[] {
  const used = withoutDeadCode(parsed);
  return parsed.map((file, at) => ({ ...file, statements: used[at] ?? [] }));
}

function ownCallsOf(files: readonly ParsedFile[]): IsOwn {
  const defined = new Set(files.flatMap((file) => [...file.defined]));
  const variables = new Set<string>();
  const addTerm = ({ label, name, isMember, parts }: Term): void => {
    if (name && label === "name" && !isMember) variables.add(name);
    parts.forEach(addTerm);
  };
  const addStatement = ({ term, body }: Statement): void => {
    addTerm(term);
    body.forEach(addStatement);
  };
  for (const { statements } of files) statements.forEach(addStatement);
  return ({ name = "", isMember }) => defined.has(name) || (!isMember && variables.has(name));
}
