// Lays the instructor's tests of one package, and the submission, out as one module.
import { posix } from "node:path";
import { freshModule, type GoModule, moduleNameIn } from "../../../languages/go/module.ts";
import { isSideFile, rewritten, withCleanSources } from "../../../languages/sources.ts";
import {
  bytesAt,
  type FileTree,
  filterTree,
  overlay,
  parentsOf,
  treeOf,
} from "../../../model/files.ts";
import type { PreparedFiles } from "../../../prepare/prepare-files.ts";
import type { SuiteSetup } from "../framework.ts";
import { librariesFolder } from "../task.ts";
import { skipAtStart } from "./skip-at-start.ts";
import type { GoTesting } from "./testing-package.ts";

export interface Layout {
  files: FileTree;
  /** The folders of the module and of the package. */
  root: string;
  folder: string;
  /** Where the case's files are now. */
  tests: string[];
}

const packageClause = /^(?:\s|\/\/.*\n|\/\*[^*]*(?:\*(?!\/)[^*]*)*\*\/){0,2000}package\s+(\w+)/;

/** `test` is one of the package's files of tests. */
export function layOut(setup: SuiteSetup, test: string, testing: GoTesting): Layout {
  const { task, prepared } = setup;
  const sources = withCleanSources(withoutStandIns(prepared), [".go", ".mod"]);
  const name = packageOf(sources, test)?.replace(/_test$/, "");
  const code = [...sources.keys()].filter(
    (path) => isCode(path) && packageOf(sources, path) === name,
  );
  const written = posix.dirname(test);
  // The case's own helpers move with its tests, so they do not say where the package is.
  const folder = nearestTo(
    written,
    code.filter((path) => !task.files.has(path)).map(posix.dirname),
  );
  const inFolder = (path: string): string =>
    posix.join(folder, posix.relative(`/${written}`, `/${path}`));
  const tests = [...task.files.keys()].filter(
    (path) => written === "." || path.startsWith(`${written}/`),
  );
  // Go refuses a folder with two packages, such as a library and the student's own `main` for it.
  const isForeign = (path: string): boolean =>
    prepared.own.has(path) &&
    isCode(path) &&
    posix.dirname(path) === folder &&
    !code.includes(path);
  const files = overlay(
    filterTree(sources, (path) => !tests.includes(path) && !(code.length > 0 && isForeign(path))),
    new Map(
      [...sources].flatMap(([path, entry]) =>
        tests.includes(path) ? [[inFolder(path), entry]] : [],
      ),
    ),
  );
  const enabled = rewritten(
    files,
    (path) => task.runDisabled && path.endsWith("_test.go"),
    (bytes) => Buffer.from(`${bytes}`.replace(new RegExp(skipAtStart, "gm"), "")),
  );
  const module = freshModule({ files: enabled, entry: inFolder(test) }, testing.version);
  const moved = [...task.files.keys(), ...tests.map(inFolder)];
  return { ...asTestsNameIt(setup, module, testing), folder, tests: moved };
}

/** With these, no code of the student's starts before the request has been read and removed. */
export function importingTesting(files: FileTree, { own }: PreparedFiles): FileTree {
  return rewritten(
    files,
    (path) => own.has(path) && isCode(path),
    (bytes) =>
      Buffer.from(
        bytes.toString("latin1").replace(packageClause, '$&; import _ "testing"'),
        "latin1",
      ),
  );
}

export function isCode(path: string): boolean {
  return /(?<!_test)\.go$/.test(path) && !path.startsWith(`${librariesFolder}/`);
}

