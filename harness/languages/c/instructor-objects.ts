// What is compiled away from the student's files, once for a whole class.
import { posix } from "node:path";
import {
  bytesAt,
  contentsOf,
  type FileTree,
  filterTree,
  graderFolder,
  overlay,
  underFolder,
} from "../../model/files.ts";
import type { BuildContext } from "../../model/language.ts";
import { cleanText } from "../../support/clean-text.ts";
import { hasExtension } from "../sources.ts";
import { type Compiled, type CompiledObject, refusal, standardInput } from "./compile-object.ts";
import { type Compilation, compileWatched } from "./compile-watched.ts";
import { headerExtensions } from "./compiler.ts";
import { withDirectivesIgnored } from "./directives.ts";
import { isStandardHeader, reservedNames } from "./library-names.ts";
import { orGraderError } from "./probe/recorder.ts";

const keywords = "main if else for while do switch return sizeof cout cerr cin endl".split(" ");

/** A driver sees the student's files only if it includes one of them. */
export async function compileDriver(
  context: BuildContext,
  how: Compilation,
  name: string,
  index: number,
): Promise<Compiled> {
  const files = overlay(context.provided, underFolder(graderFolder, context.program.c.driver));
  const [path, label] = [`${graderFolder}/${name}`, `driver-${index}`];
  const alone = await compileWatched({ files, step: context.sharedStep }, how, path, label);
  const needsTheirs =
    alone.status === "failed" &&
    /fatal error: .*(No such file|not found)/.test(alone.step.stderr.toString());
  return needsTheirs
    ? compileAmongTheirs(context, how, name, label)
    : orGraderError(alone, `The driver ${name}`);
}

/** The driver comes through a pipe, so there is no file for their header to include or to quote. */
async function compileAmongTheirs(
  context: BuildContext,
  how: Compilation,
  name: string,
  label: string,
): Promise<Compiled> {
  const { program, provided } = context;
  const path = `${graderFolder}/${name}`;
  const source = cleanText(bytesAt(program.c.driver, name) ?? Buffer.of());
  const stdin = Buffer.concat([Buffer.from(`#line 1 ${JSON.stringify(path)}\n`), source]);
  const step: BuildContext["step"] = (files, request) => context.step(files, { ...request, stdin });
  const headers = filterTree(program.c.driver, (each) => hasExtension(each, headerExtensions));
  const reserved = reservedNames(program.c, provided);
  const files = overlay(harmlessToDriver(context, reserved), underFolder(graderFolder, headers));
  const language = how.compiler === "gcc" && name.endsWith(".c") ? "c" : "c++";
  const flags = ["-iquote", posix.dirname(path), ...how.flags, "-x", language];
  const result = await compileWatched({ files, step }, { ...how, flags }, standardInput, label);
  if (result.status === "failed") return { ...result, byHand: undefined };
  const taken = result.symbols.find(
    (each) => each.kind !== "undefined" && reserved.includes(each.symbol),
  );
  return taken
    ? refusal(`Your header defines ${taken.name}, which belongs to the C library.`)
    : result;
}

/** The files, without the student's that would replace another's header or redefine its words. */
function harmlessToDriver(
  { files, provided, program }: BuildContext,
  reserved: string[],
): FileTree {
  const ours = new Set(
    [...provided.keys(), ...program.c.driver.keys()].map((path) => posix.basename(path)),
  );
  const code = contentsOf(program.c.driver).join("\n");
  // A course may have its students write a string.h of their own.
  const isAskedFor = (name: string): boolean =>
    !name.startsWith("std") && code.includes(`"${name}"`);
  // C++'s own headers have no extension.
  const shadows = (name: string): boolean =>
    ours.has(name) || ((isStandardHeader(name) || /^[a-z_]+$/.test(name)) && !isAskedFor(name));
  const isOwn = (path: string): boolean => !provided.has(path);
  const kept = filterTree(files, (path) => !isOwn(path) || !shadows(posix.basename(path)));
  const asserting = /<c?assert(\.h)?>/.test(code) ? ["assert", "NDEBUG"] : [];
  return withDirectivesIgnored(kept, isOwn, { macros: [...reserved, ...keywords, ...asserting] });
}

/** The object has no debug information, which could quote its source. */
export async function compileSecret(
  { program, provided, sharedStep }: BuildContext,
  how: Compilation,
  name: string,
  index: number,
): Promise<CompiledObject> {
  const files = overlay(provided, underFolder(graderFolder, program.c.secret));
  const stripped = { ...how, added: [...how.added, "-g0"] };
  const [path, label] = [`${graderFolder}/${name}`, `secret-${index}`];
  const result = await compileWatched({ files, step: sharedStep }, stripped, path, label);
  return orGraderError(result, `The secret source ${name}`);
}
