import { buildFailure } from "../../../compile/build-step.ts";
import { java } from "../../../languages/java/java.ts";
import { ownClasses } from "../../../languages/java/own-classes.ts";
import { overlay, treeOf, underFolder } from "../../../model/files.ts";
import type { Suite, SuiteSetup, UnbuiltSuite } from "../framework.ts";
import { findJars, type SuiteJars } from "./class-path.ts";
import { toolsFolder } from "./compile.ts";
import { whyUnbuilt } from "./compile-errors.ts";
import { compileSubmission } from "./right-build.ts";
import { suiteRunner } from "./run.ts";

const alwaysUsed = [
  ...["CompileJava", "CompileTests", "SourceNames", "Signatures", "LibraryGaps"],
  ...["JUnitMain", "JUnitSelection", "JUnitReport", "JUnitFailure", "JUnitWatch"],
];
const extensionsPath = "META-INF/services/org.junit.jupiter.api.extension.Extension";

export async function buildJUnitSuite(setup: SuiteSetup): Promise<Suite | UnbuiltSuite> {
  const { task, prepared, toolbox } = setup;
  const { buildLimits } = task.run.program;
  const steps = toolbox.under(buildLimits);
  await steps.requireTools(java.tools, java.debianPackage);
  const jars = findJars(setup);
  const { engines, extensions } = partsFor(jars);
  const assets = [...alwaysUsed, ...engines, ...extensions].map((name) => `${name}.java`);
  const services = treeOf({
    [extensionsPath]: extensions.map((name) => `casegrade.junit.${name}\n`).join(""),
  });
  const tools = underFolder(
    toolsFolder,
    overlay(await ownClasses(steps, assets, jars.ofRunner), services),
  );
  const { compiled, known } = await compileSubmission({ task, jars: jars.all, tools }, setup);
  if ("ending" in compiled)
    return { status: "unbuilt", finding: buildFailure(compiled, buildLimits), isPublic: false };
  const unbuilt = whyUnbuilt(compiled, known, prepared);
  const isBroken = (path: string): boolean => compiled.failures.some((each) => each.path === path);
  if (unbuilt && task.testFiles.every(isBroken)) return unbuilt;
  return {
    status: "built",
    canSelect: true,
    run: suiteRunner(setup, compiled, { tools, engines, jars: jars.all.paths }),
    whyNonePassed: async () => unbuilt,
  };
}

/** The classes of our runner that these jars allow. */
function partsFor(jars: SuiteJars): Record<"engines" | "extensions", string[]> {
  const when = (isThere: boolean, name: string): string[] => (isThere ? [name] : []);
  return {
    engines: [...when(jars.hasJUnit4, "JUnit4Engine"), ...when(jars.hasJUnit5, "JUnit5Engine")],
    extensions: [
      ...when(jars.hasJUnit5, "JUnit5Skipper"),
      ...when(jars.canSkipDynamicTests, "JUnit5DynamicSkipper"),
    ],
  };
}