function withoutStandIns({ sources, own, provided }: PreparedFiles): FileTree {
  const hasVendor = provided.has("vendor/modules.txt");
  const hasModule = [...provided.keys()].some((path) =>
    /^(?!test-libraries\/)(.*\/)?go\.mod$/.test(path),
  );
  const standsIn = (path: string): boolean =>
    path.endsWith("_test.go") ||
    (hasVendor && /(^|\/)vendor\//.test(path)) ||
    (hasModule && posix.basename(path) === "go.mod");
  return filterTree(sources, (path) => !own.has(path) || !standsIn(path));
}

function packageOf(files: FileTree, path: string): string | undefined {
  return packageClause.exec(bytesAt(files, path)?.toString("latin1", 0, 65_536) ?? "")?.[1];
}

/** The tests go to their package, wherever the student keeps it. */
function nearestTo(written: string, folders: string[]): string {
  const rank = (folder: string): number =>
    (isSideFile(`${folder}/x`) ? 1000 : 0) +
    (folder.endsWith(`/${written}`) ? 0 : 100) +
    parentsOf(folder).length;
  if (folders.includes(written)) return written;
  return folders.toSorted().sort((a, b) => rank(a) - rank(b))[0] ?? written;
}

/** The module under the name by which the tests import it, and with the case's libraries. */
function asTestsNameIt(
  { task, prepared, right }: SuiteSetup,
  { files, root }: GoModule,
  { standardRoots, version }: GoTesting,
): GoModule {
  const isStandard = (path: string): boolean => standardRoots.includes(path.replace(/\/.*/, ""));
  const goModPath = posix.join(root, "go.mod");
  const goMod = `${bytesAt(files, goModPath)}`;
  const libraries = [...task.libraries.keys()].flatMap((path) => {
    const name = path.endsWith("/go.mod") && moduleNameIn(`${bytesAt(files, path)}`);
    return name ? { name, path } : [];
  });
  const vendored = `${bytesAt(prepared.provided, "vendor/modules.txt") ?? ""}`.split("\n");
  const imports = importsOf(task.files).filter(
    (path) =>
      !isStandard(path) &&
      !vendored.includes(path) &&
      !libraries.some(({ name }) => `${path}/`.startsWith(`${name}/`)),
  );
  const theirs = moduleNameIn(goMod) ?? "";
  const known = [prepared.provided, right?.sources].map((tree) => tree && bytesAt(tree, "go.mod"));
  const name =
    moduleNameIn(`${known.find(Boolean) ?? ""}`) ?? guessName(imports, files, root) ?? theirs;
  const renamed = rewritten(
    files,
    (path) => prepared.own.has(path) && isCode(path) && name !== theirs && !isStandard(theirs),
    (bytes) => Buffer.from(withImportsRenamed(bytes.toString("latin1"), theirs, name), "latin1"),
  );
  const made = { [goModPath]: goMod.replace(/.*/, `module ${name}`) };
  for (const { name, path } of libraries) {
    const release = `${/\/(v\d+)$/.exec(name)?.[1] ?? /\.(v\d+)$/.exec(name)?.[1] ?? "v0"}.0.0`;
    const place = posix.relative(`/${root}`, `/${posix.dirname(path)}`);
    made[goModPath] += `require ${name} ${release}\nreplace ${name} => ./${place}\n`;
    made[path] = `module ${name}\ngo ${version}\n`;
  }
  // Go takes a folder with a go.mod of its own out of the module.
  const isInner = (path: string): boolean =>
    prepared.own.has(path) && path.endsWith("/go.mod") && !/(^|\/)vendor\//.test(path);
  return {
    root,
    files: overlay(
      filterTree(renamed, (path) => !isInner(path)),
      treeOf(made),
    ),
  };
}

const declarations = /^(?:func|type|var|const)\b/m;

function importsOf(files: FileTree): string[] {
  return [...files.keys()].flatMap((path) => {
    const [head = ""] = path.endsWith(".go")
      ? `${bytesAt(files, path)}`.split(declarations, 1)
      : [];
    const lines = head.matchAll(/^\s*(?:import[\s(]*)?(?:[\w.]+ +)?"([\w.~/-]+)"/gm);
    return [...lines].map(([, imported = ""]) => imported);
  });
}

/** What is left of an import without the folder that it names. Any other import is of the top one. */
function guessName(imports: string[], files: FileTree, root: string): string | undefined {
  const folders = [...files.keys()]
    .filter(isCode)
    .map((path) => posix.relative(`/${root}`, `/${posix.dirname(path)}`))
    .sort((a, b) => b.length - a.length);
  const names = imports.map((path) => {
    const folder = folders.find((each) => each !== "" && path.endsWith(`/${each}`));
    return folder ? path.slice(0, -folder.length - 1) : path;
  });
  return names.sort((a, b) => a.length - b.length)[0];
}

function withImportsRenamed(source: string, from: string, to: string): string {
  const end = source.search(declarations);
  const head = end === -1 ? source : source.slice(0, end);
  const renamed = head.replaceAll(`"${from}/`, `"${to}/`).replaceAll(`"${from}"`, `"${to}"`);
  return renamed + source.slice(head.length);
}
