import { type FileTree, fileEntry, runnerNames, underFolder } from "../../model/files.ts";
import { type ExportedWork, ownFiles } from "../own-files.ts";

const entry = "dist/runner.js";

// Node starts it, so it needs no executable bit, and its ending overrules any package.json above.
// Node's own exit code for a failure is 1, which would read as "the submission failed".
const script = `// Tests your work against assignment.yaml: node ${runnerNames.script} PATH/TO/YOUR/WORK

function fail(cause, hint) {
  console.error("grader error: " + cause + "\\nhint: " + hint);
  process.exitCode = 3;
}

const [major, minor] = process.versions.node.split(".").map(Number);
if (process.platform === "win32") {
  fail("The tests do not run on Windows itself.", "Run them in WSL.");
} else if (major < 20 || (major === 20 && minor < 19)) {
  fail("This is Node " + process.versions.node + ".", "Install Node 20.19 or later.");
} else {
  import("./${runnerNames.folder}/${entry}").catch((error) => {
    fail(error.message, "Get the whole folder again, with all of ${runnerNames.folder}/.");
  });
}
`;

/** What lets a folder of cases run with Node alone. */
export function runnerFiles(work: ExportedWork): FileTree {
  return new Map([
    [runnerNames.script, fileEntry(script)],
    // A course's repository is likely to ignore dist/ and node_modules/.
    [`${runnerNames.folder}/.gitignore`, fileEntry("!*\n")],
    ...underFolder(runnerNames.folder, ownFiles(entry, work)),
  ]);
}
