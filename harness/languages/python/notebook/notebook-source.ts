import { readAsset } from "../../builds.ts";
import { plainPython } from "./plain-python.ts";
import { readCells, type Unreadable } from "./read-cells.ts";

export interface NotebookSource {
  /** The code cells as one plain Python file, for tools that read code. */
  source: string;
  /** Where each line of `source` is in the notebook. The first item is for line 1. */
  places: { cell: number; line: number }[];
  /**
   * A Python file that runs or imports the notebook, and needs no other file. It takes the cells one
   * by one, and Python's `readTrace` finds their numbers in its tracebacks.
   */
  module: string;
}

/** `path` is the notebook's, from the folder in which it runs. */
export function notebookSource(path: string, bytes: Buffer): NotebookSource | Unreadable {
  const written = readCells(bytes);
  if ("problem" in written) return written;
  const cells = written
    // The two tags are those of Jupyter's own `jupyter execute`.
    .filter(({ tags }) => !tags.includes("skip-execution"))
    .map(({ number, lines, tags }) => ({
      number,
      ...plainPython(lines),
      mayRaise: tags.includes("raises-exception"),
    }));
  // Strings, numbers and lists are written alike in JSON and Python.
  const data = cells.map(({ number, lines, isSilent, mayRaise }) => [
    number,
    `${lines.join("\n")}\n`,
    Number(isSilent),
    Number(mayRaise),
  ]);
  const runner = JSON.stringify(readAsset("run-notebook.py").toString());
  const scope = `{"namespace": globals(), "path": ${JSON.stringify(path)}, "cells": ${JSON.stringify(data)}}`;
  return {
    source: cells.flatMap(({ lines }) => lines.map((line) => `${line}\n`)).join(""),
    places: cells.flatMap(({ number, lines }) =>
      lines.map((_, at) => ({ cell: number, line: at + 1 })),
    ),
    module: `exec(compile(${runner}, "<casegrade>", "exec"), ${scope})\n`,
  };
}
