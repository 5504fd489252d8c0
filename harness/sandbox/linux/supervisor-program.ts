import {
  accessSync,
  chmodSync,
  constants,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cachePath, readCacheBytes, writeCacheBytes } from "../../host/cache.ts";
import { systemText } from "../../host/machine.ts";
import { packageFile } from "../../host/package-files.ts";
import { writeWhole } from "../../host/write-whole.ts";
import { digestOf } from "../../support/digest.ts";
import { locate, type Toolchain } from "../toolchain/toolchain.ts";
import { Unavailable } from "./unavailable.ts";

export function supervisorProgram(
  toolchain: Toolchain,
  flags: readonly string[] = ["-O2"],
): Promise<() => string> {
  return compiledOnce(toolchain, "supervisor", flags);
}

export function forkServerLibrary(toolchain: Toolchain): Promise<() => string> {
  return compiledOnce(toolchain, "supervisor/preload", ["-O2", "-shared", "-fPIC", "-ldl"]);
}

/**
 * Compiles a folder's C files into the cache on first use. The function that comes back gives its
 * path, and puts it back first if the cache was cleared or damaged under a grader that runs for weeks.
 */
async function compiledOnce(
  toolchain: Toolchain,
  name: string,
  flags: readonly string[],
): Promise<() => string> {
  const folder = packageFile(`harness/sandbox/${name}`);
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => /^[^/]+\.c$|\.h$/.test(path))
    .sort()
    .map((path) => join(folder, path));
  const sources = files.map((file) => readFileSync(file));
  // Machines may share a home folder, and what one's C library runs, another's may not.
  const key = digestOf([process.arch, systemText("/etc/os-release"), flags, sources]);
  const bytes =
    readCacheBytes(topic, key) ??
    (await compile(toolchain, [...files.filter((file) => file.endsWith(".c")), ...flags]));
  let spare: string | undefined;
  return () => {
    const path = cachePath(topic, key);
    try {
      if (!readCacheBytes(topic, key) || !canRun(path)) {
        writeCacheBytes(topic, key, bytes, mode);
        chmodSync(path, mode);
      }
      if (canRun(path)) return path;
    } catch {
      // A cache that is read-only or full costs time, and nothing else.
    }
    if (!spare || !canRun(spare)) spare = spareCopy(bytes);
    return spare;
  };
}

const topic = "supervisor";
// Under root, the user who loads the library is not its owner. The folders above keep it private.
const mode = 0o755;

function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function spareCopy(bytes: Buffer): string {
  const folder = mkdtempSync(join(tmpdir(), "casegrade-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  writeWhole(join(folder, topic), bytes, mode);
  return join(folder, topic);
}

async function compile(toolchain: Toolchain, args: string[]): Promise<Buffer> {
  const compiler = locate(toolchain, "cc") ?? locate(toolchain, "gcc");
  const remedy = "Install a C compiler and its headers: sudo apt-get install gcc libc6-dev";
  if (!compiler) throw new Unavailable("there is no C compiler to build its supervisor", remedy);
  const { execa } = await import("execa");
  const cwd = mkdtempSync(join(tmpdir(), "casegrade-"));
  try {
    const { failed, stderr, shortMessage } = await execa(compiler, ["-std=c11", ...args], {
      cwd,
      reject: false,
    });
    if (!failed) return readFileSync(join(cwd, "a.out"));
    const error = /error.*/.exec(stderr)?.[0] ?? shortMessage;
    throw new Unavailable(`its supervisor does not compile (${error})`, remedy);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
