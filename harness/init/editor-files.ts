import { existsSync, readFileSync } from "node:fs";
import { packageFile } from "../host/package-files.ts";
import { listTags } from "../model/call.ts";
import { bytesAt, type FileTree, overlay, treeOf } from "../model/files.ts";

const schemaName = "assignment.schema.json";
// A schema cannot declare tags, and the YAML language server marks those that it does not know.
const customTags = listTags.map((tag) => `!${tag} sequence`);

/** Adds what gives an editor completion and checks. Grading reads none of it. */
export function withEditorFiles(files: FileTree): FileTree {
  const yaml = `${bytesAt(files, "assignment.yaml")}`.replace(/^# yaml-language-server:.*\n/m, "");
  const hasModule = [...files.keys()].some((path) => /^reference\/.*\.ts$/.test(path));
  return overlay(
    files,
    treeOf({
      "assignment.yaml": `# yaml-language-server: $schema=./${schemaName}\n${yaml}`,
      [schemaName]: readFileSync(packageFile(`harness/assignment/schema/${schemaName}`)),
      ".vscode/settings.json": `${JSON.stringify({ "yaml.customTags": customTags }, undefined, 2)}\n`,
      ...(hasModule && { "reference/tsconfig.json": typeSettings() }),
    }),
  );
}

function typeSettings(): string {
  // A checkout has the source in place of the declarations.
  const source = packageFile("harness/index.ts");
  const types = existsSync(source) ? source : packageFile("dist/types/index.d.ts");
  const compilerOptions = {
    target: "es2023",
    module: "preserve",
    strict: true,
    noEmit: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    paths: { casegrade: [types] },
  };
  return `// Only for editors: where the types of "casegrade" are. On a machine that has them elsewhere,
// change the path, or run \`npm install casegrade\` in this folder or one above it.
${JSON.stringify({ compilerOptions }, undefined, 2)}
`;
}
