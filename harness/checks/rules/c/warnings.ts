// noWarnings.
import { runCompiler } from "../../../languages/c/compiler.ts";
import { bareCode } from "../../../languages/c/directives.ts";
import { asArgument } from "../../../languages/sources.ts";
import { succeeded } from "../../../model/execution.ts";
import { contentsOf, filterTree } from "../../../model/files.ts";
import { KB, MB } from "../../../model/limits.ts";
import { excerpt } from "../../../support/text.ts";
import type { Violation } from "../violation.ts";
import { type RuledSource, Unchecked } from "./ruled-source.ts";

const ourWarning = /^<command-line>: warning: \W_Pragma\W redefined.*\n/m;

/** What the compiler says of the file under `flags`. */
export async function compilerMessages(source: RuledSource, flags: string[]): Promise<string> {
  const { compiler, file } = source;
  const command = [compiler, "-iquote", ".", ...flags, "-S", "-o", "/dev/null", asArgument(file)];
  const step = await runCompiler(source, command);
  if (!succeeded(step)) throw new Unchecked(step);
  return step.stderr.toString().replace(ourWarning, "");
}

export async function warningViolations(
  source: RuledSource,
  flags: string[],
): Promise<Violation[]> {
  const ignoringPragmas = [...source.flags, "-D_Pragma(x)="];
  const messages = await compilerMessages(
    source,
    mayUsePragmaOperator(source) ? ignoringPragmas : flags,
  );
  if (!messages.includes(": warning: ")) return [];
  const under = flags.length > 0 ? ` under ${flags.join(" ")}` : "";
  const log = excerpt(Buffer.from(messages), 3 * KB).trimEnd();
  return [{ message: `${source.file} compiles with warnings${under}.\n${log}` }];
}

// The operator can only be switched off for all files, and the instructor's may need it.
function mayUsePragmaOperator({ files, provided }: RuledSource): boolean {
  if (contentsOf(provided).some((bytes) => bytes.includes("_Pragma"))) return false;
  return contentsOf(filterTree(files, (path) => !provided.has(path))).some((bytes) =>
    /_Pragma|##|%:%:|\?\?[=/]/.test(bareCode(bytes.toString("latin1", 0, 16 * MB))),
  );
}
