// A file that `submit` does not take is there in the student's folder. So their program works at
// home, and nothing in the failure itself says why it does not work here.
import { posix } from "node:path";
import { languageOf } from "../languages/languages.ts";
import type { Case } from "../model/assignment.ts";
import { bytesAt } from "../model/files.ts";
import type { Verdict } from "../model/report.ts";
import type { PreparedFiles } from "../prepare/prepare-files.ts";
import { showName } from "../submission/entry-path.ts";

const mostFiles = 200;
const complaint = /No such file|not found|No module named|annot (find|load|open)|ENOENT/;

/** Says in a failure that it needs a file which was left out, where the run or the code shows that. */
export function leftOutExplainer({
  handedIn,
  files,
  own,
}: PreparedFiles): (of: Case, verdict: Verdict) => Verdict {
  const leftOut = [...handedIn.keys()].filter((path) => !files.has(path)).slice(0, mostFiles);
  const sources = leftOut.length > 0 ? [...own].filter(languageOf) : [];
  const isQuoted = (path: string): boolean =>
    sources.some((source) =>
      [`"${path}"`, `'${path}'`, `./${path}`].some((text) =>
        bytesAt(files, source)?.includes(text),
      ),
    );
  const quoted = leftOut.filter(isQuoted);
  return ({ needs }, verdict) => {
    const { status, kind, message = "", stderr = "" } = verdict;
    const isSymptom = status === "failed" || (status === "skipped" && kind === "build");
    if (leftOut.length === 0 || !isSymptom) return verdict;
    const isOwnOfCase = (path: string): boolean =>
      needs.runs.some(({ input }) => input.files.has(path)) ||
      needs.compared.some(({ expect, generate }) => {
        // The reference's answer, or a generator, may name any file.
        const mayName = (!expect || generate) && !languageOf(path) && kind === "output";
        return mayName || Object.hasOwn(expect?.files ?? {}, path);
      });
    const complaints = `${message}\n${stderr}`.split("\n").filter((line) => complaint.test(line));
    const missed = leftOut.find(
      (path) => !isOwnOfCase(path) && complaints.some((line) => isNamedIn(line, path)),
    );
    const path =
      missed ?? (verdict.diagnosis ? undefined : quoted.find((each) => !isOwnOfCase(each)));
    if (!path) return verdict;
    const name = showName(path);
    const explained = {
      ...verdict,
      // In the student's folder the file is there, so the command would not repeat this run.
      reproduce: undefined,
      hint: "Only the files that the assignment asks for are used. Put all that you need into those.",
    };
    if (!missed) {
      const note = `Your code names ${name}, which was left out: the assignment does not take it.`;
      const [headline, ...detail] = message.split("\n");
      const isLikely = kind === "crash" || kind === "exit" || kind === "memory-error";
      return isLikely
        ? { ...explained, message: [`${headline} ${note}`, ...detail].join("\n") }
        : { ...explained, hint: verdict.hint, message: `${message}\n${note}` };
    }
    const headline = `Your code needs ${name}, which was left out: the assignment does not take it.`;
    return { ...explained, message: `${headline}\n${message}`, diagnosis: headline };
  };
}

// An import names a source file without its ending.
function isNamedIn(line: string, path: string): boolean {
  const { base, name } = posix.parse(path);
  const words = line.split(/[^\p{L}\p{N}_.-]+/u);
  return (
    words.includes(base) ||
    (languageOf(path) !== undefined && /module|load/.test(line) && words.includes(name))
  );
}
