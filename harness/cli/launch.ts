#!/usr/bin/env node
// The `casegrade` command. It runs the bundle of main.ts with the code that V8 compiled the last
// time, because compiling it anew takes longer than a short run does.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";
import { buildId } from "../host/build-id.ts";
import { readCache, writeCache } from "../host/cache.ts";
import { packageFile } from "../host/package-files.ts";
import { keepUsualFlags, withUsualFlags } from "./optimiser.ts";

const ownUrl = pathToFileURL(packageFile("dist/command/main.js")).href;
const requirePackage = createRequire(ownUrl);
const command = /^[a-z]{1,12}$/.exec(process.argv[2] ?? "")?.[0] ?? "help";
const modules = new Map<string, { exports: unknown }>();
const toCache = new Map<string, Script>();

/** `require` for the scripts in dist/command. */
function load(name: string): unknown {
  return withUsualFlags(() =>
    name.startsWith("./") ? (modules.get(name) ?? run(name)).exports : requirePackage(name),
  );
}

function run(name: string): { exports: unknown } {
  const filename = packageFile(`dist/command/${name}`);
  // Only what has run is compiled, so each command has entries of its own.
  const key = `${process.version}-${command}-${name.slice(2)}`;
  const known = readCache<{ buildId: string; code: Buffer }>("code", key);
  const cachedData = known?.buildId === buildId ? known.code : undefined;
  const script = new Script(readFileSync(filename, "latin1"), { filename, cachedData });
  if (!cachedData || script.cachedDataRejected) toCache.set(key, script);
  const module = { exports: {} };
  modules.set(name, module);
  script.runInThisContext()(load, module, ownUrl);
  return module;
}

process.once("exit", () => {
  for (const [key, script] of toCache)
    writeCache("code", key, { buildId, code: withUsualFlags(() => script.createCachedData()) });
});
if (command === "similar") keepUsualFlags();
load("./main.js");
