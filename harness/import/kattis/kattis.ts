import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { statInputFile } from "../../host/read-input-file.ts";
import { parentsOf } from "../../model/files.ts";
import { UsageError } from "../../support/errors.ts";
import type { Flags } from "../assets/kattis-checker.ts";
import { Checkers } from "../checkers.ts";
import { findPairs, type Pair } from "../find-pairs.ts";
import { fieldsOf, noteOtherKeys, readYaml } from "../source-file.ts";
import { SourceFolder } from "../source-folder.ts";
import type { Notices, SampleSolution, Suite, SuiteCase } from "../suite.ts";
import { readProblem } from "./problem.ts";
import { comparisonFor, flagsOf } from "./validator.ts";

const groupFiles = ["test_group.yaml", "testdata.yaml"];
const flagKeys = ["output_validator_args", "output_validator_flags"];
// These bear on the making of cases, and on no verdict.
const authoringKeys = ["input_validator_args", "input_validator_flags", "description"];
// As problemtools' languages.yaml builds them.
const compilerFlags = {
  C: ["-O2", "-std=gnu17"],
  "C++": ["-O2", "-std=gnu++23"],
  Rust: ["-Copt-level=3"],
};
const notes = /\.(desc|png|jpe?g|svg)$/;

/** A Kattis problem package: its folder, or its problem.yaml. */
export function readKattis(path: string, notices: Notices): Suite {
  const root = statInputFile(path).isDirectory() ? path : dirname(path);
  if (!existsSync(join(root, "data"))) {
    const hint = "Name the problem's folder. For plain .in and .out files, use `import pairs`.";
    throw new UsageError(`${root} holds no data folder`, { hint });
  }
  const source = new SourceFolder(root, notices);
  const problem = readProblem(source);
  const paths = source.filesIn("data").filter((each) => !notes.test(each));
  const isSetting = (each: string): boolean =>
    groupFiles.includes(basename(each)) ||
    (/\.yaml$/.test(each) && source.has(each.replace(/yaml$/, "in")));
  const flagsIn = new Map(paths.filter(isSetting).map((each) => [each, readFlags(source, each)]));
  const checkers = new Checkers("kattis-checker.ts");
  const data = paths.filter((each) => {
    if (flagsIn.has(each)) return false;
    if (!/^data\/(invalid_\w+|valid_output|bad)\//.test(each)) return true;
    source.leaveOut(each.split("/", 2).join("/"), "it tests the validators, not submissions");
    return false;
  });
  const groups = [...findPairs(source, data, [".ans"])].map(([folder, pairs]) => ({
    name: folder.replace(/^data\//, ""),
    cases: pairs.map((pair) => {
      const own = settingFilesOf(pair)
        .map((file) => flagsIn.get(file))
        .find(Boolean);
      return caseOf(source, pair, { ...problem.flags, ...own }, checkers);
    }),
  }));
  const samples = copySamples(source);
  const keys = { ...checkers.writeTo(source.copies), limits: problem.limits };
  return {
    name: source.name,
    keys,
    flags: compilerFlags,
    flat: false,
    groups,
    files: source.copies,
    samples,
  };
}

/** The files that can give a case its flags, the nearest first. */
function settingFilesOf({ stem }: Pair): string[] {
  const folders = parentsOf(stem).reverse();
  return [
    `${stem}.yaml`,
    ...folders.flatMap((folder) => groupFiles.map((name) => join(folder, name))),
  ];
}

function readFlags(source: SourceFolder, path: string): Flags | undefined {
  const fields = fieldsOf(readYaml(source.at(path)), "the file");
  noteOtherKeys(fields, [...flagKeys, ...authoringKeys], source.notices);
  const written = flagKeys.map((key) => fields.get(key)).find(Boolean);
  return written && flagsOf(written, source.notices);
}

function caseOf(source: SourceFolder, pair: Pair, flags: Flags, checkers: Checkers): SuiteCase {
  const [input, answer] = [source.copy(pair.input, ""), source.copy(pair.answer, "")];
  for (const { file, bytes } of [input, answer]) {
    if (!/^(efbbbf|fffe|feff)/.test(bytes.toString("hex", 0, 3))) continue;
    const notice =
      "this starts with a byte order mark, which counts as data, as it does in Kattis.";
    source.notices.add(source.at(file), `${notice} Remove its \`raw: true\` to ignore the mark.`);
  }
  return {
    name: pair.name,
    keys: {
      stdin: { file: input.file, raw: true },
      expect: { stdout: { file: answer.file, raw: true } },
    },
    settings: {
      compare: comparisonFor(flags, answer.bytes, checkers),
      feedback: pair.stem.startsWith("data/sample/") ? "full" : "limited",
    },
  };
}

/** Each file or folder in submissions/VERDICT/ is one solution. */
function copySamples(source: SourceFolder): SampleSolution[] {
  const samples = new Map<string, SampleSolution>();
  for (const file of source.filesIn("submissions")) {
    const [, verdict = "", name] = file.split("/");
    if (name === undefined) {
      source.leaveOut(file, "it is in no folder that gives its verdict");
      continue;
    }
    source.copy(file, "solutions", "submissions/");
    const path = `solutions/${verdict}/${name}`;
    const origin = source.at(`submissions/${verdict}/${name}`);
    samples.set(path, { path, source: origin, isRight: verdict === "accepted" });
  }
  return [...samples.values()];
}
