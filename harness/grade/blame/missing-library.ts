// Proof that a failure came from a header, library or module which this machine lacks: the
// instructor's own files ask for it, it is not the student's to write, and it does not load alone.
import { posix } from "node:path";
import { succeeded } from "../../model/execution.ts";
import { treeOf } from "../../model/files.ts";
import type { Lack } from "../../model/finding.ts";
import { defaultBuildLimits } from "../../model/limits.ts";
import { expectedFiles } from "../../prepare/expected-files.ts";
import { matcherFor } from "../../submission/patterns.ts";
import { GraderError } from "../../support/errors.ts";
import { hasWord, instructorsTexts, type Suspect } from "./suspect.ts";

interface LibraryKind {
  noun: string;
  /** Whether one of the instructor's texts asks for it. */
  isAskedFor(name: string, text: string): boolean;
  /** The files that would hold it, if a student wrote it. */
  files(name: string): string[];
  /** Fails exactly where it is missing. */
  load(name: string): string[];
}

const lines = (text: string, pattern: RegExp): string => text.match(pattern)?.join("\n") ?? "";

const kinds: Record<Exclude<Lack["kind"], "tool" | "unnamed-tool">, LibraryKind> = {
  header: {
    noun: "header",
    isAskedFor: (name, text) =>
      text.includes(`<${name}>`) || hasWord(text, `-l${name.split(/[./]/)[0]}`),
    files: (name) => [name],
    load: (name) => ["gcc", "-E", "-include", name, "-o", "/dev/null", "empty.c"],
  },
  library: {
    noun: "library",
    // With a folder of libraries among the submitted files, it may be the student's to make.
    isAskedFor: (name, text) => hasWord(text, `-l${name}`) && !/-L(?!\/)/.test(text),
    files: (name) => [`lib${name}.a`, `lib${name}.so`],
    load: (name) => ["gcc", "empty.c", `-l${name}`],
  },
  python: {
    noun: "Python module",
    isAskedFor: (name, text) =>
      lines(text, /(\bimport|\bfrom|\s-m) .*/g)
        .split(/\W+/)
        .includes(name),
    files: (name) => [`${name}.py`, `${name}/__init__.py`],
    load: (name) => ["python3", "-c", `import ${name}`],
  },
  ruby: {
    noun: "Ruby library",
    isAskedFor: (name, text) => hasWord(lines(text, /\brequire\b.*/g), name),
    files: (name) => [`${name}.rb`],
    load: (name) => ["ruby", `-r${name}`, "-e", ""],
  },
  node: {
    noun: "Node package",
    isAskedFor: (name, text) =>
      [`"${name}"`, `'${name}'`].some((each) =>
        lines(text, /\b(require|from|import)\b.*/g).includes(each),
      ),
    files: (name) => [`node_modules/${name}/package.json`],
    load: (name) => ["node", "-e", "require.resolve(process.argv[1])", name],
  },
};

// Where `submit` does not say what students write, only a name that everyone knows is surely not theirs.
const wellKnown =
  /^(pytest|nose2?|hypothesis|mock|coverage|pylint|flake8|mypy|pycodestyle|gradescope_utils|cs50|numpy|scipy|pandas|matplotlib|sympy|sklearn|networkx|torch|PIL|yaml|requests|flask|tkinter|rspec|minitest|test\/unit|jest|mocha|chai|vitest)(\/|$)/;

export async function missingLibrary(suspect: Suspect): Promise<GraderError | undefined> {
  const { assignment, toolbox, sandbox } = suspect.grader;
  const texts = instructorsTexts(suspect);
  const asked = [
    ...expectedFiles(assignment),
    ...assignment.provided.keys(),
    ...suspect.builds.prepared.handedIn.keys(),
  ];
  const mayBeSubmitted = matcherFor(assignment.submit ?? ["."]);
  for (const { kind, name } of suspect.lacks) {
    if (kind === "tool" || kind === "unnamed-tool") continue;
    const { noun, isAskedFor, files, load } = kinds[kind];
    const isNamed = (file: string): boolean =>
      asked.some((path) => `/${path}`.endsWith(`/${file}`) || posix.dirname(path) === name);
    const isSurelyOutside = kind === "header" || kind === "library" || wellKnown.test(name);
    const mayBeTheirs = files(name).some(
      (file) => isNamed(file) || (!isSurelyOutside && mayBeSubmitted(file)),
    );
    if (mayBeTheirs || !texts.some((text) => isAskedFor(name, text))) continue;
    const command = load(name);
    if (!(await sandbox.hasTool(command[0] ?? ""))) continue;
    const folder = treeOf({ "empty.c": "int main(void) { return 0; }\n" });
    if (succeeded(await toolbox.under(defaultBuildLimits).sharedStep(folder, { command })))
      continue;
    return new GraderError(`The ${noun} ${name} is not installed on the machine that grades.`, {
      hint: "Install it, or hand it to programs with `provide` or `readable`. If students write it, name its file under `submit`.",
    });
  }
  return undefined;
}
