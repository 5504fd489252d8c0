import { symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { loadAssignment } from "../../checks/load-assignment.ts";
import { folderWith } from "../../testing/folders.ts";
import { inputOf, moduleAt } from "../../testing/references.ts";
import { checkAndPack } from "./unpack-assignment.ts";

const course = {
  "course/cases/sum/assignment.yaml": `
reference: ../../reference/sum.ts
provide: [tools]
run: cat
cases: [{ stdin: { file: ../../../course/data/a.txt } }]
solutions: [{ path: right }]`,
  "course/cases/sum/tools/go.sh": "#!/bin/sh\n",
  "course/cases/sum/right/sum.c": "int main;",
  "course/data/a.txt": "1\r\n",
  "course/reference/sum.ts": `import { word } from "./lib/word.ts";
    export default { run: () => ({ stdout: word }) };`,
  "course/reference/lib/word.ts": `export const word = "three";`,
  "course/reference/other.ts": "",
};

async function pack(path) {
  return (await checkAndPack(await loadAssignment(path))).packed;
}

test("holds what grading needs and no more, and works where it is unpacked", async () => {
  const link = join(folderWith(), "link");
  symlinkSync(folderWith(course), link);
  const { files, yamlPath } = await pack(join(link, "course/cases/sum"));
  expect([...files.keys()]).toEqual(
    Object.keys(course)
      .filter((path) => !/other/.test(path))
      .sort(),
  );
  expect(files.get("course/cases/sum/tools/go.sh").executable).toBe(true);
  const copy = folderWith(Object.fromEntries([...files].map(([path, { bytes }]) => [path, bytes])));
  const { name, reference } = await loadAssignment(join(copy, yamlPath));
  expect(name).toBe("sum");
  expect(`${(await moduleAt(reference.path).answer(inputOf())).stdout}`).toBe("three");
});

test("refuses a path that would mean something else on another machine", async () => {
  const data = join(folderWith({ "a.txt": "1" }), "a.txt");
  const packWith = (keys, files = {}) =>
    pack(
      folderWith({
        "assignment.yaml": `${keys}\nrun: cat\ncases: [{ args: [${data}], expect: { exit: 0 } }]`,
        ...files,
      }),
    );
  await expect(packWith(`files: { a: { file: ${data} } }`)).rejects.toThrow(
    `assignment.yaml:1:21: the path ${data} cannot travel`,
  );
  await expect(packWith(`provide: [${data}]`)).rejects.toThrow("cannot travel");
  await expect(packWith("readable: [words]")).rejects.toThrow("does not travel");
  const reads = `import fs from "node:fs"; fs.readFileSync("${data}"); export default { run() {} };`;
  await expect(packWith("reference: r.ts", { "r.ts": reads })).rejects.toThrow("cannot travel");
  expect((await packWith("readable: [/usr/share]")).files.size).toBe(1);
});

test("holds the files that are read only while answering or checking", async () => {
  const { files } = await pack(
    folderWith({
      "assignment.yaml":
        "reference: r.ts\nrun: cat\ncases: [{ stdin: a, compare: { checker: c } }]",
      "r.ts": `import fs from "node:fs";
        const read = (name) => fs.readFileSync(new URL(name, import.meta.url), "utf8");
        export default {
          run: () => ({ stdout: read("run.txt") }),
          checkers: { c: ({ actual }) => ({ pass: actual.stdout === read("check.txt") }) },
        };`,
      "run.txt": "1",
      "check.txt": "1",
    }),
  );
  const data = [...files.keys()].map((path) => basename(path)).filter((at) => at.endsWith(".txt"));
  expect(data).toEqual(["check.txt", "run.txt"]);
});
