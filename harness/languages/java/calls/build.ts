import { readdirSync } from "node:fs";
import { posix } from "node:path";
import { packageFile } from "../../../host/package-files.ts";
import { succeeded } from "../../../model/execution.ts";
import { type FileTree, graderFolder, overlay, treeOf, underFolder } from "../../../model/files.ts";
import type { Build, BuildContext, ReadyBuild } from "../../../model/language.ts";
import { byCodeUnits } from "../../../support/collections.ts";
import { shellLine } from "../../builds.ts";
import { asArgument, isSideFile } from "../../sources.ts";
import { type Compilation, classes, planCompilation } from "../compilation.ts";
import { compileWith } from "../compile-step.ts";
import { ownJar } from "../own-classes.ts";
import { otherSources } from "../project.ts";
import { calls } from "./dialect.ts";
import { packLists } from "./request.ts";

const runnerFolder = `${graderFolder}/runner`;
/** For the classes that the entry does not use. */
const moreClasses = `${graderFolder}/more-classes`;

/** Compiles the student's classes, which need no `main`. The build's command starts the runner. */
export async function buildForCalls(context: BuildContext): Promise<Build> {
  const { entry, files } = context;
  const plan = planCompilation(context);
  const others = otherSources(context);
  // The student's tests and old copies come last, and no call means those.
  const callable = others.findLastIndex((path) => !isSideFile(path, entry)) + 1;
  const [runner, step] = await Promise.all([
    ownJar(context, runnerSources()),
    compileWith(context, "CompileForCalls", [
      ...[moreClasses, String(callable), ...plan.sources],
      ...["--", ...others, "--", "-parameters", ...plan.options],
    ]),
  ]);
  if (!succeeded(step)) return { status: "failed", step };
  const [used = [], declared = [], broken = []] = listsIn(step.stdout);
  const ofEntry = ownClassFirst(declared, entry);
  const compiled = classesIn(step.files, ofEntry).filter((name) => !broken.includes(outerOf(name)));
  const index = packLists([ofEntry, compiled, broken]);
  // There, the runner's classes load in half the time, and none of the student's can take their place.
  const bootPath = `-Xbootclasspath/a:${runnerFolder}/runner.jar`;
  const classPath = [classes, moreClasses, plan.classPath].join(":");
  return {
    status: "built",
    files: overlay(files, step.files),
    runner: underFolder(runnerFolder, treeOf({ "runner.jar": runner, index })),
    command: [...plan.jvm, bootPath, "-cp", classPath, "casegrade.calls.Runner"],
    byHand: byHand(plan, entry, used, packageOf(ofEntry[0] ?? "")),
  };
}

function runnerSources(): string[] {
  const names = readdirSync(packageFile("dist/languages/java-calls"));
  return names.sort().map((name) => `java-calls/${name}`);
}

function listsIn(printed: Buffer): string[][] {
  const lists = printed.toString().match(/([^\0]+\0)*\0/g) ?? [];
  return lists.map((list) => list.split("\0").filter(Boolean));
}

function ownClassFirst(declared: string[], entry: string): string[] {
  const isOwn = (name: string): boolean => `.${name}`.endsWith(`.${posix.parse(entry).name}`);
  return [...declared.filter(isOwn), ...declared.filter((name) => !isOwn(name))];
}

/** Binary names. Of two with one simple name, the first is what code in the entry would mean. */
function classesIn(made: FileTree, ofEntry: string[]): string[] {
  const names = [...made.keys()].flatMap((path) => {
    const folder = [classes, moreClasses].find((each) => path.startsWith(`${each}/`));
    // Anonymous and local classes have a number for a name.
    if (!folder || !path.endsWith(".class") || /\$\d/.test(path)) return [];
    return path.slice(folder.length + 1, -".class".length).replaceAll("/", ".");
  });
  const rankOf = (name: string): number =>
    4 * Number(packageOf(name) !== packageOf(ofEntry[0] ?? "")) +
    2 * Number(name !== outerOf(name)) +
    Number(!ofEntry.includes(outerOf(name)));
  return [...new Set(names)].sort((a, b) => rankOf(a) - rankOf(b) || byCodeUnits(a, b));
}

/** With its dot, or empty. */
function packageOf(className: string): string {
  return className.slice(0, className.lastIndexOf(".") + 1);
}

function outerOf(binaryName: string): string {
  return binaryName.replace(/\$.*/, "");
}

/** Builds and runs the program that the runner writes for a call. */
function byHand(
  { byHand: { javac, java } }: Compilation,
  entry: string,
  used: string[],
  inPackage: string,
): ReadyBuild["byHand"] {
  const files = [...used.map(asArgument), calls.programFile];
  return {
    build: shellLine([...javac, ...sourcePath(entry, inPackage), ...files]),
    run: shellLine([...java, `${inPackage}${posix.parse(calls.programFile).name}`]),
  };
}

/** Lets javac find the classes that the entry does not use. */
function sourcePath(entry: string, inPackage: string): string[] {
  const root = posix.join(posix.dirname(entry), inPackage.replace(/[^.]+\./g, "../"));
  return /^\.\.?(\/|$)/.test(root) ? [] : ["-sourcepath", asArgument(root.replace(/\/$/, ""))];
}
