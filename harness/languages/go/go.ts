import { posix } from "node:path";
import type { Execution } from "../../model/execution.ts";
import { bytesAt, fileEntry, overlay } from "../../model/files.ts";
import type { Build, BuildContext, Language } from "../../model/language.ts";
import { type Limits, MB } from "../../model/limits.ts";
import { missesDefinition, nativeBuild, outputPath } from "../builds.ts";
import { type Frame, lastLines, ownLines } from "../frames.ts";
import { asArgument, namedSources, siblingSources } from "../sources.ts";
import { freshModule, type GoModule } from "./module.ts";
import { checkSyntax } from "./rules/check-syntax.ts";
import { constructs } from "./rules/constructs.ts";
import { findGoToolchain, goBuild } from "./toolchain.ts";

export const go: Language = {
  name: "Go",
  extensions: [".go"],
  grammar: "go",
  constructs,
  tools: ["go", "awk"],
  debianPackage: "golang-go",
  needsMain: true,
  runtime: { sign: /\.go$|^go$/, env: goSettings },
  build,
  checkSyntax,
  readTrace: (stderr, isOwn) => ownLines(framesOfPanic(stderr), isOwn),
  ranOutOfMemory: (stderr) => /^fatal error: (runtime: )?out of memory/m.test(stderr),
};

// Prints the files of package main that have no main function outside a comment.
const listHelpers = String.raw`
  FNR == 1 { inComment = 0 }
  /^[ \t]*\/\*/ { inComment = 1 }
  !inComment && /^[ \t]*package[ \t]+main([^A-Za-z0-9_]|$)/ { inMain[FILENAME] = 1 }
  !inComment && /(^|;)[ \t]*func[ \t]+main[ \t]*\(/ { isProgram[FILENAME] = 1 }
  /\*\// { inComment = 0 }
  END { for (file in inMain) if (!(file in isProgram)) print file }`;

async function build(context: BuildContext): Promise<Build> {
  const { entry, program } = context;
  const { version, cache } = await findGoToolchain(context);
  const fresh = freshModule(context, version);
  const module = { ...fresh, files: overlay(fresh.files, cache) };
  // Sources in other folders are other packages, which Go finds by their imports.
  let sources = namedSources(context).filter((at) => posix.dirname(at) === posix.dirname(entry));
  let step = await compile(context, module, sources);
  const helpers = missesDefinition(step) ? await findHelpers(context, fresh) : [];
  if (helpers.length > 0) {
    sources = [...sources, ...helpers];
    step = await compile(context, module, sources);
  }
  const byHand = ["go", "build", "-o", program.name, ...program.flags, ...sources.map(asArgument)];
  return nativeBuild(context, explained(step, fresh.root, entry), byHand);
}

function compile(context: BuildContext, module: GoModule, sources: string[]): Promise<Execution> {
  const files = new Map(module.files);
  const args = sources.map((path, index) => {
    const { dir, base } = posix.parse(path);
    if (/^[a-z\d]/i.test(base)) return path;
    // Go refuses or ignores such a name. The directive keeps it in messages and panics.
    const alias = posix.join(dir, `casegrade${index}.go`);
    const directive = Buffer.from(`//line ${base}:1:1\n`);
    files.set(alias, fileEntry(Buffer.concat([directive, bytesAt(files, path) ?? Buffer.of()])));
    return alias;
  });
  const paths = args.map((path) => `./${posix.relative(module.root, path)}`);
  return goBuild(context, files, [module.root, ...context.program.flags, ...paths]);
}

async function findHelpers(context: BuildContext, { files }: GoModule): Promise<string[]> {
  const siblings = siblingSources(context, go.extensions).filter((at) => !at.endsWith("_test.go"));
  if (siblings.length === 0) return [];
  const command = ["awk", listHelpers, ...siblings.map((path) => `./${path}`)];
  const listed = (await context.step(files, { command })).stdout.toString().split("\n");
  return siblings.filter((path) => listed.includes(`./${path}`));
}

/** `step`, with paths as the submission has them, and as a failure if it made no program. */
function explained(step: Execution, root: string, entry: string): Execution {
  if (bytesAt(step.files, outputPath)?.toString("latin1", 0, 7) === "!<arch>") {
    const stderr = Buffer.from(`${entry}: a program must start with "package main"\n`);
    return { ...step, ending: { kind: "exited", code: 1 }, stderr };
  }
  return withPlainErrors(step, root);
}

/** What `go` wrote in the folder `root`, with paths as the submission has them. */
export function withPlainErrors(step: Execution, root: string): Execution {
  const message = step.stderr
    .toString()
    .replace(
      /(?:cannot find module providing|no required module provides) package ([^\s:;]+).*(?:\n\t.*)*|\S+: module lookup disabled by GOPROXY=off/g,
      (_, name = "a package") =>
        `error: ${name} is not in the standard library or in your files, and packages are not downloaded here`,
    )
    .replace(/^go: (downloading|finding) .*\n/gm, "")
    .replace(/^# (command-line-arguments|\[command-line-arguments\])\n/gm, "")
    .replace(
      /^(\t?)([^\n\t:]+\.go)(?=:\d)/gm,
      (_, indent, path) => indent + posix.join(root, path),
    );
  return { ...step, stderr: Buffer.from(message) };
}

// A frame is two lines: the function with its arguments, and then its place.
function framesOfPanic(stderr: string): Frame[] {
  const [, firstGoroutine = ""] = stderr.split(/^goroutine \d+ .*:$/m, 2);
  const lines = lastLines(firstGoroutine);
  return lines.flatMap((text, index) => {
    const place = /^\t(?<file>.+):(?<line>\d+)(?: |$)/.exec(text)?.groups;
    const call = /^(?<owner>[^\s(]+?)\.(?<name>[^\s/]+)\([^(]*\)$/.exec(lines[index - 1] ?? "");
    if (!place || !call?.groups) return [];
    const { owner, name } = call.groups;
    // The standard library's file may be named like one of the student's.
    const isLibrary = owner !== "main" && place.file?.includes(`/src/${owner}/`);
    return isLibrary ? [] : { ...place, name };
  });
}

function goSettings({ memory }: Limits): Record<string, string> {
  return {
    // Go starts a thread for each core, which on a large machine passes the limit on processes.
    GOMAXPROCS: "4",
    // Otherwise garbage may grow as large as the live data before it is collected.
    GOMEMLIMIT: String(Math.floor(Math.max(memory * 0.9 - 8 * MB, memory / 2))),
  };
}
