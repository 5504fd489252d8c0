import type { ComparedRun, ExpectedText } from "../../model/assignment.ts";
import { bytesAt, type FileTree } from "../../model/files.ts";
import { cleanText } from "../../support/clean-text.ts";

/** The task with each `{ submitted: path }` read from the submission, or the path that is missing. */
export function withSubmittedTexts(task: ComparedRun, handedIn: FileTree): ComparedRun | string {
  const { expect } = task;
  if (!expect) return task;
  let missing: string | undefined;
  const read = (text: ExpectedText): ExpectedText => {
    if ("options" in text) return { ...text, options: text.options.map(read) };
    if (text.kind === "not") return { ...text, text: read(text.text) };
    if (text.kind !== "submitted") return text;
    const bytes = bytesAt(handedIn, text.path);
    if (!bytes) missing ??= text.path;
    return bytes ? { kind: "equals", bytes: cleanText(bytes), submittedAs: text.path } : text;
  };
  const resolved = {
    ...expect,
    stdout: expect.stdout && read(expect.stdout),
    stderr: expect.stderr && read(expect.stderr),
    results: expect.results?.map((each) =>
      each.kind === "raises" && each.message ? { ...each, message: read(each.message) } : each,
    ),
    dialogue: expect.dialogue && {
      ...expect.dialogue,
      turns: expect.dialogue.turns.map(({ text }) => ({ text: text && read(text) })),
      whole: expect.dialogue.whole && read(expect.dialogue.whole),
    },
    files: Object.fromEntries(
      Object.entries(expect.files).map(([path, text]) => [path, read(text)]),
    ),
  };
  return missing ?? { ...task, expect: resolved };
}
