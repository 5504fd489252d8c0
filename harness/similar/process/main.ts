// The process that compares a class for the server.
import { messageOf } from "../../support/errors.ts";
import { compareClass, type Entry } from "../comparison.ts";
import { similarPageParts } from "../page/similar-page.ts";
import { pairsSheet } from "../pairs-sheet.ts";
import { withAnalysisThreads } from "../threads/analysis-threads.ts";
import type { Reply, Request } from "./messages.ts";

const entries: Entry[] = [];
const reply = (message: Reply): void => void process.send?.(message, () => process.exit());

process.on("message", (request: Request) => {
  if ("entry" in request) entries.push(request.entry);
  else
    withAnalysisThreads(1, (analyse) => compareClass(entries, request.given, analyse))
      .then((outcome) => ({
        page: similarPageParts(outcome, request.page),
        sheet: pairsSheet(outcome),
      }))
      .then(reply, (error: unknown) => reply({ error: messageOf(error) }));
});
