import { basename, dirname, resolve } from "node:path";
import { DataFiles } from "../../assignment/write/data-files.ts";
import { KB } from "../../model/limits.ts";
import type { Mapping } from "../../yaml/document-yaml.ts";
import { Checkers } from "../checkers.ts";
import { buildOf, compiles, needsNetwork } from "../setups.ts";
import {
  amountIn,
  commandOf,
  duration,
  type Fields,
  fieldsOf,
  itemsOf,
  noteOtherKeys,
  readJson,
  textIn,
} from "../source-file.ts";
import { type Notices, roomForTools, type Suite, type SuiteCase } from "../suite.ts";
import { expectedOutput } from "./expected-output.ts";

const testKeys = ["name", "setup", "run", "input", "output", "comparison", "timeout", "points"];

/** GitHub Classroom's autograding.json. */
export function readAutogradingJson(file: string, notices: Notices): Suite {
  const root = readJson(file);
  const top = fieldsOf(root, "the file");
  noteOtherKeys(top, ["tests"], notices);
  const tests = itemsOf(top.get("tests") ?? root.as(undefined), '"tests"').map((item) => ({
    item,
    fields: fieldsOf(item, "a test"),
  }));
  if (tests.length === 0) throw root.error("there are no tests");
  const hasPoints = tests.some(({ fields }) => amountIn(fields, "points") > 0);
  const data = new DataFiles(2 * KB);
  const checkers = new Checkers("classroom-checker.ts");
  const setups: string[] = [];
  let hasCompiled = false;
  const cases = tests.map(({ item, fields }): SuiteCase => {
    noteOtherKeys(fields, testKeys, notices);
    const [setup, run] = [commandIn(fields, "setup", notices), commandIn(fields, "run", notices)];
    if (!run) throw item.error('this test has no "run" command');
    if (setup) setups.push(setup);
    if (hasCompiled && setups.length === 0 && !compiles.test(run)) {
      notices.add(
        item.place,
        "what an earlier test's `run` builds does not reach this one. Give it a `build`.",
      );
    }
    hasCompiled ||= compiles.test(run);
    const input = textIn(fields, "input");
    const { stdout, compare = "exact" } = outputCheck(fields, data, checkers, notices);
    const time = duration(60 * (amountIn(fields, "timeout") || 1));
    const points = hasPoints ? amountIn(fields, "points") : 1;
    return {
      name: textIn(fields, "name"),
      keys: {
        points: points === 1 ? undefined : points,
        stdin: input ? data.text(Buffer.from(input)) : undefined,
        expect: stdout === undefined ? { exit: 0 } : { stdout },
      },
      settings: {
        build: buildOf(setups, setup),
        run,
        limits: { time, wall: time, ...roomForTools },
        compare,
      },
    };
  });
  const name = basename(dirname(resolve(file)).replace(/\/\.github\/classroom$/, "")) || "imported";
  const keys = checkers.writeTo(data.files);
  return { name, keys, flat: true, groups: [{ name, cases }], files: data.files, samples: [] };
}

function outputCheck(
  fields: Fields,
  data: DataFiles,
  checkers: Checkers,
  notices: Notices,
): Mapping {
  const comparison = comparisonIn(fields);
  const output = textIn(fields, "output");
  // Classroom trims the expected text, but takes a pattern as it is written.
  const text = comparison === "regex" ? output : output.replaceAll("\r\n", "\n").trim();
  // Classroom looks at the exit code alone when a test has neither input nor output.
  if (!text && (comparison !== "exact" || !(output || textIn(fields, "input")))) return {};
  const expected = { comparison, text, value: fields.get("output"), keepsCr: false };
  return expectedOutput(expected, data, checkers, notices);
}

function comparisonIn(fields: Fields): string {
  const comparison = textIn(fields, "comparison") || "included";
  if (["included", "exact", "regex"].includes(comparison)) return comparison;
  throw fields
    .get("comparison")
    ?.error(`"comparison" cannot be "${comparison}"`, "Write included, exact or regex.");
}

function commandIn(fields: Fields, key: string, notices: Notices): string {
  const value = fields.get(key);
  const command = value ? commandOf(value, `"${key}"`).replaceAll("\r\n", "\n") : "";
  if (value && needsNetwork.test(command)) {
    const notice = "this seems to need the network or root, and programs get neither.";
    notices.add(
      value.place,
      `${notice} Install what it fetches on the machine that grades, and remove that part.`,
    );
  }
  return command;
}
