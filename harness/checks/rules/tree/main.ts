// The thread that checks rules on syntax trees.
import { parentPort } from "node:worker_threads";
import { checkTrees } from "./check-trees.ts";
import type { TreeRequest } from "./request.ts";

parentPort?.on("message", async (request: TreeRequest) => {
  parentPort?.postMessage(await checkTrees(request));
});
