import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { filled } from "../../assignment/write/task-keys.ts";
import { staysInside } from "../../model/files.ts";
import { UsageError } from "../../support/errors.ts";
import { namer } from "../../support/text.ts";
import type { AskPython } from "../ask-python.ts";
import type { ListTests } from "../list-tests.ts";
import {
  type Fields,
  fieldsOf,
  itemsOf,
  mainFileAt,
  noteOtherKeys,
  readYaml,
  textOf,
  type Value,
} from "../source-file.ts";
import type { Notices, Suite } from "../suite.ts";
import { CaseWriter } from "./cases.ts";
import { type Recorded, recordChecks } from "./python-checks.ts";
import { Unconvertible } from "./step.ts";
import { readStep } from "./yaml-step.ts";

type Converted = Pick<Suite, "flat" | "groups"> & { writer: CaseWriter };

const wholeCheck = { points: 1, scoring: "all" };

/** check50's .cs50.yml. A check is worth 1 point, and each of its steps is a case. */
export async function readCheck50(
  path: string,
  notices: Notices,
  _: ListTests,
  askPython: AskPython,
): Promise<Suite> {
  const file = mainFileAt(path, [".cs50.yml", ".cs50.yaml"]);
  const root = readYaml(file, ["!include", "!exclude", "!require"]);
  const top = fieldsOf(root, "the file");
  noteOtherKeys(top, ["check50", "submit50", "lab50"], notices);
  const tool = top.get("check50");
  if (!tool) throw root.error('"check50" is missing');
  const fields: Fields = typeof tool.value === "string" ? new Map() : fieldsOf(tool, '"check50"');
  noteOtherKeys(fields, ["checks", "files"], notices);
  const checks = fields.get("checks");
  const module = checks ? checks.value : "__init__.py";
  if (typeof module === "string" && !existsSync(join(dirname(file), module))) {
    throw (checks ?? tool).error(
      `the checks are written in Python (${module}), and that file is missing`,
    );
  }
  const { writer, ...converted } =
    typeof module === "string"
      ? fromPython(await recordChecks(dirname(file), module, notices, askPython), file, notices)
      : fromYaml(checks as Value, notices);
  const { files, provide } = writer.result();
  return {
    name: basename(dirname(resolve(file))) || "imported",
    keys: { submit: submitOf(fields.get("files"), notices), provide },
    ...converted,
    files,
    samples: [],
  };
}

function fromYaml(checks: Value, notices: Notices): Converted {
  const writer = new CaseWriter();
  const named = fieldsOf(checks, '"checks"');
  const groups = checks.entries().flatMap(([name, check]: [string, Value]) => {
    const items = named.has(name) ? itemsOf(check, `the steps of "${name}"`) : [];
    const steps = items.map((item) => readStep(item, notices));
    if (steps.length === 0) notices.add(check.place, `"${name}" is left out: it has no steps.`);
    const cases = writer
      .casesOf({ name, earlier: [], steps })
      .map((each, at) => ({ ...each, name: steps.length === 1 ? name : `step ${at + 1}` }));
    return cases.length === 0 ? [] : { name, keys: wholeCheck, cases };
  });
  if (groups.length === 0) throw checks.error("there are no checks");
  return { writer, groups, flat: groups.every(({ cases }) => cases.length === 1) };
}

function fromPython({ checks, contents }: Recorded, file: string, notices: Notices): Converted {
  const writer = new CaseWriter(contents);
  const distinct = namer();
  /** For each check, the groups that those which depend on it require. */
  const gates = new Map<string, string[]>();
  const leftOut: UsageError[] = [];
  const groups = checks.flatMap((check) => {
    try {
      if ("problem" in check) throw new Unconvertible(check.problem);
      const requires = gates.get(check.dependency ?? "") ?? [];
      gates.set(check.id, requires);
      if (check.steps.length === 0) throw new Unconvertible("it has no steps");
      const cases = writer.casesOf(check);
      const name = distinct(check.name);
      gates.set(check.id, [name]);
      return { name, keys: { ...wholeCheck, requires: filled(requires) }, cases };
    } catch (error) {
      if (!(error instanceof Unconvertible)) throw error;
      notices.add(check.place, `"${check.name}" is left out: ${error.message}.`);
      const cause = `no check that runs the program can be converted. "${check.name}" cannot, as ${error.message}`;
      leftOut.push(new UsageError(cause, { place: check.place }));
      return [];
    }
  });
  // What is left would give full marks to any file that compiles.
  const talks = groups.some(({ cases }) => cases.some(({ keys }) => keys.dialogue));
  if (!talks && leftOut[0]) throw leftOut[0];
  if (groups.length === 0) throw new UsageError("there are no checks", { place: { file } });
  return { writer, groups, flat: false };
}

/** `submit` can say "nothing but these", which is how most lists of files start. */
function submitOf(files: Value | undefined, notices: Notices): string[] | undefined {
  if (!files) return undefined;
  const [first, ...rest] = itemsOf(files, '"files"');
  const names = rest.map((item) => textOf(item, "a file's name"));
  const isWhitelist =
    first?.origin.tag === "!exclude" &&
    first.value === "*" &&
    rest.length > 0 &&
    rest.every(({ origin }) => origin.tag === "!include" || origin.tag === "!require") &&
    names.every(staysInside);
  // As in check50, a pattern with a star and no slash matches at any depth.
  if (isWhitelist) return names.map((name) => (/^[^/]*\*[^/]*$/.test(name) ? `**/${name}` : name));
  notices.add(files.place, '"files" is not carried over: all of a submission\'s files are taken.');
  return undefined;
}
