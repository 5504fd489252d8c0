import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, relative } from "node:path";
import { cachePath } from "../host/cache.ts";
import { forkServerLibrary, supervisorProgram } from "../sandbox/linux/supervisor-program.ts";
import { Unavailable } from "../sandbox/linux/unavailable.ts";
import { findToolchain } from "../sandbox/toolchain/toolchain.ts";

/** Gives the run a cache and a scratch folder of its own, and removes both afterwards. */
export default async function setup() {
  const scratch = mkdtempSync(join(tmpdir(), "casegrade-tests-"));
  // When root runs the tests, some of them act as an ordinary user.
  chmodSync(scratch, 0o711);
  process.env.CASEGRADE_TEST_SCRATCH = scratch;
  process.env.XDG_CACHE_HOME = join(scratch, "cache");
  // With this set, each of some thousand Nodes starts tens of milliseconds later. Only npm needs it.
  process.env.CASEGRADE_TEST_CA_CERTS = process.env.NODE_EXTRA_CA_CERTS ?? "";
  delete process.env.NODE_EXTRA_CA_CERTS;
  skipVersionManagers();
  await compileSupervisor(join(scratch, "first-cache"));
  return () => rmSync(scratch, { recursive: true, force: true });
}

// Every command would ask them for the real tool. toolchain.test.ts has managers of its own.
function skipVersionManagers() {
  // pyenv's Python can also take several times as long to start as the system's.
  const skipsPyenv = existsSync("/usr/bin/python3") && !process.env.PYENV_VERSION;
  const folders = process.env.PATH.split(delimiter).filter(
    (folder) => !(skipsPyenv && /pyenv.*\/shims$/.test(folder)),
  );
  const { status, stdout } = spawnSync("rustup", ["which", "rustc"], { encoding: "utf8" });
  process.env.PATH = [...(status === 0 ? [dirname(stdout.trim())] : []), ...folders].join(
    delimiter,
  );
}

/** Once, and not by each worker and for each `newCache`. */
async function compileSupervisor(copy) {
  try {
    const toolchain = await findToolchain([], "anyone");
    const compiling = [supervisorProgram(toolchain), forkServerLibrary(toolchain)];
    for (const putInCache of await Promise.all(compiling)) putInCache();
    const folder = cachePath("supervisor");
    cpSync(folder, join(copy, relative(process.env.XDG_CACHE_HOME, folder)), { recursive: true });
  } catch (error) {
    // The tests that need the sandbox will say why there is none.
    if (!(error instanceof Unavailable)) throw error;
  }
}
