import type { Build, BuildContext, Language } from "../model/language.ts";
import { nativeBuild, outputPath, withGraderFolder } from "./builds.ts";
import { framesIn, ownLines } from "./frames.ts";
import { asArgument, withCleanSources } from "./sources.ts";

export const rust: Language = {
  name: "Rust",
  extensions: [".rs"],
  tools: ["rustc", "cc"],
  debianPackage: "rustc",
  build,
  readTrace(stderr, isOwn) {
    // The student's files are compiled by relative paths, and the standard library's were not.
    const frames = framesIn(stderr, framePattern).filter(({ file }) => !file?.startsWith("/"));
    return ownLines(frames, isOwn);
  },
  ranOutOfMemory: (stderr) => /^memory allocation of \d+ bytes failed/m.test(stderr),
};

// A panic's place (after its message, before Rust 1.73), or a frame under RUST_BACKTRACE.
const framePattern = /(?:panicked at (?:'.*', )?|^ +at )(?<file>.+\.rs):(?<line>\d+):\d+:?$/;

/** Most programs mean the same in both editions, and every rustc in use knows the older one. */
async function build(context: BuildContext): Promise<Build> {
  const built = await buildEdition(context, "2021");
  const wantsNewer =
    built.status === "failed" && /(Rust|edition) 2024/.test(`${built.step.stderr}`);
  return wantsNewer ? buildEdition(context, "2024") : built;
}

async function buildEdition(context: BuildContext, edition: string): Promise<Build> {
  const { flags, name } = context.program;
  const compile = [
    "rustc",
    ...(flags.some((flag) => flag.startsWith("--edition")) ? [] : [`--edition=${edition}`]),
    // The default is the file's name, which may hold what a crate's name cannot.
    "--crate-name=main",
    "-Copt-level=1",
    "-Cstrip=debuginfo",
    ...flags,
    asArgument(context.entry),
  ];
  const files = withGraderFolder(withCleanSources(context.files, rust.extensions));
  const command = [...compile, "-o", outputPath];
  const step = await context.step(files, { command, collect: [outputPath] });
  return nativeBuild(context, step, [...compile, "-o", name]);
}
