import { type Comparison, exactly, type Feedback, type Group } from "../model/assignment.ts";
import { type FileTree, fileEntry, isScript, noFiles, overlay } from "../model/files.ts";
import type { Located } from "../yaml/located.ts";
import { type AssignmentFolder, innerPath } from "./assignment-folder.ts";
import { resolveComparison } from "./comparison.ts";
import { inheritLimits, type LimitSettings } from "./limits.ts";
import { inheritProgram, type ProgramSettings, rootProgramSettings } from "./program.ts";
import { isModule } from "./reference.ts";
import type { WrittenAssignment } from "./schema/assignment.ts";
import type { WrittenSettings } from "./schema/settings.ts";

/** What is in force at one level: the assignment, a group or a case. */
export interface Settings extends LimitSettings {
  folder: AssignmentFolder;
  hasReference: boolean;
  hasReferenceProgram: boolean;
  /** Whether the reference is a program, or one of the samples is to fail nothing. */
  hasRightSolution: boolean;
  /** Work that must wait until every group is known. */
  afterGroups: ((groups: Group[]) => void)[];
  program: ProgramSettings;
  env: Record<string, string>;
  files: FileTree;
  compare: Comparison;
  ignoresPrompts?: true;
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
  const hasReferenceProgram = reference !== undefined && !isModule(folder.existingPath(reference));
  return {
    folder,
    hasReference: reference !== undefined,
    hasReferenceProgram,
    hasRightSolution: hasRightSample || hasReferenceProgram,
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
    ...inheritLimits(outer, written),
    compare: compare ? resolveComparison(compare, folder, hasReference) : outer.compare,
    ignoresPrompts:
      (value.prompts ? value.prompts === "ignore" : outer.ignoresPrompts) || undefined,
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
