import { posix } from "node:path";
import {
  type Case,
  type ComparedRun,
  comparedRunsOf,
  presetsOf,
  runsOf,
} from "../../model/assignment.ts";
import { commandsOf, wordsOf } from "../../model/commands.ts";
import { callValuesOf, expectedTextsOf } from "../../model/expectations.ts";
import { bytesAt, contentsOf, type FileTree, filterTree, parentsOf } from "../../model/files.ts";

/**
 * The provided files, without those that only the `withheld` cases use. What a program opens cannot
 * be known, so a file that no case names is kept.
 */
export function neededFiles(provided: FileTree, kept: Case[], withheld: Case[]): FileTree {
  if (provided.size === 0 || withheld.length === 0) return provided;
  const [isUsedByKept, isUsedByWithheld] = [usageTest(kept), usageTest(withheld)];
  const doubtful = new Set(
    [...provided.keys()].filter((path) => {
      const bytes = bytesAt(provided, path);
      return isUsedByWithheld(path, bytes) && !isUsedByKept(path, bytes);
    }),
  );
  // What students get can name a file too, as a Makefile or an #include does.
  const readers = [
    ...contentsOf(filterTree(provided, (path) => !doubtful.has(path))),
    ...presetsOf(kept).flatMap(({ c }) => contentsOf(c.driver)),
  ];
  for (const text of readers) {
    for (const path of doubtful) {
      if (!text.includes(posix.basename(path))) continue;
      doubtful.delete(path);
      readers.push(bytesAt(provided, path) ?? Buffer.alloc(0));
    }
  }
  return filterTree(provided, (path) => !doubtful.has(path));
}

/** Whether these cases name a file or its folder, or have its content as an input or an answer. */
function usageTest(cases: Case[]): (path: string, bytes: Buffer | undefined) => boolean {
  const words = new Set(
    wordsIn(cases).map((word) => posix.normalize(word.replace(/^.*=|\/[^/]*\*.*|\/$/g, ""))),
  );
  const texts = comparedRunsOf(cases)
    .flatMap(textsIn)
    .filter(({ length }) => length > 0);
  return (path, bytes) => {
    const module = path.replace(/\.\w+$/, "").replaceAll("/", ".");
    const isNamed = [path, module, ...parentsOf(path)].some((name) => words.has(name));
    return isNamed || texts.some((text) => bytes?.equals(text));
  };
}

function wordsIn(cases: Case[]): string[] {
  return [
    ...cases.flatMap(({ needs }) => [...needs.files, ...needs.words]),
    ...commandsOf(runsOf(cases)).flatMap(wordsOf),
    ...runsOf(cases).flatMap(({ program, input, env }) => [
      ...(program.kind === "preset"
        ? [
            ...program.entry,
            ...program.sources,
            ...program.flags,
            ...Object.values(program.flagsByLanguage ?? {}).flat(),
          ]
        : []),
      ...input.args,
      ...Object.values(env),
      ...input.stdin.toString("utf8", 0, 4096).split(/\s+/),
      ...callValuesOf({ input }).flatMap((arg) => (arg.type === "string" ? arg.value : [])),
    ]),
  ];
}

function textsIn(task: ComparedRun): Buffer[] {
  const expected = expectedTextsOf(task).flatMap((text) => ("bytes" in text ? [text.bytes] : []));
  return [task.input.stdin, ...contentsOf(task.input.files), ...expected];
}
