import { closeSync, fstatSync, openSync, statSync } from "node:fs";
import { UsageError } from "../../../support/errors.ts";
import { supportedKindOf } from "../../archives/archive-kind.ts";
import { archiveFailure } from "../../failures.ts";
import { openFolder } from "./folder.ts";
import { readerOf } from "./read-at.ts";
import type { Source } from "./source.ts";

/** Lists a folder or an archive, and keeps it open for reading. */
export async function openSource(path: string, skip: readonly string[]): Promise<Source> {
  const stats = statSync(path);
  if (stats.isDirectory()) return openFolder(path, skip);
  if (!stats.isFile()) throw new UsageError("this is no file or folder", { place: { file: path } });
  const file = openSync(path, "r");
  try {
    const kind = supportedKindOf(path, readerOf(file)(0, 512));
    if (kind === "zip") {
      return await (await import("./zip.ts")).openZip(path, file, fstatSync(file).size);
    }
    const source = await (await import("./tar.ts")).openTar(path, kind);
    closeSync(file);
    return source;
  } catch (error) {
    closeSync(file);
    throw archiveFailure(path, error);
  }
}
