// Why some of the tests cannot be compiled, in words for the student.
import { posix } from "node:path";
import type { Finding } from "../../../model/finding.ts";
import { KB } from "../../../model/limits.ts";
import type { PreparedFiles } from "../../../prepare/prepare-files.ts";
import { explainMissing } from "../../../submission/explain-missing.ts";
import { count, excerpt, firstFew } from "../../../support/text.ts";
import type { UnbuiltSuite } from "../framework.ts";
import type { Compiled, CompileFailure, RightBuild } from "./compile.ts";

const shownErrors = 3;

export function explainFailure({ path, place, errors }: CompileFailure): Finding {
  if (place !== "tests") {
    return {
      kind: "build",
      message: `The build failed.\n${excerpt(Buffer.from(errors), 4 * KB).trimEnd()}`,
      hint: "Fix the first error and try again: the later ones often follow from it.",
    };
  }
  // One missing method is an error in every test that calls it.
  const each = errors.trimEnd().split(/\n(?=\S.*:\d+: )/);
  const gistOf = (error: string): string => error.replace(/^.*?: |\n.*\n *\^/g, "");
  const distinct = each.filter(
    (error, at) => each.findIndex((other) => gistOf(other) === gistOf(error)) === at,
  );
  const shown = firstFew(distinct, shownErrors, (rest) => `… and ${count(rest, "more error")}`);
  return {
    kind: "build",
    message: `${posix.basename(path)} does not compile with your code.\n${excerpt(Buffer.from(shown.join("\n")), 4 * KB)}`,
    hint: "The tests use something that your code lacks, or declares in another way. Check each name, the types of parameters and results, `static`, `private` and `throws`.",
  };
}

/** The cause of the first failure. It is public where it can be told without the tests. */
export function whyUnbuilt(
  { failures, declared }: Compiled,
  right: RightBuild | undefined,
  prepared: PreparedFiles,
): UnbuiltSuite | undefined {
  const failure = failures.find(({ place }) => place === "own") ?? failures[0];
  if (!failure) return undefined;
  const absent = failure.place === "tests" ? absentClass(declared, right, prepared) : undefined;
  const isPublic = absent !== undefined || failure.place === "own";
  return { status: "unbuilt", finding: absent ?? explainFailure(failure), isPublic };
}

function absentClass(
  declared: string[],
  right: RightBuild | undefined,
  { missing, handedIn, own }: PreparedFiles,
): Finding | undefined {
  const [name, path] = right?.needed.find(([each]) => !declared.includes(each)) ?? [];
  const unsent = missing.find((each) => each.endsWith(".java"));
  if (!name || !path) return !right && unsent ? explainMissing([unsent], handedIn) : undefined;
  const [wantedPackage, simple] = partsOf(name);
  const namesake = declared.find((each) => partsOf(each)[1] === simple);
  if (namesake) {
    const where = (name: string): string => (name ? `the package ${name}` : "no package");
    return {
      kind: "build",
      message: `Your class ${simple} is in ${where(partsOf(namesake)[0])}, and must be in ${where(wantedPackage)}.`,
      hint: wantedPackage
        ? `Start its file with: package ${wantedPackage};`
        : "Remove the `package` line from its file.",
    };
  }
  const file = posix.basename(path);
  if (file === `${simple}.java` && ![...own].some((each) => posix.basename(each) === file))
    return explainMissing(
      [missing.find((each) => posix.basename(each) === file) ?? file],
      handedIn,
    );
  return {
    kind: "build",
    message: `Your code has no class ${name}.`,
    hint: "Check its spelling: upper and lower case differ. It must not be inside another class.",
  };
}

function partsOf(className: string): [packageName: string, simpleName: string] {
  const dot = className.lastIndexOf(".");
  return [className.slice(0, Math.max(dot, 0)), className.slice(dot + 1)];
}
