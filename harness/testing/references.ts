import { join } from "node:path";
import { onTestFinished } from "vitest";
import { treeOf } from "../model/files.ts";
import { openModule } from "../reference/module/open-module.ts";
import { folderWith } from "./folders.ts";

/** Writes a reference module whose `body` starts on line 2, and returns its path. */
export function referenceWith(body, files = {}) {
  const source = `import { defineReference, fc, raises } from "casegrade";\n${body}`;
  return join(folderWith({ "ref.ts": source, ...files }), "ref.ts");
}

/** A reference that is closed when the test ends. */
export function moduleAt(path, options) {
  const reference = openModule(path, options);
  onTestFinished(() => reference.close());
  return reference;
}

export function inputOf(stdin = "", { args = [], files = {}, call } = {}) {
  return { args, stdin: Buffer.from(stdin), files: treeOf(files), ...(call && { call }) };
}

/** What the reference prints for this standard input, or its error's message. */
export function outputOf(reference, stdin) {
  return reference.answer(inputOf(stdin)).then(
    ({ stdout }) => stdout.toString(),
    ({ name, message }) => `${name}: ${message}`,
  );
}
