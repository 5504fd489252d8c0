import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../host/package-files.ts";
import { shippedNames } from "../init/shipped.ts";
import { casegrade } from "../testing/cli.ts";
import { pageClient, serveCourse } from "../testing/course.ts";
import { folderWith } from "../testing/folders.ts";

test("the example course serves every shipped assignment", async () => {
  const copy = folderWith();
  const filter = (path) => path !== packageFile("cases/course/data");
  for (const name of ["cases", "reference"])
    cpSync(packageFile(name), join(copy, name), { recursive: true, filter });
  const folder = join(copy, "cases/course");
  const token = (await casegrade(["token", folder, "t001"])).stdout.trim();
  const course = await serveCourse({ folder, tokens: { t001: token } });
  const { problems, assignments } = (await course.as("t001").call("GET", "staff")).body;
  expect(problems).toEqual([]);
  expect(assignments.map(({ name }) => name).sort()).toEqual(shippedNames().sort());
  expect(await (await pageClient(course.url, token)("/")).text()).toContain("Example Course");
});
