import { posix } from "node:path";
import { readCache, writeCache } from "../../host/cache.ts";
import { type Execution, type RunRequest, succeeded } from "../../model/execution.ts";
import { type FileTree, filterTree, graderFolder, noFiles, treeOf } from "../../model/files.ts";
import type { Tools } from "../../model/language.ts";
import { remember } from "../../support/collections.ts";
import { digestOf } from "../../support/digest.ts";
import { GraderError } from "../../support/errors.ts";
import { outputPath } from "../builds.ts";

export interface GoToolchain {
  /** As go.mod writes it: "1.19". */
  version: string;
  /** Differs for each installation. */
  description: string;
  /** The compiled standard library, to lay into a build. */
  cache: FileTree;
}

export const offlineEnv = {
  CGO_ENABLED: "0",
  GOENV: "off",
  GOFLAGS: "-mod=mod",
  GOMAXPROCS: "4",
  GOPROXY: "off",
  GOSUMDB: "off",
  GOTOOLCHAIN: "local",
  GOWORK: "off",
};

export const goCachePath = `${graderFolder}/go-cache`;

// Go wants absolute paths, and only the shell knows the folder.
const goScript = `
  export GOCACHE="$PWD/${goCachePath}" GOPATH="$PWD/${graderFolder}/go-path"
  cd "./$1" && shift && exec go "$@"`;

// A package that is not listed works too. It is compiled anew in each build that imports it.
const usualPackages = `bufio bytes container/heap container/list encoding/json errors flag fmt io
  io/ioutil log math math/big math/rand os os/exec path/filepath regexp sort strconv strings sync
  time unicode/utf8`.split(/\s+/);

const caches = new Map<string, Promise<FileTree>>();

export async function findGoToolchain(context: Tools): Promise<GoToolchain> {
  const command = ["go", "env", "GOVERSION", "GOROOT", "GOARCH"];
  const step = await context.step(noFiles, { command, env: offlineEnv });
  const description = step.stdout.toString();
  const [, version, minor] = /go(1\.(\d+))/.exec(description) ?? [];
  if (!version) {
    throw new GraderError(`"go env" did not give Go's version. ${step.stderr}`.trim(), {
      hint: "Go 1.16 or later is needed.",
    });
  }
  // Until 1.20, Go came with its standard library compiled.
  if (Number(minor) < 20) return { version, description, cache: noFiles };
  const key = digestOf([description, offlineEnv, usualPackages]);
  return {
    version,
    description,
    cache: await remember(caches, key, () => compileLibrary(context, key, version)),
  };
}

/** `go ARGS` in the folder `root`, offline. */
export function runGo(
  { step }: Tools,
  files: FileTree,
  [root = ".", ...args]: readonly string[],
  request: Pick<RunRequest, "collect" | "env"> = {},
): Promise<Execution> {
  const command = ["sh", "-c", goScript, "sh", root, ...args];
  return step(files, { ...request, command, env: { ...offlineEnv, ...request.env } });
}

/** The flags that write the program to `outputPath`. -s -w halves the time of linking. */
export function outputFlags(root: string): string[] {
  return ["-o", posix.relative(`/${root}`, `/${outputPath}`), "-ldflags=-s -w"];
}

/** `go build ARGS` in the folder `root`. */
export function goBuild(
  context: Tools,
  files: FileTree,
  [root = ".", ...args]: readonly string[],
  collect: string[] | "changes" = [outputPath],
): Promise<Execution> {
  return runGo(context, files, [root, "build", ...outputFlags(root), ...args], { collect });
}

/** Only this build, which holds nothing of a student's, ever writes to the cache. */
async function compileLibrary(context: Tools, key: string, version: string): Promise<FileTree> {
  const stored = readCache<FileTree>("go", key);
  if (stored) return stored;
  const imports = usualPackages.map((name) => `import _ "${name}"\n`).join("");
  const files = treeOf({
    "go.mod": `module library\ngo ${version}\n`,
    "main.go": `package main\n${imports}func main() {}\n`,
  });
  const step = await goBuild(context, files, [".", "main.go"], "changes");
  // Without the cache, builds are slower and still right.
  if (!succeeded(step)) return noFiles;
  const cache = filterTree(step.files, (path) => path.startsWith(`${goCachePath}/`));
  writeCache("go", key, cache);
  return cache;
}
