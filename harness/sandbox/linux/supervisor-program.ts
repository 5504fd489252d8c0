import {
  chmodSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { cacheFolder } from "../../host/cache.ts";
import { packageFile } from "../../host/package-files.ts";
import { digestOf } from "../../model/digest.ts";
import { locate, type Toolchain } from "../toolchain/toolchain.ts";
import { Unavailable } from "./unavailable.ts";

/** The supervisor's executable, compiled into the cache on first use. */
export async function supervisorProgram(
  toolchain: Toolchain,
  flags: readonly string[] = ["-O2"],
): Promise<string> {
  const folder = packageFile("harness/sandbox/supervisor");
  const files = readdirSync(folder)
    .sort()
    .map((name) => join(folder, name));
  const key = digestOf([process.arch, flags, files.map((file) => readFileSync(file))]);
  const program = join(programsFolder(), key.slice(0, 32));
  if (existsSync(program)) return program;

  const compiler = locate(toolchain, "cc") ?? locate(toolchain, "gcc");
  const remedy = "Install a C compiler and its headers: sudo apt-get install gcc libc6-dev";
  if (!compiler) throw new Unavailable("there is no C compiler to build its supervisor", remedy);
  const { execa } = await import("execa");
  const draft = join(mkdtempSync(`${program}-`), "supervisor");
  try {
    const sources = files.filter((file) => file.endsWith(".c"));
    const args = ["-std=c11", ...flags, "-o", draft, ...sources];
    const { failed, stderr, shortMessage } = await execa(compiler, args, { reject: false });
    const error = /error.*/.exec(stderr)?.[0] ?? shortMessage;
    if (failed) throw new Unavailable(`its supervisor does not compile (${error})`, remedy);
    chmodSync(draft, 0o755);
    renameSync(draft, program);
    return program;
  } finally {
    rmSync(dirname(draft), { recursive: true, force: true });
  }
}

/** A cache that cannot be written costs time, and nothing else. */
function programsFolder(): string {
  try {
    return cacheFolder("supervisor");
  } catch {
    const folder = mkdtempSync(join(tmpdir(), "casegrade-"));
    process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
    return folder;
  }
}
