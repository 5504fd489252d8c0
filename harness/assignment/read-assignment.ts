import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { buildId } from "../host/build-id.ts";
import { readCache, writeCache } from "../host/cache.ts";
import { statInputFile } from "../host/read-input-file.ts";
import type { Assignment, Group, Solution } from "../model/assignment.ts";
import { checkerFilesOf } from "../model/checkers.ts";
import { digestOf } from "../support/digest.ts";
import { UsageError } from "../support/errors.ts";
import type { CheckedTree } from "../yaml/check-tree.ts";
import { knownName } from "../yaml/known-name.ts";
import { Located } from "../yaml/located.ts";
import { readYamlText } from "../yaml/read-yaml-text.ts";
import { AssignmentFolder, innerPath } from "./assignment-folder.ts";
import type { CaseReaders } from "./case-reader.ts";
import { resolveGroups } from "./groups.ts";
import { resolveReference } from "./reference.ts";
import { refuseRubricGroup } from "./rubric.ts";
import type { WrittenAssignment } from "./schema/assignment.ts";

export async function readAssignment(path: string, readers: CaseReaders): Promise<Assignment> {
  const file = yamlFileAt(path);
  const { data, origin } = await parseOrRecall(file, readers);
  const written = new Located(data, origin, file);
  const folder = new AssignmentFolder(file);
  const groups = resolveGroups(written, folder, readers);
  const flat = data.groups === undefined;
  const checkers = checkerFilesOf(groups.flatMap(({ cases }) => cases));
  const starter = written.get("starter");
  return {
    name: data.name ?? basename(dirname(resolve(file))),
    file: resolve(file),
    reference: resolveReference(written, folder, groups),
    checkerFiles: new Map(checkers.map((name) => [name, folder.pathOf(name)])),
    submit: written.get("submit")?.items().map(innerPath),
    provided: folder.providedFiles(written.get("provide")?.items() ?? []),
    starter: starter && { path: folder.pathOf(starter.value), place: starter.place },
    readable: (written.get("readable")?.items() ?? []).map((each) => folder.neededPath(each, true)),
    seed: data.seed ?? 1,
    flat,
    groups,
    solutions: resolveSolutions(written, folder, groups, flat),
    dataFiles: folder.filesRead(),
    writtenPaths: folder.writtenPaths(),
  };
}

function yamlFileAt(path: string): string {
  const hint = "Name the assignment first, then the submission.";
  if (!statInputFile(path).isDirectory()) {
    if (!/\.(zip|tar|tgz|gz)$/i.test(path)) return path;
    throw new UsageError(`${path} is an archive, and not an assignment's folder or YAML file`, {
      hint,
    });
  }
  const file = ["assignment.yaml", "assignment.yml"]
    .map((name) => join(path, name))
    .find(existsSync);
  if (file) return file;
  throw new UsageError(`${path} holds no assignment.yaml`, { hint });
}

// Loading the parser and the schema takes longer than running a few hundred cases.
async function parseOrRecall(
  file: string,
  readers: CaseReaders,
): Promise<CheckedTree<WrittenAssignment>> {
  const text = readYamlText(file);
  // One entry for each file, so that edits do not pile up in the cache.
  const key = digestOf(resolve(file));
  const digest = digestOf([buildId, text]);
  const known = readCache<{ digest: string; tree: CheckedTree<WrittenAssignment> }>("yaml", key);
  if (known?.digest === digest) return known.tree;
  const tree = await (await import("./check-yaml.ts")).checkYaml(text, file, readers);
  writeCache("yaml", key, { digest, tree });
  return tree;
}

// A sample's folder is looked for only by `verify`: a copy of the assignment works without them.
function resolveSolutions(
  written: Located<WrittenAssignment>,
  folder: AssignmentFolder,
  groups: Group[],
  flat: boolean,
): Solution[] {
  const names = (flat ? groups.flatMap(({ cases }) => cases) : groups).map(({ name }) => name);
  const noun = flat ? "case" : "group";
  return (written.get("solutions")?.items() ?? []).map((solution) => ({
    path: folder.pathOf(solution.value.path),
    over: solution.value.over && folder.pathOf(solution.value.over),
    place: solution.place,
    fails: (solution.get("fails")?.items() ?? []).map((name) => {
      refuseRubricGroup(name, "fails", groups);
      return knownName(name, names, noun);
    }),
  }));
}
