import { type Comparison, exactly, type Feedback, type Group } from "../model/assignment.ts";
import { type FileTree, fileEntry, isScript, noFiles, overlay } from "../model/files.ts";
import type { Limits } from "../model/limits.ts";
import type { Located } from "../yaml/located.ts";
import { type AssignmentFolder, innerPath } from "./assignment-folder.ts";
import { resolveComparison } from "./comparison.ts";
import { inheritProgram, type ProgramSettings, rootProgramSettings } from "./program.ts";
import { isModule } from "./reference.ts";
import type { WrittenAssignment } from "./schema/assignment.ts";
import type { WrittenSettings } from "./schema/settings.ts";

/** What is in force at one level: the assignment, a group or a case. */
export interface Settings {
  folder: AssignmentFolder;
  hasReference: boolean;
  /** Whether the reference is a program, or one of the samples is to fail nothing. */
  hasRightSolution: boolean;
  /** Work that must wait until every group is known. */
  afterGroups: ((groups: Group[]) => void)[];
  program: ProgramSettings;
  env: Record<string, string>;
  files: FileTree;
  limits: Partial<Limits>;
  compare: Comparison;
  feedback: Feedback;
  tip?: string;
  repeat: number;
}

export function rootSettings(
  written: Located<WrittenAssignment>,
  folder: AssignmentFolder,
): Settings {
  const reference = written.get("reference");
  const hasRightSample = written.value.solutions?.some(({ fails = [] }) => fails.length === 0);
  return {
    folder,
    hasReference: reference !== undefined,
    hasRightSolution:
      hasRightSample || (reference !== undefined && !isModule(folder.existingPath(reference))),
    afterGroups: [],
    program: rootProgramSettings(),
    env: {},
    files: noFiles,
    limits: {},
    compare: exactly,
    feedback: "full",
    repeat: 1,
  };
}

export function inherit(outer: Settings, written: Located<WrittenSettings>): Settings {
  const { value } = written;
  const { folder, hasReference } = outer;
  const [env, files, compare] = [written.get("env"), written.get("files"), written.get("compare")];
  return {
    ...outer,
    program: inheritProgram(outer.program, written),
    env: env ? { ...outer.env, ...resolveEnv(env, folder) } : outer.env,
    files: files ? overlay(outer.files, resolveFiles(files, folder)) : outer.files,
    limits: value.limits ? { ...outer.limits, ...value.limits } : outer.limits,
    compare: compare ? resolveComparison(compare, folder, hasReference) : outer.compare,
    feedback: value.feedback ?? outer.feedback,
    tip: value.tip?.trim() ?? outer.tip,
    repeat: value.repeat ?? outer.repeat,
  };
}

type WrittenTexts = Located<NonNullable<WrittenSettings["files"]>>;

function resolveEnv(written: WrittenTexts, folder: AssignmentFolder): Record<string, string> {
  return Object.fromEntries(
    written.entries().map(([name, text]) => {
      if (/^[^=\0]+$/.test(name)) return [name, folder.wordOf(text)];
      throw text.error(`"${name}" cannot name a variable`, "Write `NAME: value`.");
    }),
  );
}

function resolveFiles(written: WrittenTexts, folder: AssignmentFolder): FileTree {
  return new Map(
    written.entries().map(([path, text]) => {
      const bytes = folder.bytesOf(text);
      return [innerPath(text.as(path)), fileEntry(bytes, isScript(bytes))];
    }),
  );
}
