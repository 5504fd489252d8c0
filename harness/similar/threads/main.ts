// A thread that analyses submissions, in the order in which they come.
import { parentPort } from "node:worker_threads";
import { analyse } from "../analyse.ts";
import type { Sources } from "../source-files.ts";

let queue = Promise.resolve();

// A failure ends the thread, since the parser cannot be used after one.
parentPort?.on("message", (sources: Sources) => {
  queue = queue.then(async () => parentPort?.postMessage(await analyse(sources)));
});
