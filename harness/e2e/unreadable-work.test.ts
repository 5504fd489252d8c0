import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { renderReport } from "../report/render.ts";
import { zipWith } from "../testing/classes.ts";
import { casegrade } from "../testing/cli.ts";
import { courseYaml, echoSuite, makeCourse, serveCourse } from "../testing/course.ts";
import { folderWith } from "../testing/folders.ts";

const zip = await zipWith({ "main.sh": "cat" });
const encrypted = Buffer.from(zip);
encrypted[encrypted.indexOf("PK\x01\x02") + 8] |= 1;
const oversized = Buffer.from(zip);
oversized.writeUInt32LE(2 ** 30, oversized.indexOf("PK\x01\x02") + 24);
const archives = { cut: zip.subarray(0, 40), encrypted, oversized };
const advice = /Make the archive again|Leave out build products/;
const blame = /grader (failed|error)|not (at|your) fault/i;
const hiddenSuite = "run: sh main.sh\nfeedback: none\ncases: [{ name: a, expect: { stdout: a } }]";

test.each([
  ["visible", echoSuite],
  ["only hidden", hiddenSuite],
])("with %s cases, the page to hand back says what to do", async (_, suite) => {
  const work = Object.entries(archives).map(([id, bytes]) => [`class/${id}.zip`, bytes]);
  const cwd = folderWith({ "hw/assignment.yaml": suite, ...Object.fromEntries(work) });
  const { stdout } = await casegrade(["grade", "hw", "class", "--out", "out"], { cwd });
  expect(stdout).toContain("Graded 0 of 3");
  for (const id of Object.keys(archives)) {
    for (const folder of ["feedback", "students"]) {
      const page = readFileSync(join(cwd, "out", folder, `${id}.html`), "utf8");
      expect(page).toMatch(advice);
      expect(page).not.toMatch(blame);
    }
  }
});

test("the server says so at upload, in the pre-test and with the score, and does not retry", async () => {
  const server = await serveCourse(
    makeCourse({ "course.yaml": courseYaml("pretest: open, scores: released") }),
  );
  const student = server.as("s1");
  for (const bytes of Object.values(archives)) {
    const receipt = await student.submit({ "hw.zip": bytes });
    expect(receipt.body.warnings).toEqual([expect.stringMatching(advice)]);
    const { report } = (await student.pretest()).body;
    for (const format of ["terminal", "html"]) {
      const text = (await renderReport(report, format)).replace(/\s+/g, " ");
      expect(text).toMatch(advice);
      expect(text).not.toMatch(blame);
    }
    expect(await student.score()).toMatchObject({
      status: "error",
      score: null,
      report: { unreadable: { hint: expect.stringMatching(advice) } },
    });
  }
  // Each retry is announced in the log.
  expect(server.logged.join()).not.toContain("could not be graded");
});
