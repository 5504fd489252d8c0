import { dirname, relative, resolve } from "node:path";
import type { ReferenceDescription } from "../../model/reference.ts";
import { digestOf } from "../../support/digest.ts";
import { isOfFile } from "../fingerprint.ts";

/** The fingerprint of everything that a reference imported or read, by path. */
export type Sources = Map<string, string>;

/** The digest stays the same when the reference and its files move together. */
export function describeSources(
  referencePath: string,
  sources: Sources,
): Pick<ReferenceDescription, "digest" | "files"> {
  const present = [...sources].filter(([, fingerprint]) => /^(file|folder) /.test(fingerprint));
  const folder = dirname(referencePath);
  return {
    digest: digestOf(new Map(present.map(([path, print]) => [relative(folder, path), print]))),
    files: [...new Set(present.flatMap(([path, print]) => (isOfFile(print) ? resolve(path) : [])))],
  };
}

/** Adds to `sources`, and tells whether the two agreed on every path that they share. */
export function mergeSources(sources: Sources, more: Iterable<[string, string]>): boolean {
  let agreed = true;
  for (const [path, fingerprint] of more) {
    if ((sources.get(path) ?? fingerprint) !== fingerprint) agreed = false;
    sources.set(path, fingerprint);
  }
  return agreed;
}
