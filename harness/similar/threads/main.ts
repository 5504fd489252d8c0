// A thread that analyses submissions, in the order in which they come.
import { parentPort } from "node:worker_threads";
import { Parser } from "web-tree-sitter";
import { packageFile } from "../../host/package-files.ts";
import { analyse } from "../analyse.ts";
import type { Sources } from "../source-files.ts";

// The type checker's Node has no WebAssembly.
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => object };

// Left alone, the parser takes 2 GB before it gives up on a bad file. These pages make 256 MB, and
// the first call of `init` is the one that counts.
let queue = Parser.init({
  wasmMemory: new WebAssembly.Memory({ initial: 512, maximum: 4096 }),
  locateFile: () => packageFile("dist/grammars/runtime.wasm"),
});

// A failure ends the thread, since the parser cannot be used after one.
parentPort?.on("message", (sources: Sources) => {
  queue = queue.then(async () => parentPort?.postMessage(await analyse(sources)));
});
