import { frameworks } from "../checks/tests/frameworks.ts";
import { Toolbox } from "../compile/toolbox.ts";
import { languages } from "../languages/languages.ts";
import { type Sandbox, succeeded } from "../model/execution.ts";
import { noFiles } from "../model/files.ts";
import type { Library } from "../model/language.ts";
import { defaultBuildLimits } from "../model/limits.ts";
import { openSandbox, toolLocations } from "../sandbox/open-sandbox.ts";
import { print } from "./terminal.ts";

const needs = [
  ...languages,
  { name: "valgrind", tools: ["valgrind"], debianPackage: "valgrind" },
  { name: "C checks", tools: ["nm", "objcopy", "addr2line"], debianPackage: "binutils" },
  { name: "coverage", tools: ["gcov"], debianPackage: "gcc" },
  { name: "make", tools: ["make"], debianPackage: "make" },
];

const linters = ["pycodestyle", "flake8", "pylint", "checkstyle", "clang-format"];

const libraries: Library[] = [
  ...languages.flatMap(({ calls }) => Object.values(calls?.tagLibraries ?? {})),
  ...Object.entries(frameworks).flatMap(([name, { findInstalled: load, debianPackages }]) =>
    load ? { name, load, debianPackage: debianPackages.join(" ") } : [],
  ),
];

/** What is missing is no failure: few courses need every language. */
export async function doctor(): Promise<void> {
  const { sandbox, unavailable } = await openSandbox({ jobs: 1, isolation: "best" });
  const absentLibraries = await absentAmong(libraries, sandbox).finally(() => sandbox.close());
  print(`Isolation: ${sandbox.isolation}`);
  if (unavailable)
    print(`  The sandbox cannot start: ${unavailable.reason}\n  ${unavailable.remedy}`);
  else print("  Programs run in the Linux sandbox.");

  const locations = await toolLocations(sandbox.isolation, [
    ...needs.flatMap(({ tools }) => tools),
    ...linters,
  ]);
  const absent = (tools: string[]): string[] => tools.filter((tool) => !locations.get(tool));
  print("\nLanguages and tools:");
  for (const { name, tools } of needs) {
    const missing = absent(tools);
    const state =
      missing.length > 0 ? `missing: ${missing.join(", ")}` : locations.get(tools[0] ?? "");
    print(`  ${missing.length > 0 ? "✗" : "✓"} ${name.padEnd(11)} ${state}`);
  }
  const packages = needs.flatMap(({ tools, debianPackage }) =>
    absent(tools).length > 0 ? debianPackage : [],
  );
  for (const library of libraries) {
    const isAbsent = absentLibraries.includes(library);
    const interpreter = library.load[0] === "python3" ? locations.get("python3") : undefined;
    const state = `${isAbsent ? "missing" : "installed"}${interpreter ? ` for ${interpreter}` : ""}`;
    print(`  ${isAbsent ? "✗" : "✓"} ${library.name.padEnd(11)} ${state}`);
    // Debian's package is of no use to an interpreter from elsewhere.
    if (isAbsent && (interpreter?.startsWith("/usr/bin/") ?? true))
      packages.push(library.debianPackage);
  }
  print("\nLinters, for `lint` cases:");
  for (const name of linters) {
    const place = locations.get(name);
    print(`  ${place ? "✓" : "○"} ${name.padEnd(12)} ${place ?? "not installed"}`);
  }
  if (packages.length > 0) {
    print(
      `\nTo install what is missing, on Debian or Ubuntu:\n  sudo apt-get install ${[...new Set(packages)].join(" ")}`,
    );
  }
}

/** Asked in the sandbox, whose interpreter need not be the one on the user's PATH. */
async function absentAmong(wanted: readonly Library[], sandbox: Sandbox): Promise<Library[]> {
  const { step } = new Toolbox(sandbox).under(defaultBuildLimits);
  const loads = await Promise.all(wanted.map(({ load }) => step(noFiles, { command: load })));
  return wanted.filter((_, at) => !loads[at] || !succeeded(loads[at]));
}
