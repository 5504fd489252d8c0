import fc from "fast-check";
import { expect, test } from "vitest";
import { unpackAssignment } from "../../grade/packed/unpack-assignment.ts";
import { fileEntry, staysInside, treeOf } from "../../model/files.ts";
import { folderWith } from "../../testing/folders.ts";
import { bundleOf, filesOf } from "./file-bundle.ts";

const entry = fc.oneof(
  fc.constant({ kind: "folder" }),
  fc
    .tuple(fc.uint8Array(), fc.boolean())
    .map(([bytes, mode]) => fileEntry(Buffer.from(bytes), mode)),
);
const tree = fc
  .array(fc.tuple(fc.string({ unit: "grapheme" }).filter(staysInside), entry))
  .map((entries) => new Map(entries));

test("files arrive as they left, and a changed byte is noticed", () =>
  fc.assert(
    fc.asyncProperty(tree, fc.nat(), async (files, at) => {
      const bundle = await bundleOf(files);
      expect([...(await filesOf(bundle))]).toEqual([...files]);
      bundle.bytes[at % bundle.bytes.length] ^= 1;
      expect(await filesOf(bundle)).toBeUndefined();
    }),
    { seed: 1, numRuns: 50 },
  ));

test("a path that leads out is refused before anything is unpacked", async () => {
  const files = treeOf({ "a.yaml": "", "../out": "x" });
  await expect(filesOf(await bundleOf(files))).rejects.toThrow("leads out");
  const folder = `${folderWith()}/inner`;
  await expect(unpackAssignment({ files, yamlPath: "a.yaml" }, folder)).rejects.toThrow(
    "leads out",
  );
  await expect(
    unpackAssignment({ files: new Map(), yamlPath: "../a.yaml" }, folder),
  ).rejects.toThrow("leads out");
});
