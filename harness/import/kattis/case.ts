import { filled } from "../../assignment/write/task-keys.ts";
import type { Mapping } from "../../yaml/document-yaml.ts";
import { readYamlText } from "../../yaml/read-yaml-text.ts";
import type { Checkers } from "../checkers.ts";
import type { Pair } from "../find-pairs.ts";
import { textOf, type Value } from "../source-file.ts";
import type { SourceFolder } from "../source-folder.ts";
import type { SuiteCase } from "../suite.ts";
import type { KattisGroup } from "./groups.ts";
import { type Problem, wordsOf } from "./problem.ts";
import type { DataSettings } from "./settings.ts";
import { comparisonFor, flagsOf } from "./validator.ts";

export interface CaseContext {
  source: SourceFolder;
  problem: Problem;
  settings: DataSettings;
  /** The custom output validator's path in the assignment. */
  validator: string | undefined;
  checkers: Checkers;
}

export function caseOf(pair: Pair, group: KattisGroup, context: CaseContext): SuiteCase {
  const { source, problem, settings, validator, checkers } = context;
  const [input, answer] = [copyData(source, pair.input), copyData(source, pair.answer)];
  const setting = (...keys: string[]): Value | undefined => settings.inherited(pair.stem, ...keys);
  const flags = [problem.flags, setting("output_validator_args", "output_validator_flags")];
  const program = validator && {
    program: validator,
    args: filled(flags.flatMap(argumentsOf)),
    maxScore: group.maxScore,
  };
  const isInteractive = program && problem.kinds.has("interactive");
  const isFull = setting("full_feedback")?.value ?? String(pair.stem.startsWith("data/sample/"));
  const compare = program
    ? { checker: program }
    : comparisonFor(
        Object.assign({}, ...flags.map((each) => flagsOf(each, source.notices))),
        answer.bytes,
        checkers,
      );
  return {
    name: pair.stem.slice(group.folder.length + 1),
    keys: {
      args: filled(argumentsOf(setting("args"))),
      ...(isInteractive
        ? { stdin: input.text, interactor: { ...program, answer: answer.text } }
        : { stdin: input.text, expect: { stdout: answer.text } }),
      files: filesOf(source, pair),
      tip: hintOf(pair, context),
    },
    settings: {
      compare: isInteractive ? undefined : compare,
      feedback: /^true$/i.test(String(isFull)) ? "full" : "limited",
    },
  };
}

/** A list has one argument in each item. A text is split into words. */
function argumentsOf(written: Value | undefined): string[] {
  return Array.isArray(written?.value)
    ? written.items().map((item: Value) => textOf(item, "an argument"))
    : wordsOf(written, "an argument").map(({ value }) => value);
}

function copyData(source: SourceFolder, path: string): { text: Mapping; bytes: Buffer } {
  const { file, bytes } = source.copy(path, "");
  if (/^(efbbbf|fffe|feff)/.test(bytes.toString("hex", 0, 3))) {
    const notice =
      "this starts with a byte order mark, which counts as data, as it does in Kattis.";
    source.notices.add(source.at(file), `${notice} Remove its \`raw: true\` to ignore the mark.`);
  }
  return { text: { file, raw: true }, bytes };
}

function filesOf(source: SourceFolder, { stem }: Pair): Mapping | undefined {
  const folder = `${stem}.files`;
  const files = source
    .filesIn(folder)
    .map((path) => [path.slice(folder.length + 1), copyData(source, path).text]);
  return filled(files) && Object.fromEntries(files);
}

function hintOf({ stem }: Pair, { source, settings }: CaseContext): string | undefined {
  const written = settings.own(stem)?.get("hint");
  const [file] = source.filesIn(`${stem}.hint`);
  const hint = written ? textOf(written, '"hint"') : file && readYamlText(source.at(file));
  return hint?.trim() || undefined;
}
