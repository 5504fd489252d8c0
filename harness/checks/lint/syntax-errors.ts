// Some linters stop at a syntax error, some crash, and some say nothing. So the language's own
// parser is asked.
import { languageOf, languages } from "../../languages/languages.ts";
import { type Execution, type Sandbox, succeeded } from "../../model/execution.ts";
import type { FileTree } from "../../model/files.ts";
import type { Language, Tools } from "../../model/language.ts";
import { readTree } from "./syntax-tree.ts";
import type { LintFinding } from "./task.ts";

interface Parser {
  /** For a language that has no `checkSyntax`. */
  compiler?: string[];
  /** Finds the error. Other complaints, such as of a missing header, are not about syntax. */
  error: RegExp;
  /** It is slow or needs the build's flags, so it only confirms what tree-sitter suspects. */
  onlyConfirms?: true;
}

const compiler = (...command: string[]): Parser => ({
  compiler: [...command, "-fsyntax-only", "-w", "-fmax-errors=1", "-I."],
  error:
    /^(?<file>[^:\n]+):(?<line>\d+):\d+: error: (?<text>(?:expected|missing term|stray|unterminated).*)/m,
  onlyConfirms: true,
});

const parsers: Record<string, Parser> = {
  python: {
    error: /^ {2}File "(?<file>.+)", line (?<line>\d+)[\s\S]*^(?<text>\w+Error: .*)/m,
  },
  go: {
    error: /^(?<file>[^:\n]+):(?<line>\d+):\d+: (?<text>.*)/m,
  },
  java: {
    error: /^(?<file>[^:\n]+):(?<line>\d+): error: (?<text>.*)/m,
    onlyConfirms: true,
  },
  c: compiler("gcc"),
  cpp: compiler("g++", "-std=gnu++2a"),
};

export interface SyntaxCheck {
  files: FileTree;
  sources: ReadonlyMap<string, Buffer>;
  sandbox: Sandbox;
  tools: Tools;
  /** Whether the linter has failed on these files, which is a reason to look harder. */
  isSuspected: boolean;
}

export async function firstSyntaxError(check: SyntaxCheck): Promise<LintFinding | undefined> {
  const { sources, sandbox, isSuspected } = check;
  for (const language of languages) {
    const { grammar } = language;
    const parser = parsers[grammar];
    const ofLanguage = [...sources].filter(
      ([path]) => languageOf(path) === language && !path.endsWith(".ipynb"),
    );
    if (!parser || ofLanguage.length === 0) continue;
    const isDoubted = async ([path, bytes]: [string, Buffer]): Promise<boolean | undefined> =>
      (await readTree(path, bytes.toString()))?.hasError;
    const doubts = parser.onlyConfirms ? await Promise.all(ofLanguage.map(isDoubted)) : [];
    const takesAll = isSuspected && grammar === "java";
    const all = ofLanguage.map(([path]) => path);
    const paths = all.filter((_, at) => takesAll || doubts[at] !== false);
    if (paths.length === 0) continue;
    if (await sandbox.hasTool(language.tools[0] ?? "")) {
      const step = await parse(language, parser, paths, check);
      const found = step && errorIn(step, parser.error);
      if (found && sources.has(found.file)) return found;
    } else {
      const file = isSuspected && all[doubts.indexOf(true)];
      if (file) return { file, text: "It has a syntax error." };
    }
  }
  return undefined;
}

async function parse(
  language: Language,
  { compiler }: Parser,
  paths: string[],
  { files, tools }: SyntaxCheck,
): Promise<Execution | undefined> {
  if (compiler) return tools.step(files, { command: [...compiler, ...paths] });
  return (await language.checkSyntax?.(paths, files, tools))?.step;
}

function errorIn(execution: Execution, pattern: RegExp): LintFinding | undefined {
  const { file, line, text = "" } = pattern.exec(execution.stderr.toString())?.groups ?? {};
  if (succeeded(execution) || !file) return undefined;
  return { file, line: Number(line) || undefined, text };
}
