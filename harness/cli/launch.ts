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

const filename = packageFile("dist/commands.js");
// Only what has run is compiled, so each command has an entry of its own.
const key = `${process.version}-${/^[a-z]{1,12}$/.exec(process.argv[2] ?? "")?.[0] ?? "help"}`;
const known = readCache<{ buildId: string; code: Buffer }>("code", key);
const cachedData = known?.buildId === buildId ? known.code : undefined;
const script = new Script(readFileSync(filename, "latin1"), { filename, cachedData });
if (!cachedData || script.cachedDataRejected) {
  process.once("exit", () => writeCache("code", key, { buildId, code: script.createCachedData() }));
}
script.runInThisContext()(createRequire(filename), pathToFileURL(filename).href);
