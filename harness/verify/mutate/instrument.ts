import { readFileSync } from "node:fs";
import type { NodePath } from "@babel/core";
import type { Instrumenter } from "@stryker-mutator/instrumenter";
import { cleanText } from "../../support/clean-text.ts";
import { GraderError, messageOf, type Place } from "../../support/errors.ts";
import { AnsweringCode } from "./answering-code.ts";

export interface Mutant {
  id: string;
  place: Place;
  original: string;
  replacement: string;
  /** "asides" is code that only generators and checkers use. */
  serves: "answers" | "asides";
}

export interface Instrumented {
  /** By path: each file with all of its mutants in it, behind switches. */
  sources: Record<string, string>;
  mutants: Mutant[];
  /** How many mutants a `// Stryker disable` comment turned off. */
  disabled: number;
}

const scriptFile = /\.[cm]?[jt]s$/;

/** Mutates the reference and those of its files that are the instructor's own code. */
export async function instrument(mainFile: string, paths: string[]): Promise<Instrumented> {
  const { Instrumenter } = await import("@stryker-mutator/instrumenter");
  const instrumenter = new Instrumenter(silentLogger);
  const code = new AnsweringCode(mainFile);
  const texts = new Map(
    paths
      .filter((path) => path === mainFile || isOwnModule(path))
      .map((path) => [path, cleanText(readFileSync(path)).toString()]),
  );
  // Stryker shows an "ignorer" every node, which spares us a parser of our own.
  let file = "";
  const upcoming = texts.keys();
  const shouldIgnore = (path: NodePath): undefined => {
    if (path.isProgram()) file = upcoming.next().value ?? "";
    code.visit(file, path);
  };
  const options = { plugins: null, excludedMutations: [], noHeader: true };
  const { files, mutants } = await instrumenter
    .instrument(
      [...texts].map(([name, content]) => ({ name, content, mutate: true })),
      { ...options, ignorers: [{ shouldIgnore }] },
    )
    .catch((error: unknown) => {
      throw new GraderError(`${mainFile} cannot be mutated: ${messageOf(error)}`);
    });
  const isAnswering = code.finish();
  const enabled = mutants.filter(({ status }) => status !== "Ignored");
  return {
    sources: Object.fromEntries(files.map(({ name, content }) => [name, content])),
    disabled: mutants.length - enabled.length,
    mutants: enabled.map(({ id, fileName, location: { start, end }, replacement }) => {
      const lines = (texts.get(fileName) ?? "").split("\n").slice(start.line, end.line + 1);
      const after = (lines.at(-1)?.length ?? 0) - end.column;
      const text = lines.join("\n");
      return {
        id,
        place: { file: fileName, line: start.line + 1, column: start.column + 1 },
        original: text.slice(start.column, text.length - after),
        replacement,
        serves: isAnswering(fileName, start.line + 1, start.column) ? "answers" : "asides",
      };
    }),
  };
}

// Node loads an imported .cjs file by itself, so no other code can replace that.
function isOwnModule(path: string): boolean {
  return scriptFile.test(path) && !/\/node_modules\/|\.cjs$/.test(path);
}

type Logger = ConstructorParameters<typeof Instrumenter>[0];

// Every level is off, and every method does nothing.
const silentLogger = new Proxy({} as Logger, { get: () => () => false });
