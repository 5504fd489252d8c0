import { type FileTree, graderFolder, noFiles } from "../../model/files.ts";
import type { InterpretedDialect } from "../../model/language.ts";
import { getOrMake } from "../../support/collections.ts";
import { withAsset } from "../builds.ts";

const runners = new Map<InterpretedDialect, FileTree>();

export function runnerPath({ runner }: InterpretedDialect): string {
  return `${graderFolder}/${runner}`;
}

export function runnerFiles(dialect: InterpretedDialect): FileTree {
  return getOrMake(runners, dialect, () =>
    [dialect.runner, ...(dialect.runnerParts ?? [])].reduce(withAsset, noFiles),
  );
}
