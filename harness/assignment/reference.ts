import { readFileSync, statSync } from "node:fs";
import { isWithin } from "../host/paths.ts";
import { type Assignment, comparedRunsOf, type Group } from "../model/assignment.ts";
import { hasCheckerFile, isByReference } from "../model/checkers.ts";
import { cleanText } from "../support/clean-text.ts";
import { UsageError } from "../support/errors.ts";
import type { Located } from "../yaml/located.ts";
import type { AssignmentFolder } from "./assignment-folder.ts";
import type { WrittenAssignment } from "./schema/assignment.ts";

/** Tells a reference module from the instructor's own solution, and checks what the latter is asked. */
export function resolveReference(
  written: Located<WrittenAssignment>,
  folder: AssignmentFolder,
  groups: readonly Group[],
): Assignment["reference"] {
  const reference = written.get("reference");
  if (!reference) return undefined;
  const [path, { place }] = [folder.existingPath(reference), reference];
  if (isWithin(folder.pathOf("."), path)) {
    const hint = "Keep your solution in a folder of its own.";
    throw reference.error("this folder holds the assignment itself", hint);
  }
  refuseCheckersIn(path, folder, groups);
  if (isModule(path)) return { kind: "module", path, place };
  for (const item of written.get("provide")?.items() ?? []) {
    const provided = folder.pathOf(typeof item.value === "string" ? item.value : item.value.file);
    if (!isWithin(path, provided)) continue;
    const hint = "Keep your solution apart from the provided files.";
    throw item.error("this would hand the reference to every program", hint);
  }
  refuseModuleFeatures(groups, reference.value);
  return { kind: "program", path, place };
}

const importsCasegrade = /\b(?:from|import|require)\s*\(?\s*["']casegrade["']/;
const passesDefaultOn = /^\s*export\s*\{\s*default\s*\}\s*from\b/m;
const defaultExport =
  /\b(?:export\s+default|module\.exports\s*=)\s*(?!\s|class\b|function\b|async\b)|\bas\s+default\b/;
const referenceKey =
  /[{,/]\s*(?:async\s+)?["']?(?:run|dialogue|exports|generators|checkers|interactors)["']?\s*[:(,}]/;

export function isModule(path: string): boolean {
  if (!/\.[cm]?[jt]sx?$/.test(path) || !statSync(path).isFile()) return false;
  const source = cleanText(readFileSync(path)).toString();
  if (importsCasegrade.test(source) || passesDefaultOn.test(source)) return true;
  // A solution that is called may export a class, or an object of its own functions.
  return defaultExport.test(source) && referenceKey.test(source);
}

function refuseModuleFeatures(groups: readonly Group[], name: string): void {
  for (const task of comparedRunsOf(groups.flatMap(({ cases }) => cases))) {
    const { compare } = task;
    const place = task.generate?.place ?? (isByReference(compare) && compare.place);
    if (!place) continue;
    const [noun, remedy] = task.generate
      ? ["generator", "Write the inputs out as cases"]
      : ["checker", "Choose a `compare` mode, write `checker: { file: … }`"];
    throw new UsageError(`a ${noun} needs a reference module, and ${name} is a program`, {
      place,
      hint: `${remedy}, or make the reference a TypeScript module that imports "casegrade". \`casegrade init\` writes one.`,
    });
  }
}

function refuseCheckersIn(path: string, folder: AssignmentFolder, groups: readonly Group[]): void {
  for (const { compare } of comparedRunsOf(groups.flatMap(({ cases }) => cases))) {
    if (!hasCheckerFile(compare) || !isWithin(folder.pathOf(compare.checker), path)) continue;
    throw new UsageError(`${compare.checker} is the reference, or a part of it`, {
      place: compare.place,
      hint: "Keep the checker in a file apart from the reference.",
    });
  }
}
