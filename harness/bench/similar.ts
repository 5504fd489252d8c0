import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { packageFile } from "../host/package-files.ts";
import { languageOf } from "../languages/languages.ts";
import { MB } from "../model/limits.ts";
import { type Dialect, dialects, inventedProgram } from "./invented-programs.ts";
import {
  casegrade,
  type Job,
  type Row,
  race,
  ratio,
  runWatchingMemory,
  writeFiles,
} from "./measure.ts";

// Reads and parses each file with the same parser, and looks at no node.
const parseOnly = `
const { readdirSync, readFileSync } = require("node:fs");
const { Language, Parser } = require(${JSON.stringify(createRequire(import.meta.url).resolve("web-tree-sitter"))});
const [grammar, folder, file] = process.argv.slice(2);
Parser.init().then(async () => {
  const parser = new Parser().setLanguage(await Language.load(grammar));
  for (const student of readdirSync(folder))
    parser.parse(readFileSync([folder, student, file].join("/"), "utf8")).delete();
});`;

/** Classes in which each submission has 200 lines, and the last is a renamed copy of the first. */
export function* similar(cwd: string): Iterable<Row> {
  writeFiles(cwd, {
    "parse.cjs": parseOnly,
    "hw/assignment.yaml": "run: ./main\ncases: [{ expect: { stdout: x } }]\n",
  });
  let smallMs = 0;
  for (const [name, dialect] of Object.entries(dialects)) {
    const grammar = packageFile(`dist/grammars/${languageOf(dialect.file)?.grammar}.wasm`);
    const parse = { cwd, command: [process.execPath, "parse.cjs", grammar, name, dialect.file] };
    const compare = classJob(cwd, name, dialect, 500);
    const times = race({ compare, parse }, 3);
    requireCopyFirst(cwd);
    const measure = `500 submissions in ${name}, over parsing them`;
    yield ratio(measure, times.compare, times.parse, { atMost: 3 });
    if (dialect !== dialects.C) continue;
    smallMs = times.compare;
    const alone = race(
      { compare: { cwd, command: [...compare.command, "--jobs", "1"] }, parse },
      3,
    );
    yield ratio("The same, with one thread that reads source", alone.compare, alone.parse);
  }
  const { ms, megabytes } = runWatchingMemory(classJob(cwd, "large", dialects.C, 5000));
  requireCopyFirst(cwd);
  yield ratio("5,000 submissions in C, over 500", ms, smallMs, { atMost: 20 });
  yield { measure: "Peak memory for 5,000", value: megabytes, unit: "MB", atMost: 2048 };
  const { size } = statSync(join(cwd, "out/similar.html"));
  yield { measure: "The page for 5,000", value: size / MB, unit: "MB" };
}

function classJob(cwd: string, folder: string, dialect: Dialect, size: number): Job {
  for (let student = 0; student < size - 1; student++)
    writeFiles(cwd, {
      [`${folder}/s${student}/${dialect.file}`]: inventedProgram(dialect, student, 190),
    });
  const copy = inventedProgram(dialect, 0, 190).replace(/\b(values|size|part\d+)\b/g, "my_$1");
  writeFiles(cwd, { [`${folder}/t/${dialect.file}`]: copy });
  return { cwd, command: casegrade("similar", "hw", folder, "--out", "out") };
}

function requireCopyFirst(cwd: string): void {
  const [, first] = readFileSync(join(cwd, "out/pairs.csv"), "utf8").split("\n");
  if (!first?.startsWith("s0,t,")) throw new Error(`The copy does not come first, but ${first}`);
}
