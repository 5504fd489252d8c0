import { languages } from "../languages/languages.ts";
import { openSandbox, toolLocations } from "../sandbox/open-sandbox.ts";
import { print } from "./terminal.ts";

const needs = [
  ...languages,
  { name: "valgrind", tools: ["valgrind"], debianPackage: "valgrind" },
  { name: "C checks", tools: ["nm", "objcopy", "addr2line"], debianPackage: "binutils" },
  { name: "coverage", tools: ["gcov"], debianPackage: "gcc" },
  { name: "make", tools: ["make"], debianPackage: "make" },
];

/** What is missing is no failure: few courses need every language. */
export async function doctor(): Promise<void> {
  const { sandbox, unavailable } = await openSandbox({ jobs: 1, isolation: "best" });
  await sandbox.close();
  print(`Isolation: ${sandbox.isolation}`);
  if (unavailable)
    print(`  The sandbox cannot start: ${unavailable.reason}\n  ${unavailable.remedy}`);
  else print("  Programs run in the Linux sandbox.");

  const locations = await toolLocations(
    sandbox.isolation,
    needs.flatMap(({ tools }) => tools),
  );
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
  if (packages.length > 0) {
    print(
      `\nTo install what is missing, on Debian or Ubuntu:\n  sudo apt-get install ${[...new Set(packages)].join(" ")}`,
    );
  }
}
