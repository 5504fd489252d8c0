import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** A new folder that holds these files. It is removed when the test run ends. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(process.env.CASEGRADE_TEST_SCRATCH, "t-"));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    const isScript = content.slice(0, 2).toString() === "#!";
    writeFileSync(join(folder, path), content, { mode: isScript ? 0o755 : 0o644 });
  }
  return folder;
}
