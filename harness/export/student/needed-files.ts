import { posix } from "node:path";
import { commandsOf, wordsOf } from "../../grade/commands.ts";
import { expectedTextsOf, presetsOf, runsOf, type Task } from "../../model/assignment.ts";
import { bytesAt, contentsOf, type FileTree, filterTree, parentsOf } from "../../model/files.ts";

/**
 * The provided files, without those that only the `withheld` tasks use. What a program opens cannot
 * be known, so a file that no task names is kept.
 */
export function neededFiles(provided: FileTree, kept: Task[], withheld: Task[]): FileTree {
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
    ...presetsOf(kept).flatMap(({ driver }) => contentsOf(driver)),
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

/** Whether these tasks name a file or its folder, or have its content as an input or an answer. */
function usageTest(tasks: Task[]): (path: string, bytes: Buffer | undefined) => boolean {
  const words = new Set(
    tasks
      .flatMap(wordsIn)
      .map((word) => posix.normalize(word.replace(/^.*=|\/[^/]*\*.*|\/$/g, ""))),
  );
  const texts = tasks.flatMap(textsIn).filter(({ length }) => length > 0);
  return (path, bytes) => {
    const module = path.replace(/\.\w+$/, "").replaceAll("/", ".");
    const isNamed = [path, module, ...parentsOf(path)].some((name) => words.has(name));
    return isNamed || texts.some((text) => bytes?.equals(text));
  };
}

function wordsIn(task: Task): string[] {
  if (task.kind === "rules") return [task.file, ...task.flags];
  return [
    ...commandsOf(task).flatMap(wordsOf),
    ...runsOf(task).flatMap(({ program, input, env }) => [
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
      ...(input.call ?? []).flatMap(({ args }) =>
        args.flatMap((arg) => (arg.type === "string" ? arg.value : [])),
      ),
    ]),
  ];
}

function textsIn(task: Task): Buffer[] {
  if (task.kind !== "run") return [];
  const expected = expectedTextsOf(task).flatMap((text) => ("bytes" in text ? [text.bytes] : []));
  return [task.input.stdin, ...contentsOf(task.input.files), ...expected];
}
