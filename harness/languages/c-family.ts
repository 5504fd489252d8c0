import { type Execution, succeeded } from "../model/execution.ts";
import type { Build, BuildContext } from "../model/language.ts";
import {
  missesDefinition,
  nativeBuild,
  outputPath,
  withGraderFolder,
  withoutNoise,
} from "./builds.ts";
import { asArgument, namedSources, siblingSources, withCleanSources } from "./sources.ts";

export interface Dialect {
  compiler: string;
  extensions: string[];
}

const headerExtensions = [".h", ".hh", ".hpp", ".hxx"];

// Debug information, and so the linker's messages, would otherwise name the build's folder.
const withRelativePaths = ["sh", "-c", 'exec "$@" "-fdebug-prefix-map=$PWD=."', "sh"];
const linkerNoise = /^(?:\S*\bld: )?(?:\S*\/cc\w{6}\.o: ?)?(?:\.\/)*/gm;

/** Builds the entry alone, and if that leaves a name undefined, with the helpers beside it. */
export async function buildCFamily(dialect: Dialect, context: BuildContext): Promise<Build> {
  const named = namedSources(context);
  let sources = named;
  let step = await link(dialect, context, sources);
  if (missesDefinition(step)) {
    const { helpers, broken } = await sortSiblings(dialect, context);
    // A broken sibling may be an unrelated draft, so its errors are shown only as a last resort.
    for (const more of [helpers, broken]) {
      if (more.length === 0 || !missesDefinition(step)) continue;
      sources = [...sources, ...more];
      step = await link(dialect, context, sources);
    }
  }
  const byHand = linkCommand(dialect, context, sources, context.program.name);
  return nativeBuild(context, withoutNoise(step, linkerNoise), byHand);
}

function link(dialect: Dialect, context: BuildContext, sources: string[]): Promise<Execution> {
  return runCompiler(dialect, context, linkCommand(dialect, context, sources, outputPath));
}

// The assignment's flags follow the sources, as libraries must, and win over ours.
function linkCommand(
  { compiler }: Dialect,
  { program }: BuildContext,
  sources: string[],
  output: string,
): string[] {
  const options = ["-g", "-O1", "-iquote", ".", "-o", output];
  return [compiler, ...options, ...sources.map(asArgument), ...program.flags, "-lm", "-pthread"];
}

/** Leaves out other programs. Only the compiler can tell a `main` from a comment or an #ifdef. */
async function sortSiblings(
  dialect: Dialect,
  context: BuildContext,
): Promise<{ helpers: string[]; broken: string[] }> {
  const helpers: string[] = [];
  const broken: string[] = [];
  const toAssembly = [dialect.compiler, "-iquote", ".", ...context.program.flags, "-S", "-o", "-"];
  for (const path of siblingSources(context, dialect.extensions)) {
    const step = await runCompiler(dialect, context, [...toAssembly, asArgument(path)]);
    if (!succeeded(step)) broken.push(path);
    else if (!/^_?main:/m.test(step.stdout.toString())) helpers.push(path);
  }
  return { helpers, broken };
}

function runCompiler(
  { extensions }: Dialect,
  context: BuildContext,
  command: string[],
): Promise<Execution> {
  const files = withCleanSources(context.files, [...extensions, ...headerExtensions]);
  return context.step(withGraderFolder(files), {
    command: [...withRelativePaths, ...command],
    collect: [outputPath],
  });
}
