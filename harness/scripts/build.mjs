// Bundles the source into dist/. A bundle starts three times as fast as its packages load singly.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  chmodSync,
  copyFileSync,
  cpSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));
rmSync("dist", { recursive: true, force: true });

const shared = {
  bundle: true,
  metafile: true,
  platform: "node",
  target: "node20.19",
  // These find files of their own at run time, so they must stay where npm put them.
  external: ["@stryker-mutator/instrumenter", "vitest", "jiti", "libsql", "bullmq", "ioredis"],
  define: { CASEGRADE_BUILD_ID: JSON.stringify(sourceDigest()) },
  logLevel: "warning",
};

// What is imported, or started by casegrade itself.
const modules = await build({
  ...shared,
  entryPoints: {
    autograder: "harness/cli/autograder.ts",
    "comparing-thread": "harness/compare/thread/main.ts",
    "highlight-thread": "harness/server/source/highlight-thread.ts",
    index: "harness/index.ts",
    "rules-thread": "harness/checks/rules/tree/main.ts",
    "lint-thread": "harness/checks/lint/tree-thread.ts",
    runner: "harness/cli/runner.ts",
    "similar-process": "harness/similar/process/main.ts",
    "similar-thread": "harness/similar/threads/main.ts",
    vitest: "harness/vitest.ts",
    "reference-watchdog": "harness/reference/module/watchdog/main.ts",
    "reference-worker": "harness/reference/module/worker/main.ts",
  },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  splitting: true,
  format: "esm",
  // The CommonJS packages in the bundle call require() for Node's own modules.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
});

// An export takes only the chunks that its scripts import: see export/own-files.ts.
const imports = Object.entries(modules.metafile.outputs).map(([path, output]) => [
  path,
  output.imports.filter(({ external }) => !external).map((each) => each.path),
]);
writeFileSync("dist/imports.json", JSON.stringify(Object.fromEntries(imports)));

// The command is a script whose compiled code can be cached: see cli/launch.ts. It is read whole on
// every start, so each large package that most runs do without is a script of its own.
const apart = [
  ...["chardet", "chokidar", "csv-parse/sync", "csv-stringify/sync", "execa", "fast-xml-parser"],
  ...["iconv-lite", "log-update", "luxon", "tap-parser", "tar", "yaml", "yauzl", "yazl", "zod"],
  ...["jose", "web-tree-sitter"],
];
const otherBuilds = {
  // Its build for Node reads an environment variable for each token, which is a fifth of its time.
  yaml: "node_modules/yaml/browser/index.js",
  // Its ES module declares a `require` of its own, which hides ours once it is a script.
  "web-tree-sitter": "node_modules/web-tree-sitter/web-tree-sitter.cjs",
};
const scriptName = (name) => name.replace("/", "-");
const script = {
  ...shared,
  format: "cjs",
  // web-tree-sitter reads `__dirname`, but is told where its files are.
  define: { ...shared.define, "import.meta.url": "ownUrl", __dirname: '""' },
};
const packagesApart = {
  name: "packages apart",
  setup: ({ onResolve }) =>
    onResolve({ filter: new RegExp(`^(${apart.join("|")})$`) }, ({ path, kind }) =>
      kind === "entry-point" ? undefined : { path: `./${scriptName(path)}.js`, external: true },
    ),
};
const commands = await build({
  ...script,
  plugins: [packagesApart],
  entryPoints: [
    { in: "harness/cli/main.ts", out: "main" },
    ...apart.map((name) => ({ in: otherBuilds[name] ?? name, out: scriptName(name) })),
  ],
  outdir: "dist/command",
  supported: { "dynamic-import": false },
  minifyWhitespace: true,
  lineLimit: 200,
  legalComments: "none",
  banner: { js: '(function (require, module, ownUrl) { "use strict"; const { exports } = module;' },
  footer: { js: "})" },
});
// One character beyond ASCII, in a pattern or a template, would double a script's size in memory.
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
for (const path of Object.keys(commands.metafile.outputs))
  writeFileSync(path, readFileSync(path, "utf8").replace(/[\u0080-\uffff]/g, escaped));
await build({
  ...script,
  entryPoints: ["harness/cli/launch.ts"],
  outfile: "dist/casegrade.cjs",
  banner: { js: 'const ownUrl = require("node:url").pathToFileURL(__filename).href;' },
});
chmodSync("dist/casegrade.cjs", 0o755);

// The presets' build tools are copied into the sandbox, so each must be one file.
const tools = await build({
  metafile: true,
  entryPoints: {
    "prepare-node": "harness/languages/javascript/assets/prepare-node.ts",
    "call-runner": "harness/languages/javascript/assets/call-runner/main.ts",
  },
  outdir: "dist/languages",
  outExtension: { ".js": ".cjs" },
  bundle: true,
  minify: true,
  platform: "node",
  target: "node18",
  logLevel: "warning",
});
// The assets that are not TypeScript run as they are.
for (const path of readdirSync("harness", { recursive: true })) {
  if (/^(languages|checks)\/.*\/assets\/[^/]+\.(?!ts$)\w+$/.test(path))
    copyFileSync(`harness/${path}`, `dist/languages/${basename(path)}`);
}
cpSync("harness/languages/java/assets/java-calls", "dist/languages/java-calls", {
  recursive: true,
});

// The grammars' packages also hold native code, so an install gets only these files of theirs.
const grammars = readdirSync("node_modules")
  .flatMap((name) => /^tree-sitter-(.+)/.exec(name)?.[1] ?? [])
  .map((name) => [name, `node_modules/tree-sitter-${name}/tree-sitter-${name}.wasm`]);
grammars.push(["runtime", "node_modules/web-tree-sitter/web-tree-sitter.wasm"]);
for (const [name, path] of grammars) cpSync(path, `dist/grammars/${name}.wasm`);

const bundled = [modules, commands, tools].flatMap(({ metafile }) => Object.keys(metafile.inputs));
const copied = grammars.map(([, path]) => path);
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licencesOf([...bundled, ...copied]));

// Only a package that others install needs the types.
if (process.argv.includes("--package")) {
  const tsc = ["node_modules/typescript/bin/tsc", "--project", "tsconfig.types.json"];
  execFileSync(process.execPath, tsc, { stdio: "inherit" });
}

function licencesOf(files) {
  const folders = files.flatMap(
    (file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [],
  );
  const texts = [...new Set(folders)].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json")));
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    return `${name} ${version}\n\n${file ? readFileSync(join(folder, file)) : license}\n`;
  });
  return texts.join(`${"-".repeat(80)}\n`);
}

function sourceDigest() {
  const paths = readdirSync("harness", { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.endsWith(".test.ts"))
    .map((entry) => join(entry.parentPath, entry.name));
  const hash = createHash("sha256");
  for (const path of ["package.json", ...paths.sort()])
    hash.update(path).update(readFileSync(path));
  return hash.digest("hex").slice(0, 16);
}
