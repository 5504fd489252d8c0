// The installed Go's package testing, with calls to our hooks. `go -overlay` builds with it, and
// the installation is not touched.
import { posix } from "node:path";
import { readCache, writeCache } from "../../../host/cache.ts";
import { machineError, outputPath, withAsset } from "../../../languages/builds.ts";
import {
  findGoToolchain,
  goCachePath,
  outputFlags,
  runGo,
} from "../../../languages/go/toolchain.ts";
import { type Execution, type RunRequest, succeeded } from "../../../model/execution.ts";
import {
  bytesAt,
  type FileTree,
  filterTree,
  graderFolder,
  noFiles,
  overlay,
  treeOf,
} from "../../../model/files.ts";
import type { Tools } from "../../../model/language.ts";
import { remember } from "../../../support/collections.ts";
import { digestOf } from "../../../support/digest.ts";
import { GraderError } from "../../../support/errors.ts";

export interface GoTesting {
  version: string;
  flags: string[];
  /** The folder of the installed package. */
  folder: string;
  /** The first parts of the standard library's import paths. */
  standardRoots: string[];
  /** Its changed files, and Go's build cache with them compiled. */
  files: FileTree;
}

const assets = ["casegrade_hooks.go", "casegrade_report.go"];

/** By file, the start of a function, and the statement that it gets first. */
const hooks: Record<string, [start: string, statement: string][]> = {
  "testing.go": [
    ["tRunner(t *T, fn ", "fn = casegradeWrapTest(t, fn)"],
    ["(t *T) Parallel(", "defer casegradePause(t)()"],
    ["(c *common) log(s ", "casegradeLog(c, s)"],
    ["(c *common) Fail(", "casegradeFail(c)"],
    ["RunTests(", "casegradeRequireMain()"],
    [
      "MainStart(",
      "casegradeRequireMain(); fuzzTargets, examples = casegradeMainStart(fuzzTargets, examples)",
    ],
    ["(m *M) Run(", "defer casegradeEnd()"],
  ],
  "example.go": [
    ["RunExamples(", "casegradeRequireMain()"],
    [
      "(eg *InternalExample) processRunResult(",
      "defer casegradeJudgeExample(eg, stdout, &passed)()",
    ],
  ],
};

const usualImports = "errors fmt math/rand reflect sort strings testing/quick".split(" ");
const prepared = new Map<string, Promise<GoTesting>>();

export async function findGoTesting(tools: Tools, flags: string[]): Promise<GoTesting> {
  const { version, description, cache } = await findGoToolchain(tools);
  const own = assets.reduce(withAsset, noFiles);
  const key = digestOf([description, flags, own, hooks, usualImports]);
  const testing = await remember(prepared, key, async () => {
    const stored = readCache<GoTesting>("go", key);
    if (stored) return stored;
    const installed = await readInstalled(tools);
    const made = { ...installed, version, flags, files: overlay(own, installed.files) };
    const files = overlay(made.files, await compiled(tools, made, cache));
    writeCache("go", key, { ...made, files });
    return { ...made, files };
  });
  return { ...testing, files: overlay(cache, testing.files) };
}

/** `go test -c` for the package in `folder`, of the module in `root`. */
export function compileTests(
  tools: Tools,
  testing: GoTesting,
  { files, root, folder }: { files: FileTree; root: string; folder: string },
  collect: RunRequest["collect"] = [outputPath],
): Promise<Execution> {
  const fromRoot = (path: string): string => posix.relative(`/${root}`, `/${path}`);
  const replaced = [...assets, ...Object.keys(hooks)].map((name) => [
    `${testing.folder}/${name}`,
    fromRoot(`${graderFolder}/${name}`),
  ]);
  const listPath = `${graderFolder}/overlay.json`;
  const list = treeOf({ [listPath]: JSON.stringify({ Replace: Object.fromEntries(replaced) }) });
  const args = ["test", "-c", "-vet=off", "-overlay", fromRoot(listPath), ...outputFlags(root)];
  return runGo(
    tools,
    overlay(overlay(files, testing.files), list),
    [root, ...args, ...testing.flags, `./${fromRoot(folder)}`],
    { collect, env: testing.flags.includes("-race") ? { CGO_ENABLED: "1" } : {} },
  );
}

async function readInstalled(
  tools: Tools,
): Promise<Pick<GoTesting, "folder" | "standardRoots" | "files">> {
  const names = Object.keys(hooks);
  const script = `root=$(go env GOROOT) && echo "$root" && ls "$root/src/" &&
    for name; do cat "$root/src/testing/$name" > "$name"; done`;
  const step = await tools.step(noFiles, {
    command: ["sh", "-c", script, "sh", ...names],
    collect: names,
  });
  if (!succeeded(step)) throw machineError("Go's own sources cannot be read", step);
  const [root, ...standardRoots] = step.stdout.toString().trim().split("\n");
  const changed = names.map((name) => [
    `${graderFolder}/${name}`,
    withHooks(name, `${bytesAt(step.files, name)}`),
  ]);
  return {
    folder: `${root}/src/testing`,
    standardRoots,
    files: treeOf(Object.fromEntries(changed)),
  };
}

function withHooks(name: string, source: string): string {
  // Its last word would be taken for something that the last test printed.
  const lines = source.replace(/^\t+fmt\.Print.*"(PASS|FAIL)(\\n)?"\)$/gm, "").split("\n");
  for (const [start, statement] of hooks[name] ?? []) {
    const at = lines.findIndex((line) => line.startsWith(`func ${start}`) && line.endsWith("{"));
    if (at === -1) {
      throw new GraderError("casegrade cannot run tests with this version of Go.", {
        hint: "It knows Go 1.18 to 1.26. With another, use `framework: junit-xml` and a command of your own.",
      });
    }
    lines[at] += ` ${statement}`;
  }
  return lines.join("\n");
}

/** What a test that holds nothing of a student's adds to the build cache. */
async function compiled(tools: Tools, testing: GoTesting, cache: FileTree): Promise<FileTree> {
  const imports = usualImports.map((name) => `import _ "${name}"\n`).join("");
  const module = treeOf({
    "go.mod": `module empty\ngo ${testing.version}\n`,
    "empty_test.go": `package empty\n${imports}`,
  });
  const place = { files: overlay(cache, module), root: ".", folder: "." };
  const step = await compileTests(tools, testing, place, "changes");
  if (!succeeded(step)) throw machineError("Go cannot build even an empty test", step);
  return filterTree(step.files, (path) => path.startsWith(`${goCachePath}/`));
}
