import { type CheckedTree, checkTree } from "../yaml/check-tree.ts";
import { Located } from "../yaml/located.ts";
import { type CaseReaders, readerOf } from "./case-reader.ts";
import { checkTags, yamlTags } from "./check-tags.ts";
import { assignmentSchema, type WrittenAssignment } from "./schema/assignment.ts";

/** Parses an assignment's YAML, and holds each case to the keys of its own kind. */
export async function checkYaml(
  text: string,
  file: string,
  readers: CaseReaders,
): Promise<CheckedTree<WrittenAssignment>> {
  const shapes = await Promise.all(readers.map((reader) => reader.schema()));
  const tree = checkTree(text, file, assignmentSchema(shapes), yamlTags);
  if (text.includes("!")) checkTags(tree.origin, file);
  const written = new Located(tree.data, tree.origin, file);
  const inGroups = (written.get("groups")?.items() ?? []).map((group) => group.get("cases"));
  for (const item of [written.get("cases"), ...inGroups].flatMap((list) => list?.items() ?? [])) {
    const reader = readerOf(readers, item.value);
    const own = shapes[readers.indexOf(reader)] ?? {};
    const stray = Object.keys(item.value).find(
      (key) => !(key in own) && shapes.some((each) => key in each),
    );
    const value = item.entries().find(([key]) => key === stray)?.[1];
    if (!value) continue;
    const owner = readers.find((_, at) => stray && stray in (shapes[at] ?? {}));
    throw reader === readers[0]
      ? value.error(`\`${stray}\` goes with \`${owner?.key}\``, "Add that key, or remove this one.")
      : value.error(
          `\`${stray}\` has no use beside \`${reader.key}\``,
          "Make it a case of its own.",
        );
  }
  return tree;
}
