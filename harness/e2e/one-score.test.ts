import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect } from "vitest";
import { treeOf } from "../model/files.ts";
import { readVersion } from "../server/live/assignment-version.ts";
import { openStore } from "../store/open-store.ts";
import { digestOf } from "../support/digest.ts";
import { tarOf } from "../testing/archives.ts";
import { containers, zipWith } from "../testing/classes.ts";
import { casegrade, gradeToJson } from "../testing/cli.ts";
import { courseYaml, makeCourse, serveCourse } from "../testing/course.ts";
import { folderWith } from "../testing/folders.ts";
import { grade } from "../testing/grade.ts";
import { testWith } from "../testing/tools.ts";

const suite = `
run: python3 main.py
cases:
  - { name: prints, points: 60, stdin: hi, expect: { stdout: hi } }
  - { name: writes, points: 40, expect: { files: { out.txt: done } } }
`;

const prints = "print(open(0).read(), end='')\n";
const writes = "open('out.txt', 'w').write('done')\n";
const works = [
  { score: 100, files: { "main.py": `import helper\n${prints}`, "helper.py": writes } },
  { score: 100, files: { "s1.py": prints + writes } },
  { score: 60, files: { "main.py": prints } },
  { score: 0, files: { "main.py": "" } },
];

const junk = [".DS_Store", "__MACOSX/._main.py", ".git/HEAD", "main.py~", "README.md"];

const packings = {
  loose: async (files) => files,
  zip: async (files) => ({ "work.zip": await zipWith(files) }),
  tar: async (files) => ({ "work.tar": tarOf(Object.entries(files)) }),
  tgz: async (files) => ({ "work.tar.gz": gzipSync(tarOf(Object.entries(files))) }),
  nested: async (files) => packings.zip(await packings.tgz(files)),
};

const layouts = fc.record({
  work: fc.constantFrom(...works),
  junk: fc.subarray(junk),
  staleOutput: fc.constantFrom(undefined, "done", "old"),
  wrapper: fc.constantFrom("", "hw/", "Jane Doe/hw 1/"),
  packing: fc.constantFrom(...Object.keys(packings)),
  container: fc.constantFrom(...Object.keys(containers)),
  copyMark: fc.constantFrom("", "-1", "-0f8fad5b-d9cb-469f-a165-70867728950e"),
});

const marked = (name, mark) => name.replace(/(?<=.)(?=\.)/, mark);

/** How each LMS names an upload. Those that are `flat` take no folders. */
const systems = {
  plain: { name: (path) => `s1/${path}` },
  Moodle: { name: (path) => `Jane Doe_7_assignsubmission_file/${path}` },
  Brightspace: { name: (path) => `11-500 - Jane Doe - Oct 10, 2025 105 PM/${path}` },
  Blackboard: { flat: true, name: (path) => `HW1_jdoe_poging_2025-10-10-08-00-00_${path}` },
  Canvas: {
    flat: true,
    name: (path, at, mark) => `doejane_4711_${900 + at}_${marked(path, mark)}`,
  },
  Gradescope: {
    name: (path) => `submission_1/${path}`,
    beside: { "submission_metadata.yml": "submission_1:\n  :submitters:\n  - :sid: s1\n" },
  },
};

function uploadOf({ work, junk, staleOutput, wrapper, packing }, flat) {
  const files = Object.entries({
    ...work.files,
    ...Object.fromEntries(junk.map((path) => [path, "junk"])),
    ...(staleOutput && { "out.txt": staleOutput }),
  });
  const laidOut =
    flat && packing === "loose"
      ? files.filter(([path]) => !path.includes("/"))
      : files.map(([path, text]) => [wrapper + path, text]);
  return packings[packing](Object.fromEntries(laidOut));
}

async function scoreInClass(assignment, files, container) {
  const out = folderWith();
  const download = await containers[container](files);
  const { stderr } = await casegrade(["grade", assignment, download, "--out", out]);
  const rows = parse(readFileSync(join(out, "grades.csv")), { columns: true });
  return { scores: rows.map(({ score }) => Number(score || Number.NaN)), stderr };
}

testWith("python3").each(Object.keys(systems).map((system, seed) => [system, seed]))(
  "however it is laid out, work has one score in test, on the server, and in a %s class",
  async (system, seed) => {
    const { name, flat, beside } = systems[system];
    const server = await serveCourse(
      makeCourse({ "course.yaml": courseYaml("scores: released"), "hw1/assignment.yaml": suite }),
    );
    const [assignment, student] = [join(server.folder, "hw1"), server.as("s1")];
    const hasOneScore = async (layout) => {
      const upload = await uploadOf(layout, flat);
      const named = Object.entries(upload).map(([path, content], at) => [
        name(path, at, layout.copyMark),
        content,
      ]);
      const [alone, inClass, served] = await Promise.all([
        gradeToJson(assignment, folderWith(upload)),
        scoreInClass(assignment, { ...Object.fromEntries(named), ...beside }, layout.container),
        student.submit(upload).then(student.score),
      ]);
      const { score } = layout.work;
      expect(inClass.stderr).toContain(`in a ${system} `);
      expect([alone.report.score, served.score, ...inClass.scores]).toEqual([score, score, score]);
    };
    await fc.assert(fc.asyncProperty(layouts, hasOneScore), {
      seed,
      numRuns: 4,
      endOnFailure: true,
    });
  },
);

testWith("python3")("a zero that the first release stored is graded again", async () => {
  const course = makeCourse({
    "course.yaml": courseYaml("scores: released"),
    "hw1/assignment.yaml": suite,
  });
  const { packed } = await readVersion(join(course.folder, "hw1"));
  const store = openStore(course.folder);
  const stored = store.submissions.add(
    "hw1",
    "s1",
    Date.now(),
    treeOf({ "s1.py": prints + writes }),
  );
  store.results.save(stored, digestOf(packed), await grade(suite));
  store.close();
  expect((await (await serveCourse(course)).as("s1").score()).score).toBe(100);
});
