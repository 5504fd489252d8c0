import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { pageClient } from "../../../testing/course.ts";
import { serveWithLms } from "../../../testing/lti/serve.ts";
import { roleOf } from "./roles.ts";

const lis = "http://purl.imsglobal.org/vocab/lis/v2";

test.each([
  [["Learner"], "student"],
  [[`${lis}/membership#Learner`, `${lis}/institution/person#Instructor`], "student"],
  [[`${lis}/membership/Learner#Instructor`], "student"],
  [[`${lis}/membership/Instructor#TeachingAssistant`, "Learner"], "staff"],
  [[`${lis}/system/person#Administrator`, `${lis}/membership#Mentor`], undefined],
  [["https://lms.example/membership#Instructor"], undefined],
])("the roles %j make someone %s", (roles, role) => expect(roleOf(roles)).toBe(role));

async function serve(kind) {
  const course = await serveWithLms(kind);
  onTestFinished(course.close);
  const staffPage = pageClient(course.url, course.tokens.t1);
  return {
    ...course,
    launch: (person) => course.lms.launch(person, { opensIn: "window" }),
    /** Gives the staff's page afterwards. */
    async readRoster() {
      await staffPage("/staff/lms/roster", { method: "POST" });
      return (await staffPage("/staff/lms")).text();
    },
    students: async () =>
      (await course.as("t1").call("GET", "staff/assignments/hw1")).body.students,
  };
}

test("an account is the roster's person with its id, or else new, and never someone else", async () => {
  const { lms, launch, students, as, write, folder, url } = await serve("moodle");
  const idOf = async (name) => (await students()).find((each) => each.name === name)?.id;
  await as("s1").submit({ "main.sh": "cat" });
  await as("s2").submit({ "main.sh": "cat" });
  write("roster.csv", readFileSync(join(folder, "roster.csv"), "utf8").replace(/s2.*\n/, ""));
  const joins = async (name, sourcedId) => {
    const person = lms.addPerson(name, "student", { sourcedId });
    return { person, ...(await launch(person)) };
  };

  expect((await joins("Real One", "s1")).page.text).toMatch(/Student 1[\s\S]*submitted 20/);
  await joins("New", "n1");
  expect(await idOf("New")).toBe("n1");
  for (const taken of ["s1", "s2", "n1", "t1", await idOf("New"), "", "$Person.sourcedId"]) {
    const name = `Wants ${taken}`;
    const { visitor, page } = await joins(name, taken);
    expect(page.text).toContain("nothing submitted");
    expect(await idOf(name.trim())).toMatch(/^lti-/);
    expect((await visitor.open(`${url}/staff`)).status).toBe(403);
  }

  const { person } = await joins("Anonymous at first", undefined);
  person.sourcedId = "007";
  expect((await launch(person)).page.text).toContain("=1+1");
  person.sourcedId = "n2";
  expect((await launch(person)).page.text).toContain("=1+1");
  expect(
    (await launch(lms.addPerson("Guest", "student", { roles: new Map(), admin: true }))).page.url,
  ).toContain("/staff");
});

test("a roster of several pages adds people, and locks out only those who have really left", async () => {
  const { lms, launch, students, readRoster, as, url, restart } = await serve("canvas");
  for (let n = 0; n < 110; n++) lms.addPerson(`<b>${n}</b>`, "student", { sourcedId: `n${n}` });
  const leaver = lms.addPerson("Leaver", "student", { sourcedId: "s1" });
  expect((await launch(lms.addPerson("Parent", "observer"))).page.status).toBe(403);
  const { visitor } = await launch(leaver);
  await as("s1").submit({ "main.sh": "cat" });
  expect(await readRoster()).toContain("111 students and 0 staff");
  expect(await students()).toHaveLength(113);

  leaver.roles.clear();
  for (const [fault, after] of [
    ["empty", 0],
    ["outage", 1],
    ["notJson", 2],
    ["nextElsewhere", 0],
    ["nextForEver", 0],
    ["outage", 4],
  ]) {
    lms.fail("roster", fault, { after });
    expect(await readRoster(), fault).toContain("nobody was locked out");
    expect(await students(), fault).toHaveLength(113);
    lms.heal();
  }
  expect(lms.requests("elsewhere")).toEqual([]);

  lms.people[0].roles.clear();
  const page = await readRoster();
  expect(page).toContain("Leaver (s1)");
  expect(page).toContain("&lt;b&gt;0&lt;/b&gt; (n0)");
  expect((await visitor.open(url)).status).toBe(401);
  lms.fail("roster", "outage");
  await restart();
  expect([
    (await as("s1").call("GET", "me")).status,
    (await as("s2").call("GET", "me")).status,
  ]).toEqual([401, 200]);

  lms.heal();
  leaver.roles.set(lms.course, "student");
  await readRoster();
  expect((await students()).find(({ id }) => id === "s1")).toMatchObject({ submissions: 1 });
});

test("a roster takes away the staff's role when it changes, but not by Moodle's word for an assistant", async () => {
  const { lms, launch, readRoster, url } = await serve("moodle");
  const people = [
    lms.addPerson("Teacher", "teacher"),
    lms.addPerson("Assistant", "assistant"),
    lms.addPerson("Administrator", "teacher", { roles: new Map(), admin: true }),
  ];
  const visitors = [];
  for (const person of people) visitors.push((await launch(person)).visitor);
  const statuses = async () => {
    await readRoster();
    return Promise.all(visitors.map(async (each) => (await each.open(`${url}/staff`)).status));
  };
  expect(await statuses()).toEqual([200, 200, 200]);
  people[0].roles.set(lms.course, "student");
  people[1].roles.clear();
  expect(await statuses()).toEqual([403, 401, 200]);
});
