import { posix } from "node:path";
import { freshModule } from "../../languages/go/module.ts";
import { findGoToolchain } from "../../languages/go/toolchain.ts";
import { type FileTree, filterTree, overlay, plainFiles } from "../../model/files.ts";
import type { Tools } from "../../model/language.ts";
import { matcherFor } from "../../submission/patterns.ts";

/** `files`, with what `go` needs to load them. Of the student's go.mod, only the name is kept. */
export async function withGoFiles(
  files: FileTree,
  submitted: FileTree,
  tools: Tools,
): Promise<FileTree> {
  const { version, cache } = await findGoToolchain(tools);
  const isEmbedded = matcherFor(embeddedPaths(files));
  const needed = filterTree(
    submitted,
    (path) =>
      path === "go.mod" ||
      path === "vendor/modules.txt" ||
      (isEmbedded(path) && !/(^|\/)go\.(mod|work)$/.test(path)),
  );
  const module = freshModule({ files: needed, entry: "main.go" }, version);
  return overlay(overlay(module.files, files), cache);
}

function embeddedPaths(files: FileTree): string[] {
  return plainFiles(files).flatMap(([path, { bytes }]) =>
    [...bytes.toString().matchAll(/^[ \t]*\/\/go:embed (.*)/gm)].flatMap(([, names = ""]) =>
      (names.replaceAll("all:", "").match(/[^\s"`]{1,200}/g) ?? []).map((name) =>
        posix.join(posix.dirname(path), name),
      ),
    ),
  );
}
