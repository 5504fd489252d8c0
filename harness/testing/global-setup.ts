import { chmodSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Gives the run a cache and a scratch folder of its own, and removes both afterwards. */
export default function setup() {
  const scratch = mkdtempSync(join(tmpdir(), "casegrade-tests-"));
  // When root runs the tests, some of them act as an ordinary user.
  chmodSync(scratch, 0o711);
  process.env.CASEGRADE_TEST_SCRATCH = scratch;
  process.env.XDG_CACHE_HOME = join(scratch, "cache");
  // With this set, each of some thousand Nodes starts tens of milliseconds later. Only npm needs it.
  process.env.CASEGRADE_TEST_CA_CERTS = process.env.NODE_EXTRA_CA_CERTS ?? "";
  delete process.env.NODE_EXTRA_CA_CERTS;
  // pyenv's Python can take several times as long to start as the system's.
  if (existsSync("/usr/bin/python3")) process.env.PYENV_VERSION ??= "system";
  return () => rmSync(scratch, { recursive: true, force: true });
}
