import { dirname } from "node:path";
import { statInputFile } from "../host/read-input-file.ts";
import { findPairs } from "./find-pairs.ts";
import { SourceFolder } from "./source-folder.ts";
import type { Notices, Suite } from "./suite.ts";

/** A folder of NAME.in and NAME.out. Any one of its files stands for the folder. */
export function readPairs(path: string, notices: Notices): Suite {
  const source = new SourceFolder(
    statInputFile(path).isDirectory() ? path : dirname(path),
    notices,
  );
  const folders = findPairs(source, source.filesIn(""), [".out", ".ans"]);
  const text = (file: string): { file: string } => ({ file: source.copy(file, "data").file });
  const groups = [...folders].map(([folder, pairs]) => ({
    name: folder === "." ? source.name : folder,
    cases: pairs.map(({ name, input, answer }) => ({
      name,
      keys: { stdin: text(input), expect: { stdout: text(answer) } },
      // Such files are typed in many editors, and say nothing of how they were compared.
      settings: { compare: "lines" },
    })),
  }));
  const flat = groups.length === 1;
  return { name: source.name, keys: {}, flat, groups, files: source.copies, samples: [] };
}
