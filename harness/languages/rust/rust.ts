import { posix } from "node:path";
import { succeeded } from "../../model/execution.ts";
import { bytesAt, type FileTree, graderFolder, overlay, parentsOf } from "../../model/files.ts";
import type { Build, BuildContext, Language } from "../../model/language.ts";
import { nativeBuild, outputPath, shellLine, withGraderFolder } from "../builds.ts";
import { framesIn, ownLines } from "../frames.ts";
import { asArgument, withCleanSources } from "../sources.ts";
import { checkSyntax } from "./rules/check-syntax.ts";
import { constructs } from "./rules/constructs.ts";

export const rust: Language = {
  name: "Rust",
  extensions: [".rs"],
  grammar: "rust",
  constructs,
  tools: ["rustc", "cc"],
  debianPackage: "rustc",
  needsMain: true,
  build,
  checkSyntax,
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
  const rustc = (crate: string, ...args: string[]): string[] => [
    "rustc",
    ...(flags.some((flag) => flag.startsWith("--edition")) ? [] : [`--edition=${edition}`]),
    // The default is the file's name, which may hold what a crate's name cannot.
    `--crate-name=${crate}`,
    "-Copt-level=1",
    "-Cstrip=debuginfo",
    ...flags,
    ...args,
  ];
  let files = withGraderFolder(withCleanSources(context.files, rust.extensions));
  const library = libraryOf(files, context.entry);
  const linked = library ? [`--extern=${library.name}=${libraryPath}`] : [];
  if (library) {
    const source = asArgument(library.path);
    const command = rustc(library.name, "--crate-type=rlib", source, "-o", libraryPath);
    const step = await context.step(files, { command, collect: [libraryPath] });
    if (!succeeded(step)) return { status: "failed", step };
    files = overlay(files, step.files);
  }
  const compile = rustc("main", ...linked, asArgument(context.entry));
  const command = [...compile, "-o", outputPath];
  const step = await context.step(files, { command, collect: [outputPath] });
  const built = nativeBuild(context, step, [...compile, "-o", name]);
  if (!library || built.status === "failed") return built;
  const run = shellLine(["cargo", "run", "-q", "--manifest-path", library.manifest, "--"]);
  return { ...built, byHand: { run } };
}

const libraryPath = `${graderFolder}/libown.rlib`;

/** The src/lib.rs of a Cargo package, if the entry uses it by the package's name. */
function libraryOf(
  files: FileTree,
  entry: string,
): Record<"name" | "path" | "manifest", string> | undefined {
  const path = posix.join(posix.dirname(entry), "lib.rs");
  const folders = [".", ...parentsOf(entry)].map((folder) => posix.join(folder, "Cargo.toml"));
  const manifest = folders.findLast((each) => files.has(each));
  if (!manifest || path === entry || !files.has(path)) return undefined;
  const names = `${bytesAt(files, manifest)}`.matchAll(
    /^[ \t]*name[ \t]*=[ \t]*["']([\w-]{1,100})["']/gm,
  );
  const source = `${bytesAt(files, entry)}`;
  const name = [...names]
    .map(([, written = ""]) => written.replaceAll("-", "_"))
    .find((each) => new RegExp(`\\b${each}(::|;)`).test(source) && !source.includes(`mod ${each}`));
  return name ? { name, path, manifest } : undefined;
}
