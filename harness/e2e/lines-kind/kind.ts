// The smallest whole kind of check. new-kind.test.ts adds it to a copy of the source.
import { innerPath } from "../../assignment/assignment-folder.ts";
import type { CheckKind } from "../../checks/check-kind.ts";
import { bytesAt } from "../../model/files.ts";
import { explainMissing } from "../../submission/explain-missing.ts";
import type { WrittenLines } from "./schema.ts";

type LinesTask = { kind: "lines"; file: string; atMost: number; secret?: boolean };

export const lines: CheckKind<WrittenLines, LinesTask> = {
  key: "lines",
  schema: async () => (await import("./schema.ts")).linesKeys,
  resolve(item) {
    const written = item.required("lines");
    return { ...written.value, kind: "lines", file: innerPath(written.required("file")) };
  },
  needs: ({ file }) => ({
    runs: [],
    compared: [],
    files: [file],
    words: [],
    tools: [],
    debianPackages: [],
    usesReference: false,
  }),
  async judge({ file, atMost }, { builds: { prepared } }) {
    const text = bytesAt(prepared.sources, file)?.toString();
    if (text === undefined)
      return { status: "skipped", ...explainMissing([file], prepared.handedIn) };
    const { length } = text.trimEnd().split("\n");
    if (length <= atMost) return { status: "passed" };
    return { status: "failed", kind: "rule", message: `${file} has ${length} lines.` };
  },
  exporter: async () => ({
    forStudents: async (task) => (task.secret ? { withheld: "with a secret limit" } : [task]),
    write: ({ file, atMost }) => ({ own: { lines: { file, atMost } }, inherited: {} }),
  }),
  passesTrivialCode: true,
  runsBesideSecrets: false,
  ownSolution: () => undefined,
  warnings: () => [],
};
