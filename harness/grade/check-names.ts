// The names in an assignment that only the presets or the reference module can vouch for.
import { languageOf, languages } from "../languages/languages.ts";
import { type Assignment, casesOf, runsOf } from "../model/assignment.ts";
import { type Place, UsageError } from "../model/errors.ts";
import { knownNamesHint } from "../model/nearest.ts";
import type { OracleDescription } from "../model/oracle.ts";

export function checkEntries(assignment: Assignment): void {
  const programs = new Set(
    casesOf(assignment).flatMap(({ task }) => runsOf(task).map(({ program }) => program)),
  );
  for (const program of programs) {
    if (program.kind !== "preset") continue;
    const unknown = program.entry.find((entry) => !languageOf(entry));
    if (unknown === undefined) continue;
    const endings = languages.flatMap(({ extensions }) => extensions).join(" ");
    throw new UsageError(`no language is known for "${unknown}"`, {
      place: program.place,
      hint: `An entry ends in one of ${endings}. For other languages, use \`build\` and \`run\`.`,
    });
  }
}

export function checkReferenceNames(assignment: Assignment, known: OracleDescription): void {
  for (const { task } of casesOf(assignment)) {
    if (task.kind !== "run") continue;
    const { generate, compare } = task;
    if (generate) checkName("generator", generate.generator, known.generators, generate.place);
    if (compare.mode === "checker") {
      checkName("checker", compare.checker, known.checkers, compare.place);
    }
  }
}

function checkName(noun: string, name: string, known: string[], place: Place): void {
  if (known.includes(name)) return;
  const hint = knownNamesHint(name, known, `${noun}s`);
  throw new UsageError(`the reference has no ${noun} named "${name}"`, { place, hint });
}
