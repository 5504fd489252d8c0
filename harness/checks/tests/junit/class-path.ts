// The jars and resources of a suite. None of the student's may change what the framework does.
import { existsSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { notInstalled } from "../../../compile/missing-tool.ts";
import { stampOfFile } from "../../../host/stamp-files.ts";
import type { Jars } from "../../../languages/java/own-classes.ts";
import {
  contentsOf,
  type Entry,
  type FileTree,
  filterTree,
  graderFolder,
  overlay,
  plainFiles,
} from "../../../model/files.ts";
import type { PreparedFiles } from "../../../prepare/prepare-files.ts";
import { GraderError } from "../../../support/errors.ts";
import type { SuiteSetup } from "../framework.ts";
import {
  holds,
  isIn,
  jarsIn,
  junit4,
  junit5,
  type Library,
  librariesUsedBy,
  machineJar,
} from "./libraries.ts";

export interface SuiteJars {
  all: Jars;
  /** What our runner is compiled against. */
  ofRunner: Jars;
  hasJUnit4: boolean;
  hasJUnit5: boolean;
  canSkipDynamicTests: boolean;
}

export const resourcesFolder = `${graderFolder}/resources`;

/** What students import plays no part, so that all of them get the same libraries. */
export function findJars({ prepared, right }: SuiteSetup): SuiteJars {
  const { provided } = prepared;
  const givenPaths = jarsIn(provided);
  const given = filterTree(provided, (path) => givenPaths.includes(path));
  const contents = contentsOf(given);
  const ofTests = librariesUsedBy(provided);
  // The right solution's own tests are never compiled, so what they use may be absent.
  const ofRight = right ? librariesUsedBy(right.sources).filter(isOnMachine) : [];
  const jarsFor = (used: Library[]): Jars => {
    const absent = used.filter((each) => !isIn(contents, each));
    const machine = absent.flatMap(requireOnMachine);
    // The parts of JUnit 5 must be of one version, so an incomplete set gives way.
    const first = absent.includes(junit5) ? machine.filter((path) => /junit-[jp]/.test(path)) : [];
    const paths = [...new Set([...first, ...givenPaths, ...machine])];
    return { paths, files: given, stamp: machine.map((path) => stampOfFile(path)).join() };
  };
  const [hasJUnit4, hasJUnit5] = [ofTests.includes(junit4), ofTests.includes(junit5)];
  const all = jarsFor([...ofTests, ...ofRight]);
  const api = all.paths[0]?.startsWith("/") ? [readFileSync(all.paths[0])] : contents;
  return {
    all,
    ofRunner: jarsFor(ofTests.filter((each) => each === junit4 || each === junit5)),
    hasJUnit4,
    hasJUnit5,
    canSkipDynamicTests: hasJUnit5 && holds(api, "/DynamicTestInvocationContext.class"),
  };
}

function machinePaths({ debian }: Library): string[] {
  return debian?.jars.map(machineJar) ?? [];
}

function isOnMachine(library: Library): boolean {
  return library.debian !== undefined && machinePaths(library).every((path) => existsSync(path));
}

function requireOnMachine(library: Library): string[] {
  if (isOnMachine(library)) return machinePaths(library);
  if (library.debian) throw notInstalled(library.name, library.debian.package);
  throw new GraderError(`The tests use ${library.name}, which the assignment does not bring.`, {
    hint: "Name its jars under `libraries`.",
  });
}

const resourceRoot = /^(.*\/)?src\/(main|test)\/(resources|java)\/|^(src|tests?|resources|res)\//;

/** Links to all files that are no source, under the names that they may have on a class path. */
export function resourceLinks({ sources, own }: PreparedFiles): FileTree {
  const stems = new Set([...sources.keys()].map((path) => posix.basename(path, ".java")));
  // A student may list the providers of a service of their own.
  const isObeyed = (name: string): boolean =>
    name.startsWith("META-INF/")
      ? !stems.has(
          /^META-INF\/services\/(?!(?:org|javax?|jdk|sun|com\.sun)\.)(?:.*\.)?(.*)/.exec(
            name,
          )?.[1] ?? "",
        )
      : /^(junit-platform\.properties$|mockito-extensions\/)|\.class$/.test(name);
  const paths = plainFiles(sources)
    .map(([path]) => path)
    .filter((path) => !/\.(java|jar)$/.test(path));
  const linksTo = (isOwn: boolean, nameOf: (path: string) => string): FileTree => {
    const links = paths
      .filter((path) => own.has(path) === isOwn && !(isOwn && isObeyed(nameOf(path))))
      .map((path): [string, Entry] => {
        const link = `${resourcesFolder}/${nameOf(path)}`;
        return [link, { kind: "link", target: "../".repeat(link.split("/").length - 1) + path }];
      });
    return new Map(links);
  };
  return [true, false]
    .flatMap((isOwn) => [
      linksTo(isOwn, (path) => path),
      linksTo(isOwn, (path) => path.replace(resourceRoot, "")),
    ])
    .reduce(overlay);
}
