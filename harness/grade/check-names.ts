// The names in an assignment that only the presets or the reference module can vouch for.
import { dialectOf, noCallsHint } from "../languages/calls/dialects.ts";
import { languageOf, languages } from "../languages/languages.ts";
import { type Assignment, type Case, casesOf, presetsOf, tasksOf } from "../model/assignment.ts";
import { type Place, UsageError } from "../model/errors.ts";
import { knownNamesHint } from "../model/nearest.ts";
import type { OracleDescription } from "../model/oracle.ts";

export function checkEntries(assignment: Assignment): void {
  const tasks = tasksOf(assignment);
  for (const task of tasks) if (task.kind === "rules") requireC(task.file, task.place);
  for (const program of presetsOf(tasks)) {
    const check = program.probed ? requireC : requireLanguage;
    for (const entry of program.entry) check(entry, program.place);
  }
  for (const each of casesOf(assignment)) requireCallable(each);
}

function requireCallable({ task, place }: Case): void {
  if (task.kind !== "run" || !task.input.call || task.program.kind !== "preset") return;
  const entry = task.program.entry.find((file) => !dialectOf(languageOf(file)));
  if (entry) throw new UsageError(`a call cannot load "${entry}"`, { place, hint: noCallsHint });
}

function requireLanguage(file: string, place: Place): void {
  if (languageOf(file)) return;
  const endings = languages.flatMap(({ extensions }) => extensions).join(" ");
  throw new UsageError(`no language is known for "${file}"`, {
    place,
    hint: `An entry ends in one of ${endings}. For other languages, use \`build\` and \`run\`.`,
  });
}

function requireC(file: string, place: Place): void {
  if (languageOf(file)?.compiler) return;
  throw new UsageError(`"${file}" is not a C or C++ source file`, {
    place,
    hint: "rules, coverage, driver, secret, fault, closeFiles and forbidCalls are for C and C++.",
  });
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
