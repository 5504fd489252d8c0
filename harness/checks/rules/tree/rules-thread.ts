import { parserThread } from "../../../languages/syntax/parser-thread.ts";
import { GraderError } from "../../../support/errors.ts";
import type { TreeRequest, TreeResult } from "./request.ts";

const ask = parserThread<TreeRequest, TreeResult>("dist/rules-thread.js");

/** `checkTrees`, on a thread of its own. */
export function checkOnThread(request: TreeRequest): Promise<TreeResult> {
  return ask(request).catch((cause: Error) => {
    const message = `The rules for ${request.task.file} were not checked: ${cause.message}.`;
    throw new GraderError(message, { cause });
  });
}
