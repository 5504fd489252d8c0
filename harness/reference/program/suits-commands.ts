import { posix } from "node:path";
import { languageOf } from "../../languages/languages.ts";
import type { Assignment, ComparedRun } from "../../model/assignment.ts";
import { commandsOf, wordsOf } from "../../model/commands.ts";
import { bytesAt, type FileTree } from "../../model/files.ts";

/** For commands that name no source file: whether what they start from is there. */
export function suitsCommands(
  task: ComparedRun,
  files: FileTree,
  { provided }: Assignment,
): boolean {
  if (task.program.kind === "preset") return true;
  const all = [...files.keys(), ...provided.keys()];
  const projectFile = /^(GNUmakefile|[Mm]akefile|CMakeLists\.txt|Cargo\.toml|go\.mod|pom\.xml)$/;
  const project = [...provided.keys()]
    .flatMap((path) => (projectFile.test(path) ? `${bytesAt(provided, path)}` : []))
    .join("\n");
  const isInProvidedProject = (path: string): boolean => {
    const { name, ext } = posix.parse(path);
    // make finds a C or C++ source by its stem alone.
    const mentions = [path, `*${ext}`, ...(languageOf(path)?.compiler ? [name] : [])];
    return mentions.some((mention) => project.includes(mention));
  };
  const fits = (word: string): boolean => {
    if (/^(make|cmake|cargo|go|mvn)$/.test(word))
      return [...files.keys()].some((path) => projectFile.test(path) || isInProvidedProject(path));
    const pattern = /\*(\.\w+)$/.exec(word)?.[1];
    if (pattern) return [...files.keys()].some((path) => path.endsWith(pattern));
    return all.includes(word.replace(/^\.\//, ""));
  };
  const { build } = task.program;
  return (build ? [build] : commandsOf([task])).flatMap(wordsOf).some(fits);
}
