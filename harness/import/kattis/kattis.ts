import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { filled } from "../../assignment/write/task-keys.ts";
import { statInputFile } from "../../host/read-input-file.ts";
import { UsageError } from "../../support/errors.ts";
import { Checkers } from "../checkers.ts";
import { findPairs } from "../find-pairs.ts";
import { SourceFolder } from "../source-folder.ts";
import type { Notices, Suite } from "../suite.ts";
import { caseOf } from "./case.ts";
import { readProblem } from "./problem.ts";
import { allowedLanguages, copyIncluded, copySamples, copyValidator } from "./programs.ts";
import { groupsIn } from "./scoring.ts";
import { DataSettings } from "./settings.ts";

// As problemtools' languages.yaml builds them.
const compilerFlags = {
  C: ["-O2", "-std=gnu17"],
  "C++": ["-O2", "-std=gnu++23"],
  Rust: ["-Copt-level=3"],
};
// What is only shown to people, and what `caseOf` looks for by itself.
const besideCases = /\.(desc|png|jpe?g|svg|interaction|statement|download|out|hint)$|\.files\//;

/** A Kattis problem package: its folder, or its problem.yaml. */
export function readKattis(path: string, notices: Notices): Suite {
  const root = statInputFile(path).isDirectory() ? path : dirname(path);
  if (!existsSync(join(root, "data"))) {
    const hint = "Name the problem's folder. For plain .in and .out files, use `import pairs`.";
    throw new UsageError(`${root} holds no data folder`, { hint });
  }
  const source = new SourceFolder(root, notices);
  const problem = readProblem(source);
  const paths = source.filesIn("data").filter((each) => {
    if (!/^data\/(invalid_\w+|valid_output|bad)\//.test(each)) return !besideCases.test(each);
    source.leaveOut(each.split("/", 2).join("/"), "it tests the validators, not submissions");
    return false;
  });
  const settings = new DataSettings(source, problem, paths);
  const data = paths.filter((each) => !settings.isFile(each));
  const pairs = [...findPairs(source, data, [".ans"]).values()].flat();
  const validator = copyValidator(source, problem);
  const checkers = new Checkers("kattis-checker.ts");
  const context = { source, problem, settings, validator, checkers };
  const planned = groupsIn({ source, problem, settings, pairs, hasValidator: Boolean(validator) });
  const kept = planned.filter((group) => group.pairs.length > 0);
  const groups = kept.map((group) => {
    const { folder, points, scoring, requires = [] } = group;
    const gates = requires.filter((gate) => kept.some((each) => each.folder === gate));
    return {
      name: nameOf(folder),
      keys: {
        points: points && Number(points.toFixed(9)),
        scoring,
        requires: filled(gates.map(nameOf)),
      },
      cases: group.pairs.map((pair) => caseOf(pair, group, context)),
    };
  });
  return {
    name: source.name,
    samples: copySamples(source, problem),
    include: copyIncluded(source, problem),
    languages: allowedLanguages(source, problem),
    keys: { ...checkers.writeTo(source.copies), limits: problem.limits },
    flags: compilerFlags,
    flat: false,
    groups,
    files: source.copies,
  };
}

function nameOf(folder: string): string {
  return folder.replace(/^data\//, "");
}
