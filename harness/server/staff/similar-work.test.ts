import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packageFile } from "../../host/package-files.ts";
import { courseYaml, makeCourse, pageClient, serveCourse } from "../../testing/course.ts";

const [ada, ben] = ["ada", "ben"].map((name) =>
  readFileSync(packageFile(`harness/similar/fixtures/python/${name}/main.py`), "utf8"),
);
const suite =
  "starter: start.py\nrun: cat answer\ncases: [{ name: greets, expect: { stdout: hello } }]\n";
const path = "/staff/assignments/HW1";

test("staff get a page of similar work, which is kept until something changes", async () => {
  const course = await serveCourse(makeCourse({ "hw1/assignment.yaml": suite }));
  const staff = pageClient(course.url, course.tokens.t1);
  const sheet = async () => (await staff(`${path}/pairs.csv`)).text();
  const page = async () => {
    for (;;) {
      const response = await staff(`${path}/similar`);
      if (!response.headers.has("refresh")) return response.text();
    }
  };
  for (const id of ["s1", "s2", "t1"]) {
    await course.as(id).submit({ "main.py": ada, answer: "hullo" });
    await course.as(id).score();
  }
  for (const name of ["similar", "pairs.csv"])
    expect((await pageClient(course.url, course.tokens.s1)(`${path}/${name}`)).status).toBe(403);
  expect(await (await staff(path)).text()).toContain(`href="${path}/similar"`);
  expect((await staff(`${path}/similar`)).status).toBe(409);

  course.write("hw1/start.py", "pass\n");
  const first = await page();
  expect(first).toContain("both gave <code>hullo</code>");
  expect(await sheet()).toMatch(/^a,b,similarity\ns1,s2,(0\.9|1\.0)\d+\n$/);
  // The page says when it was made.
  course.clock.now = Date.now() + 3_600_000;
  expect(await page()).toBe(first);

  await course.as("007").submit({ "main.py": ada + ben, answer: "hello" });
  expect(await sheet()).toContain("s2,007,");
  course.write("teams.csv", "id,team\ns1,Red\ns2,Red\n");
  course.write("course.yaml", courseYaml("teams: teams.csv"));
  expect((await sheet()).match(/^\w+,\w+/gm)).toEqual(["a,b", "s1,007", "s2,007"]);
  course.write("hw1/start.py", ada);
  expect(await sheet()).toBe("a,b,similarity\n");
});
