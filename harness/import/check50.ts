import { basename, dirname, resolve } from "node:path";
import { DataFiles } from "../assignment/write/data-files.ts";
import { staysInside } from "../model/files.ts";
import { KB } from "../model/limits.ts";
import { shellQuote } from "../support/text.ts";
import { readStep, type Step } from "./check50-step.ts";
import {
  duration,
  type Fields,
  fieldsOf,
  itemsOf,
  mainFileAt,
  noteOtherKeys,
  readYaml,
  textOf,
  type Value,
} from "./source-file.ts";
import { type Notices, roomForTools, type Suite, type SuiteCase } from "./suite.ts";

// check50 waits 3 s for the output, and then 5 s for the exit.
const secondsPerStep = 8;

/** check50's .cs50.yml. A check is worth 1 point, and each of its steps is a case. */
export function readCheck50(path: string, notices: Notices): Suite {
  const file = mainFileAt(path, [".cs50.yml", ".cs50.yaml"]);
  const root = readYaml(file, ["!include", "!exclude", "!require"]);
  const top = fieldsOf(root, "the file");
  noteOtherKeys(top, ["check50"], notices);
  const tool = top.get("check50");
  if (!tool) throw root.error('"check50" is missing');
  const fields: Fields = typeof tool.value === "string" ? new Map() : fieldsOf(tool, '"check50"');
  noteOtherKeys(fields, ["checks", "files"], notices);
  const checks = fields.get("checks");
  if (!checks || typeof checks.value === "string") {
    const cause = `the checks are written in Python (${checks?.value ?? "__init__.py"}), which cannot be converted`;
    throw (checks ?? tool).error(cause, "Only checks that are listed under `check50.checks` can.");
  }
  const data = new DataFiles(2 * KB);
  const named = fieldsOf(checks, '"checks"');
  const groups = checks.entries().flatMap(([name, check]: [string, Value]) => {
    const items = named.has(name) ? itemsOf(check, `the steps of "${name}"`) : [];
    const steps = items.map((item) => readStep(item, notices));
    if (steps.length === 0) notices.add(check.place, `"${name}" is left out: it has no steps.`);
    const cases = steps.map((step, index) =>
      caseOf(steps.length === 1 ? name : `step ${index + 1}`, steps.slice(0, index), step, data),
    );
    return cases.length === 0 ? [] : { name, keys: { points: 1, scoring: "all" }, cases };
  });
  if (groups.length === 0) throw checks.error("there are no checks");
  return {
    name: basename(dirname(resolve(file))) || "imported",
    keys: { submit: submitOf(fields.get("files"), notices) },
    flat: groups.every(({ cases }) => cases.length === 1),
    groups,
    files: data.files,
    samples: [],
  };
}

/** Steps share a folder, so a case first replays the earlier ones. Their own cases judge them. */
function caseOf(name: string, earlier: readonly Step[], step: Step, data: DataFiles): SuiteCase {
  const tools = [...earlier, step].flatMap(({ run }) => toolOf(run) ?? []);
  const script = [
    // Said on standard error, a missing tool is known to be a grader error.
    ...(tools.length > 0 ? [`hash ${[...new Set(tools)].join(" ")} || exit 127`] : []),
    ...earlier.map(
      ({ run, stdin }) => `printf %s ${shellQuote(stdin)} | ${underBash(run)} >/dev/null 2>&1`,
    ),
    // check50 reads a terminal, where both streams arrive. Without `exit`, only a segfault fails.
    ...(step.exit === undefined
      ? [`${underBash(step.run)} 2>&1`, "[ $? -ne 139 ] || kill -SEGV $$"]
      : [`exec ${underBash(step.run)} 2>&1`]),
  ];
  const time = duration(secondsPerStep * (earlier.length + 1));
  return {
    name,
    keys: {
      stdin: step.stdin ? data.text(Buffer.from(step.stdin)) : undefined,
      expect: {
        stdout: step.stdout ? { contains: data.text(Buffer.from(step.stdout)) } : undefined,
        exit: step.exit ?? (step.stdout ? undefined : 0),
      },
    },
    settings: { run: `${script.join("\n")}\n`, limits: { time, wall: time, ...roomForTools } },
  };
}

function underBash(command: string): string {
  return `bash -c ${shellQuote(command)}`;
}

function toolOf(command: string): string | undefined {
  const [, word = ""] = /^([a-z][\w+.-]*)(\s|$)/.exec(command) ?? [];
  const isOfBash = /^(|if|for|while|until|case|time|source|function|declare|let|shopt|pushd)$/;
  return isOfBash.test(word) ? undefined : word;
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
