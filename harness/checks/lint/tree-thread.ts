// The thread that answers the questions of syntax-tree.ts.
import { parentPort } from "node:worker_threads";
import { parserFor } from "../../languages/syntax/parser.ts";
import type { TreeFacts, TreeQuestion } from "./syntax-tree.ts";

parentPort?.on("message", async ({ grammar, text, offsets }: TreeQuestion) => {
  const parse = await parserFor({ grammar });
  const facts = parse(text, (root): TreeFacts => {
    const nodes = offsets.map((offset) => root.descendantForIndex(offset));
    return {
      hasError: root.hasError,
      types: nodes.map((node) => `${node?.type} ${node?.parent?.type}`),
    };
  });
  parentPort?.postMessage(facts);
});
