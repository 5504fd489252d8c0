import { type Execution, succeeded } from "../../model/execution.ts";
import { bytesAt } from "../../model/files.ts";
import type { SourceLine } from "../../model/finding.ts";
import type { Build, Language, LibraryKind } from "../../model/language.ts";
import { hasWord } from "../../support/text.ts";
import { missesDefinition, nativeBuild, outputPath } from "../builds.ts";
import { asArgument, namedSources, siblingSources } from "../sources.ts";
import { blameCompiler } from "./broken-compiler.ts";
import { type CContext, runCompiler, silencing } from "./compiler.ts";
import { cConstructs, cppConstructs } from "./rules/constructs.ts";

const libraries: LibraryKind[] = [
  {
    noun: "header",
    complaint: /fatal error: ([\w./+-]+): No such file/,
    isOfSystem: true,
    isAskedFor: (name, text) =>
      text.includes(`<${name}>`) || hasWord(text, `-l${name.split(/[./]/)[0]}`),
    files: (name) => [name],
    load: (name) => ["gcc", "-E", "-include", name, "-o", "/dev/null", "empty.c"],
  },
  {
    noun: "library",
    complaint: /cannot find -l([\w.+-]+)/,
    isOfSystem: true,
    // With a folder of libraries among the submitted files, it may be the student's to make.
    isAskedFor: (name, text) => hasWord(text, `-l${name}`) && !/-L(?!\/)/.test(text),
    files: (name) => [`lib${name}.a`, `lib${name}.so`],
    load: (name) => ["gcc", "empty.c", `-l${name}`],
  },
];

export const c = cLanguage("C", "gcc", [".c"]);
export const cpp = cLanguage("C++", "g++", [".cpp", ".cc", ".cxx"]);

function cLanguage(name: string, compiler: string, extensions: string[]): Language {
  return {
    name,
    extensions,
    grammar: name === "C" ? "c" : "cpp",
    constructs: name === "C" ? cConstructs : cppConstructs,
    tools: [compiler],
    debianPackage: compiler,
    needsMain: true,
    libraries,
    compiler,
    async build(context) {
      const build = await buildCFamily({ ...context, compiler, extensions });
      if (build.status === "failed")
        await blameCompiler(context, compiler, context.program.flags, build.step);
      return build;
    },
    readTrace: failedAssertion,
  };
}

/** Builds the entry alone, and if that leaves a name undefined, with the helpers beside it. */
async function buildCFamily(context: CContext): Promise<Build> {
  let sources = namedSources(context);
  let build = await buildFrom(context, sources);
  if (!lacksDefinition(build)) return build;
  const { helpers, broken } = await sortSiblings(context);
  // A broken sibling may be an unrelated draft, so its errors are shown only as a last resort.
  for (const more of [helpers, broken]) {
    if (more.length === 0 || !lacksDefinition(build)) continue;
    sources = [...sources, ...more];
    build = await buildFrom(context, sources);
  }
  return build;
}

/** The line of an `assert` that failed, which is all that C tells without the sanitizer. */
function failedAssertion(stderr: string, isOwn: (file: string) => boolean): SourceLine[] {
  const [, file = "", line] = /^\S+: (?:\.\/)?([^:\n]+):(\d+): .* Assertion /m.exec(stderr) ?? [];
  return isOwn(file) ? [{ file, line: Number(line) }] : [];
}

function lacksDefinition(build: Build): boolean {
  return build.status === "failed" && missesDefinition(build.step);
}

async function buildFrom(context: CContext, sources: string[]): Promise<Build> {
  const { probed, memoryCheck } = context.program.c;
  if (!probed && memoryCheck === "off") return buildPlain(context, sources);
  const { buildProbed } = await import("./probe/build-probed.ts");
  return buildProbed(context, sources);
}

/**
 * The assignment's flags alone decide whether the code builds, as optimising adds some errors and
 * hides others. The program that runs is optimised all the same, for the sake of its time limit.
 */
async function buildPlain(context: CContext, sources: string[]): Promise<Build> {
  const { flags, name } = context.program;
  const buildWith = async (options: string[]): Promise<Build> => {
    const command = linkCommand(context, sources, { options, output: outputPath });
    const step = await runCompiler(context, command, [outputPath]);
    const byHand = linkCommand(context, sources, { options, output: name }, flagsNeeded(context));
    return nativeBuild(context, step, byHand);
  };
  if (flags.length === 0) {
    const optimised = await buildWith(["-O1"]);
    const isFinal = optimised.status === "built" || !mayComeFromOptimising(optimised.step);
    return isFinal ? optimised : buildWith([]);
  }
  const asWritten = await buildWith([]);
  if (asWritten.status === "failed" || flags.some((flag) => flag.startsWith("-O")))
    return asWritten;
  const optimised = await buildWith(["-O1", ...silencing(flags)]);
  return optimised.status === "built" ? optimised : asWritten;
}

// A pragma can make a warning an error, and some systems check calls more closely under -O1.
function mayComeFromOptimising({ stderr }: Execution): boolean {
  return /\[-Werror=|attribute error/.test(stderr.toString());
}

// The assignment's flags follow the sources, as libraries must, and win over ours.
function linkCommand(
  { compiler, program }: CContext,
  sources: string[],
  { options, output }: { options: string[]; output: string },
  { topHeaders, threads } = { topHeaders: true, threads: true },
): string[] {
  const headers = topHeaders ? ["-iquote", "."] : [];
  const ours = ["-g", ...options, ...headers, "-o", output];
  // Under a strict standard, -pthread would also make glibc declare POSIX's functions.
  const threading = program.flags.length > 0 ? "-lpthread" : "-pthread";
  const libraries = ["-lm", ...(threads ? [threading] : [])];
  return [compiler, ...ours, ...sources.map(asArgument), ...program.flags, ...libraries];
}

/** Which of our flags could matter to this code, so that a student is shown no others. */
function flagsNeeded({ extensions, files }: CContext): { topHeaders: boolean; threads: boolean } {
  const code = [...files.keys()].filter(
    (path) => /\.(h\w*|inc|[it]pp)$/i.test(path) || extensions.some((each) => path.endsWith(each)),
  );
  const mentions = (word: string): boolean =>
    code.some((path) => bytesAt(files, path)?.includes(word));
  return {
    topHeaders: code.some((path) => path.includes("/")),
    threads: ["thread", "future", "mutex", "semaphore"].some(mentions),
  };
}

/** Leaves out other programs. Only the compiler can tell a `main` from a comment or an #ifdef. */
async function sortSiblings(context: CContext): Promise<{ helpers: string[]; broken: string[] }> {
  const helpers: string[] = [];
  const broken: string[] = [];
  const toAssembly = [context.compiler, "-iquote", ".", ...context.program.flags, "-S", "-o", "-"];
  for (const path of siblingSources(context, context.extensions)) {
    const step = await runCompiler(context, [...toAssembly, asArgument(path)]);
    if (!succeeded(step)) broken.push(path);
    else if (!/^_?main:/m.test(step.stdout.toString())) helpers.push(path);
  }
  return { helpers, broken };
}
