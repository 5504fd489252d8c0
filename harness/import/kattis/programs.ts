// The package's own code: its output validator, its included files and its example submissions.
import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { languageOf } from "../../languages/languages.ts";
import { bytesAt, fileEntry } from "../../model/files.ts";
import { UsageError } from "../../support/errors.ts";
import type { SourceFolder } from "../source-folder.ts";
import type { SampleSolution } from "../suite.ts";
import { type Problem, wordsOf } from "./problem.ts";

/** Our languages by Kattis's codes. Of two codes for one, the first wins. */
const languageNames = new Map(
  Object.entries({
    c: "C",
    cpp: "C++",
    cppgmp: "C++",
    go: "Go",
    java: "Java",
    javaalgs4: "Java",
    javascript: "JavaScript",
    python3: "Python",
    python3numpy: "Python",
    ruby: "Ruby",
    rust: "Rust",
    typescript: "TypeScript",
  }),
);
const usualEndings = new Map(Object.entries({ ".C": ".cpp", ".c++": ".cpp", ".py3": ".py" }));
const wrongVerdicts =
  /^(wrong_answer|time_limit_exceeded|run_time_error|partially_accepted|rejected|brute_force)$/;

/** Copies the custom output validator, if there is one, and gives its path in the assignment. */
export function copyValidator(source: SourceFolder, problem: Problem): string | undefined {
  const { kinds, isLegacy } = problem;
  const demand = kinds.get("custom") ?? kinds.get("interactive");
  const folder = ["output_validator", "output_validators"].find((name) => source.has(name));
  const paths = folder ? source.filesIn(folder) : [];
  if (!folder || paths.length === 0) {
    if (demand) throw demand.error("the problem has no output validator in output_validators/");
    return undefined;
  }
  if (!demand && (kinds.has("default") || (isLegacy && folder === "output_validators"))) {
    return source.leaveOut(folder, "problem.yaml does not say `validation: custom`").at(0);
  }
  const root = validatorAmong(source, folder, paths);
  const own = paths.filter((path) => path === root || path.startsWith(`${root}/`));
  const from = own.includes(root) ? `${folder}/` : `${root}/`;
  const copies = own.map((path) => copyCode(source, problem, path, "validator", from));
  if (copies.some((path) => languageOf(path) || /^validator\/(build|run)$/.test(path))) {
    return "validator";
  }
  throw new UsageError(`${source.at(root)} is in no language that casegrade knows`, {
    hint: "Put it in a folder with a `run` script that starts it.",
  });
}

/** The folder itself is the program in today's format. Before, it held one. */
function validatorAmong(source: SourceFolder, folder: string, paths: string[]): string {
  const isCode = (path: string): boolean =>
    !/(^|\/)(readme[^/]*|[^/]*\.(md|txt|h|hpp))$/i.test(path);
  const programs = [...new Set(paths.filter(isCode).map((path) => path.split("/", 2).join("/")))];
  const isLoose = programs.some((path) => paths.includes(path));
  if (isLoose && (folder === "output_validator" || programs.length === 1)) return folder;
  const [first = folder, ...others] = programs;
  for (const other of others) source.leaveOut(other, "only the first output validator judges");
  return first;
}

/** Copies include/, and gives each language's folder. */
export function copyIncluded(
  source: SourceFolder,
  problem: Problem,
): Record<string, string> | undefined {
  const codes = new Set<string>();
  for (const path of source.filesIn("include")) {
    const [, code = "", name] = path.split("/");
    if (name === undefined) source.leaveOut(path, "it is in no language's folder");
    else if (code !== "default" && !languageNames.has(code)) {
      source.leaveOut(`include/${code}`, "casegrade does not have this language");
    } else {
      copyCode(source, problem, path, "", "");
      codes.add(code);
    }
  }
  const folders = [...new Set(languageNames.values())].flatMap((language) => {
    const own = [...languageNames].filter(([, name]) => name === language).map(([code]) => code);
    const code = [...own, "default"].find((each) => codes.has(each));
    return code ? [[language, `include/${code}`]] : [];
  });
  return folders.length > 0 ? Object.fromEntries(folders) : undefined;
}

/** Our names of the languages that the problem allows. Nothing, if it allows all. */
export function allowedLanguages(
  source: SourceFolder,
  { languages }: Problem,
): string[] | undefined {
  const codes = wordsOf(languages, '"languages"').map(({ value }) => value);
  if (!languages || codes.length === 0 || codes.includes("all")) return undefined;
  const names = codes.flatMap((code) => languageNames.get(code) ?? []);
  if (names.length > 0) return names;
  source.notices.add(languages.place, "casegrade has none of these languages, so all are allowed.");
  return undefined;
}

/** Each file or folder in submissions/VERDICT/ is one solution. */
export function copySamples(source: SourceFolder, problem: Problem): SampleSolution[] {
  const samples = new Map<string, SampleSolution>();
  const inPython2 = new Set<string>();
  for (const file of source.filesIn("submissions")) {
    const [, verdict = "", name] = file.split("/");
    if (name === undefined) {
      if (verdict !== "submissions.yaml")
        source.leaveOut(file, "it is in no folder that gives its verdict");
      continue;
    }
    const copy = copyCode(source, problem, file, "solutions", "submissions/");
    const path = copy.split("/", 3).join("/");
    const origin = source.at(`submissions/${verdict}/${name}`);
    const isRight = verdict === "accepted" || (wrongVerdicts.test(verdict) ? false : undefined);
    samples.set(path, { path, source: origin, isRight });
    if (/^#!.*python2\b/.test(`${bytesAt(source.copies, copy)?.subarray(0, 100)}`)) {
      inPython2.add(path);
      source.notices.add(origin, "this is not listed in `solutions`, as it is in Python 2.");
    }
  }
  return [...samples.values()].filter(({ path }) => !inPython2.has(path));
}

export function withConstants(text: string, { constants }: Problem): string {
  return text.replace(/\{\{([\w.]+)\}\}/g, (whole, name: string) => constants.get(name) ?? whole);
}

/** Copies a file with the problem's constants filled in, and with an ending that we know. */
function copyCode(
  source: SourceFolder,
  problem: Problem,
  path: string,
  into: string,
  from: string,
): string {
  const { file, bytes } = source.copy(path, into, from);
  const entry = source.copies.get(file);
  const ending = posix.extname(file);
  const renamed = file.slice(0, file.length - ending.length) + (usualEndings.get(ending) ?? ending);
  const filled = isUtf8(bytes) ? withConstants(bytes.toString(), problem) : bytes;
  source.copies.delete(file);
  source.copies.set(renamed, fileEntry(filled, entry?.kind === "file" && entry.executable));
  return renamed;
}
