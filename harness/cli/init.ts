import { extname, join, relative } from "node:path";
import { createInterface } from "node:readline";
import { loadAssignment } from "../checks/load-assignment.ts";
import { withEditorFiles } from "../init/editor-files.ts";
import { shippedFiles } from "../init/shipped.ts";
import { type Starter, starterFiles, starters } from "../init/starter.ts";
import { writeNew } from "../init/write-new.ts";
import { toolLocations } from "../sandbox/open-sandbox.ts";
import { GraderError, UsageError } from "../support/errors.ts";
import { notify, print, typedPath, warn } from "./terminal.ts";

export interface InitOptions {
  language?: string;
  from?: string;
}

export async function init(folder: string, { language, from }: InitOptions): Promise<void> {
  const files = withEditorFiles(
    from === undefined ? starterFiles(await chooseStarter(language)) : await shippedFiles(from),
  );
  writeNew(folder, files);
  const tops = new Set([...files.keys()].map((path) => path.replace(/\/.*/, "/")));
  print(`Wrote to ${folder}: ${[...tops].sort().join(", ")}\n\n${await nextSteps(folder)}`);
}

async function chooseStarter(wanted: string | undefined): Promise<Starter> {
  const all = starters();
  const locations = await toolLocations(
    "sandbox",
    all.flatMap(({ language }) => language.tools),
  );
  const canRun = ({ language }: Starter): boolean =>
    language.tools.every((tool) => locations.get(tool));
  const usual = [...all.filter(({ id }) => id === "python"), ...all].find(canRun);
  const canAsk = process.stdin.isTTY && process.stderr.isTTY;
  const name = wanted ?? (canAsk ? await askLanguage(all, usual) : usual?.id);
  if (name === undefined) {
    throw new GraderError("No language is installed.", { hint: "See `casegrade doctor`." });
  }
  const starter = starterNamed(name, all);
  if (!starter) {
    throw new UsageError(`there is no template for "${name}"`, { hint: choices(all) });
  }
  if (wanted === undefined && !canAsk) notify(`Taking ${name}. Choose another with --language.`);
  if (!canRun(starter)) {
    const { name, debianPackage } = starter.language;
    warn(`${name} is not installed.`, `On Debian or Ubuntu: sudo apt-get install ${debianPackage}`);
  }
  return starter;
}

async function askLanguage(all: Starter[], usual: Starter | undefined): Promise<string> {
  notify(choices(all));
  const prompt = `Which one do students write? ${usual ? `[${usual.id}] ` : ""}`;
  const lines = createInterface({ input: process.stdin, output: process.stderr, prompt });
  try {
    lines.prompt();
    for await (const line of lines) {
      const starter = line.trim() === "" ? usual : starterNamed(line.trim(), all);
      if (starter) return starter.id;
      notify(choices(all));
      lines.prompt();
    }
  } finally {
    lines.close();
  }
  notify("");
  throw new UsageError("no language was chosen, so nothing was written");
}

function starterNamed(name: string, all: Starter[]): Starter | undefined {
  return all.find(({ id, language, entry }) =>
    [id, language.name.toLowerCase(), extname(entry).slice(1)].includes(name.toLowerCase()),
  );
}

function choices(all: Starter[]): string {
  return `The languages are: ${all.map(({ id }) => id).join(", ")}.`;
}

async function nextSteps(folder: string): Promise<string> {
  const { solutions } = await loadAssignment(folder);
  const wrong = solutions.find(({ fails, over }) => fails.length > 0 && !over);
  const sample = wrong && typedPath(join(folder, relative(folder, wrong.path)));
  return [
    ...(sample
      ? ["See how a wrong solution fails:", `  casegrade test ${typedPath(folder)} ${sample}`]
      : []),
    `Edit ${join(folder, "assignment.yaml")}, then check the suite and look for cases that it lacks:`,
    `  casegrade verify ${typedPath(folder)} --mutate`,
  ].join("\n");
}
