import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cacheFolder } from "../../host/cache.ts";
import { packageFile } from "../../host/package-files.ts";
import { writeWhole } from "../../host/write-whole.ts";
import { digestOf } from "../../model/digest.ts";
import { locate, type Toolchain } from "../toolchain/toolchain.ts";
import { Unavailable } from "./unavailable.ts";

/**
 * Compiles the supervisor into the cache on first use. The function that comes back gives its
 * path, and puts it back first if the cache was cleared under a grader that runs for weeks.
 */
export async function supervisorProgram(
  toolchain: Toolchain,
  flags: readonly string[] = ["-O2"],
): Promise<() => string> {
  const folder = packageFile("harness/sandbox/supervisor");
  const files = readdirSync(folder)
    .sort()
    .map((name) => join(folder, name));
  const key = digestOf([process.arch, flags, files.map((file) => readFileSync(file))]);
  let path = inCache(key);
  const sources = files.filter((file) => file.endsWith(".c"));
  const bytes =
    path && existsSync(path)
      ? readFileSync(path)
      : await compile(toolchain, [...flags, ...sources]);
  return () => {
    if (path && existsSync(path)) return path;
    try {
      path = install(join(cacheFolder(topic), key), bytes);
    } catch {
      // A cache that is read-only or full costs time, and nothing else.
      const spare = mkdtempSync(join(tmpdir(), "casegrade-"));
      process.once("exit", () => rmSync(spare, { recursive: true, force: true }));
      path = install(join(spare, key), bytes);
    }
    return path;
  };
}

const topic = "supervisor";

function inCache(key: string): string | undefined {
  try {
    return join(cacheFolder(topic), key);
  } catch {
    return undefined;
  }
}

function install(path: string, bytes: Buffer): string {
  writeWhole(path, bytes, 0o700);
  return path;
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
