import { basename, join } from "node:path";
import { parentsOf } from "../../model/files.ts";
import { Located } from "../../yaml/located.ts";
import { parseTree } from "../../yaml/parse-tree.ts";
import { readYamlText } from "../../yaml/read-yaml-text.ts";
import { type Fields, fieldsOf, noteOtherKeys, readYaml, type Value } from "../source-file.ts";
import type { SourceFolder } from "../source-folder.ts";
import type { Problem } from "./problem.ts";
import { withConstants } from "./programs.ts";

const groupFiles = ["test_group.yaml", "testdata.yaml"];
const readKeys = `output_validator_args output_validator_flags args full_feedback hint
  max_score score_aggregation require_pass scoring
  accept_score range grader_flags on_reject grading reject_score`;
// These bear on the making of cases, and on no verdict.
const authoringKeys = `input_validator_args input_validator_flags description
  input_visualizer_args output_visualizer_args`;

/** The YAML files under data/, of groups and of single cases. */
export class DataSettings {
  private readonly byFile = new Map<string, Fields>();

  constructor(source: SourceFolder, problem: Problem, paths: readonly string[]) {
    for (const path of paths) {
      const isOfCase = /\.yaml$/.test(path) && source.has(path.replace(/yaml$/, "in"));
      if (!isOfCase && !groupFiles.includes(basename(path))) continue;
      const fields = fieldsOf(readFilled(source.at(path), problem), "the file");
      noteOtherKeys(fields, `${readKeys} ${authoringKeys}`.split(/\s+/), source.notices);
      this.byFile.set(path, fields);
    }
  }

  isFile(path: string): boolean {
    return this.byFile.has(path);
  }

  /** What a folder, or a case by its path without an ending, says itself. */
  own(path: string): Fields | undefined {
    const files = [`${path}.yaml`, ...groupFiles.map((name) => join(path, name))];
    return files.map((file) => this.byFile.get(file)).find(Boolean);
  }

  /** The first of these keys, in the nearest file that has one. */
  inherited(path: string, ...keys: string[]): Value | undefined {
    return [path, ...parentsOf(path).reverse()]
      .flatMap((level) => keys.map((key) => this.own(level)?.get(key)))
      .find(Boolean);
  }

  hasKey(...keys: string[]): boolean {
    return [...this.byFile.values()].some((fields) => keys.some((key) => fields.has(key)));
  }
}

function readFilled(file: string, problem: Problem): Value {
  const text = readYamlText(file);
  const filled = withConstants(text, problem);
  if (filled === text) return readYaml(file);
  const { data, origin } = parseTree(filled, file);
  return new Located(data, origin, file);
}
