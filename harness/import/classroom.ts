import { basename, dirname, resolve } from "node:path";
import { DataFiles } from "../assignment/write/data-files.ts";
import { KB } from "../model/limits.ts";
import { messageOf } from "../support/errors.ts";
import type { Mapping, Written } from "../yaml/document-yaml.ts";
import { Checkers } from "./checkers.ts";
import {
  amountOf,
  commandOf,
  duration,
  type Fields,
  fieldsOf,
  itemsOf,
  mainFileAt,
  noteOtherKeys,
  readJson,
  textOf,
  type Value,
} from "./source-file.ts";
import { type Notices, roomForTools, type Suite, type SuiteCase } from "./suite.ts";

const places = [
  ".github/classroom/autograding.json",
  "classroom/autograding.json",
  "autograding.json",
];
const testKeys = ["name", "setup", "run", "input", "output", "comparison", "timeout", "points"];
const longestPattern = 2 * KB;
const needsNetwork =
  /\b(sudo|apt|apt-get|curl|wget|mvn|gradlew?|(pip3?|npm|yarn|gem|bundle) (install|ci|i))\b/;
const compiles = /(^|[\s;&])(make|gcc|g\+\+|cc|clang\S*|javac|rustc|go build)(\s|$)/;

/** GitHub Classroom's autograding.json, or the repository that holds it. */
export function readClassroom(path: string, notices: Notices): Suite {
  const file = mainFileAt(path, places);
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

/** Tests share one folder, so each finds what the earlier setups left. Only its own must succeed. */
function buildOf(setups: readonly string[], own: string): string | undefined {
  const steps = [...new Set(setups)];
  const last = setups.at(-1);
  if (last === undefined) return undefined;
  if (steps.at(-1) !== last) steps.push(last);
  const lines = steps.map((step, index) =>
    own && index === steps.length - 1 ? step : `${inSubshell(step)} || true`,
  );
  return lines.length === 1 ? lines[0] : `${lines.join("\n")}\n`;
}

// A comment or a here-document would swallow a bracket on its line.
function inSubshell(command: string): string {
  return /[\n#]/.test(command) ? `(\n${command}\n)` : `( ${command} )`;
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
  const written = (some: string): Written => data.text(Buffer.from(some));
  if (comparison === "regex") {
    const value = fields.get("output");
    requirePattern(text, value);
    if (value && /(^|[^\\|])(\n|\\n)$/.test(text)) {
      const notice = "this pattern ends in a line break, and Classroom trims the output first.";
      notices.add(value.place, `${notice} So it cannot match the last line, there or here.`);
    }
    return {
      stdout: written(withEscapedControls(text)),
      compare: checkers.use(comparison, { comparison }),
    };
  }
  if (text.length > longestPattern || text.includes("\r")) {
    return { stdout: written(text), compare: checkers.use(comparison, { comparison }) };
  }
  // The plain text is there for the diff, and the pattern for all else that Classroom accepts.
  const pattern = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll("\n", "\\r?\\n");
  if (comparison === "exact") {
    return {
      stdout: {
        anyOf: [written(text && `${text}\n`), { regex: `^\\s*${pattern}${text && "\\s*"}$` }],
      },
    };
  }
  const contains = { contains: written(text) };
  return { stdout: text.includes("\n") ? { anyOf: [contains, { regex: pattern }] } : contains };
}

// An assignment's texts lose a CRLF and a byte order mark when they are read.
function withEscapedControls(pattern: string): string {
  return pattern.replace(/\\?([\r\ufeff])|\\./gs, (whole, found?: string) =>
    found ? `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}` : whole,
  );
}

function comparisonIn(fields: Fields): string {
  const comparison = textIn(fields, "comparison") || "included";
  if (["included", "exact", "regex"].includes(comparison)) return comparison;
  throw fields
    .get("comparison")
    ?.error(`"comparison" cannot be "${comparison}"`, "Write included, exact or regex.");
}

function requirePattern(pattern: string, written: Value | undefined): void {
  try {
    new RegExp(pattern);
  } catch (error) {
    throw written?.error(messageOf(error));
  }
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

function textIn(fields: Fields, key: string): string {
  const value = fields.get(key);
  return value ? textOf(value, `"${key}"`) : "";
}

function amountIn(fields: Fields, key: string): number {
  const value = fields.get(key);
  return value && value.value !== "" ? amountOf(value, `"${key}"`) : 0;
}
