import { hasExtension } from "../../languages/sources.ts";
import { commandLine, pathsIn } from "../../model/commands.ts";
import { bytesAt, type FileTree, filterTree, overlay } from "../../model/files.ts";
import type { Verdict } from "../../model/report.ts";
import { simpleCommandsOf } from "../../model/shell-script.ts";
import type { CaseContext } from "../check-kind.ts";
import { type Attempt, goError, limitVerdict, linterError } from "./blame.ts";
import { type ChosenFiles, chooseFiles } from "./choose-files.ts";
import { styleVerdict, uncheckedVerdict } from "./describe.ts";
import { folderFor, type LintFolder } from "./folder.ts";
import { withGoFiles } from "./go-files.ts";
import { goVet, linters as knownLinters, type Linter, linterNamed } from "./linters.ts";
import { outcomeOf } from "./outcome.ts";
import { linterCalls, pathsChecked } from "./read-command.ts";
import { runLinter } from "./run-linter.ts";
import { withoutSilencing } from "./silencing.ts";
import { firstSyntaxError } from "./syntax-errors.ts";
import type { LintFinding, LintTask } from "./task.ts";

export async function judgeLint(task: LintTask, { builds }: CaseContext): Promise<Verdict> {
  const { prepared, toolbox } = builds;
  const { sandbox } = toolbox;
  const tools = toolbox.under(task.limits);
  const provided = overlay(prepared.provided, task.given);
  const linters = lintersOf(task, provided);
  const chosen = chooseFiles(task.checked ?? pathsChecked(task.run), linters, prepared, provided);
  if ("kind" in chosen)
    return { status: chosen.kind === "style" ? "failed" : "skipped", ...chosen };

  const { silencers, ...shown } = await shownFiles(task, chosen, linters);
  const folder = folderFor(shown, linters);
  const mayStartGo =
    linters.length === 0 && [...chosen.checked.keys()].some((path) => path.endsWith(".go"));
  if (linters.includes(goVet) || (mayStartGo && (await sandbox.hasTool("go"))))
    folder.files = await withGoFiles(folder.files, prepared.sources, tools);
  const run = await runLinter(task, folder, sandbox);
  const attempt: Attempt = { task, folder, sandbox, run };
  const isDirect = linterCalls(simpleCommandsOf(task.run)).length > 0;
  const { findings, stop, failure } = outcomeOf(run, folder, linters, isDirect);
  const own = filterTree(prepared.sources, (path) => !provided.has(path));

  const isSuspected = failure !== undefined;
  const sources = checkedIn(folder, chosen);
  const syntaxError = await firstSyntaxError({
    ...folder,
    sources,
    sandbox,
    tools,
    isSuspected,
  });
  if (syntaxError) {
    const file = folder.origins.get(syntaxError.file) ?? syntaxError.file;
    return uncheckedVerdict({ ...syntaxError, file }, own);
  }
  // Python has just read the file, so the linter is older than the language.
  if (stop?.text.startsWith("E9") && (await sandbox.hasTool("python3")))
    throw linterError(attempt, "could not read code that Python can read");
  const mayBeGoError = linters.includes(goVet) && (isSuspected || findings.length > 0);
  const error =
    stop ??
    (mayBeGoError && (await goError(attempt, findings, (file) => chosen.checked.has(file))));
  if (error) return uncheckedVerdict(error, own);

  const isFlood = run.ending.kind === "limit" && run.ending.limit === "output";
  if (failure && !(isFlood && findings.length * task.each >= 1)) {
    const verdict = await limitVerdict(attempt);
    if (verdict) return verdict;
    throw linterError(attempt, failure);
  }
  const verdict = styleVerdict([...silencers, ...findings], task.each, own, isFlood);
  return verdict.kind && findings.length > 0
    ? { ...verdict, reproduce: commandLine(task.run) }
    : verdict;
}

/** Those that the command starts, or else those that a provided script in it names. */
function lintersOf({ run }: LintTask, provided: FileTree): Linter[] {
  const started = linterCalls(simpleCommandsOf(run)).map(({ linter }) => linter);
  if (started.length > 0) return [...new Set(started)];
  const paths = pathsIn(run).map((word) => (word === "make" ? "Makefile" : word));
  const scripts = paths.flatMap((path) => bytesAt(provided, path)?.toString() ?? []);
  // By themselves, "go" and "fmt" are ordinary words.
  const words = scripts.join("\n").match(/go(?= vet\b)|[\w.-]{4,}/g) ?? [];
  return [...new Set(words.flatMap((word) => linterNamed(word) ?? []))];
}

async function shownFiles(
  { forbidSilencing }: LintTask,
  chosen: ChosenFiles,
  linters: readonly Linter[],
): Promise<ChosenFiles & { silencers: LintFinding[] }> {
  if (!forbidSilencing) return { ...chosen, silencers: [] };
  const paths = [...chosen.checked.keys()];
  // An unknown linter may obey the comments of any other for its language.
  const obeyed =
    linters.length > 0
      ? linters
      : knownLinters.filter(({ extensions }) =>
          paths.some((path) => hasExtension(path, extensions)),
        );
  const { sources, findings } = await withoutSilencing(chosen.checked, obeyed);
  return { ...chosen, checked: sources, silencers: findings };
}

/** The checked files, by the paths that they have in the folder. */
function checkedIn({ files, origins }: LintFolder, { checked }: ChosenFiles): Map<string, Buffer> {
  return new Map(
    [...origins].flatMap(([path, origin]) => {
      const bytes = checked.has(origin) && bytesAt(files, path);
      return bytes ? [[path, bytes]] : [];
    }),
  );
}
