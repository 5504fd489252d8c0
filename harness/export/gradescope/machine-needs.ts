import { librariesFor } from "../../languages/calls/libraries.ts";
import { languageOf, languages } from "../../languages/languages.ts";
import {
  type Assignment,
  type ComparedRun,
  casesOf,
  comparedRunsOf,
  presetsOf,
  programsOf,
  runsOf,
} from "../../model/assignment.ts";
import { checkerProgramsOf } from "../../model/checkers.ts";
import { commandsOf, wordsOf } from "../../model/commands.ts";
import { callValuesOf } from "../../model/expectations.ts";

export interface MachineNeeds {
  debianPackages: string[];
  /** What the assignment's own commands start, and no known package has. */
  otherTools: string[];
}

const otherNames: Record<string, string> = { cc: "gcc", "c++": "g++", python: "python3" };
const toolPackages = new Map([
  ...["make", "cmake", "clang", "valgrind"].map((name) => [name, name] as const),
  ["cargo", "cargo"],
  ["gcov", "gcc"],
  ["nm", "gcc"],
  ["clang++", "clang"],
  ["python", "python-is-python3"],
  ["pytest", "python3-pytest"],
]);

/** What a machine must have, beside Node, to grade this assignment. */
export function machineNeeds(
  assignment: Assignment,
  referenceSources: readonly string[] = [],
  /** The runs with their generated inputs and the reference's answers. */
  answered: readonly ComparedRun[] = [],
): MachineNeeds {
  const cases = casesOf(assignment);
  const programs = programsOf(cases);
  const commands = commandsOf(runsOf(cases));
  const needed = cases.flatMap(({ needs }) => needs.tools);
  const words = [...commands.flatMap(wordsOf), ...needed];
  // What a Makefile or a script of the instructor's runs is not known, but the sources hint at it.
  const hints =
    commands.length > 0
      ? [...words, ...(assignment.submit ?? []), ...assignment.provided.keys()]
      : [];
  const sources = [
    ...presetsOf(cases).flatMap(({ entry }) => entry),
    ...cases.flatMap(({ needs }) => needs.files),
    ...hints,
    ...referenceSources,
    ...checkerProgramsOf(cases).flatMap(({ files }) => [...files.keys()]),
  ];
  const tools = new Set(words.map((word) => otherNames[word] ?? word));
  const used = languages.filter(
    (language) =>
      language.tools.some((tool) => tool !== "awk" && tools.has(tool)) ||
      sources.some((path) => languageOf(path) === language),
  );
  const values = [...comparedRunsOf(cases), ...answered].flatMap(callValuesOf);
  const packages = new Set([
    ...used.map(({ debianPackage }) => debianPackage),
    ...cases.flatMap(({ needs }) => needs.debianPackages),
    ...used
      .flatMap(({ calls }) => librariesFor(values, calls))
      .map(({ debianPackage }) => debianPackage),
    ...words.flatMap((word) => toolPackages.get(word) ?? []),
    ...(used.length === 0 && (tools.has("make") || tools.has("cmake")) ? ["gcc", "g++"] : []),
    ...(programs.some(({ c }) => c.memoryCheck === "valgrind") ? ["valgrind"] : []),
  ]);
  // gcc brings binutils and gcov with it, but only recommends the C library's headers.
  if (packages.has("gcc")) packages.add("libc6-dev");
  // Debian's Node is too old for casegrade, whose own Node serves the students too.
  packages.delete("nodejs");
  const known = new Set([
    ...languages.flatMap((each) => each.tools),
    ...toolPackages.keys(),
    ...packages,
  ]);
  const started = commands.flatMap((command) =>
    command.kind === "words" ? command.words.slice(0, 1) : [],
  );
  return {
    debianPackages: [...packages].sort(),
    otherTools: [...new Set([...started, ...needed])].filter(
      (tool) => !known.has(otherNames[tool] ?? tool) && !tool.includes("/", 1),
    ),
  };
}
