import { readFileSync } from "node:fs";
import { expect, onTestFinished } from "vitest";
import { localBackend } from "../../backends/local/local-backend.ts";
import { launchBrowser } from "../../testing/browser.ts";
import { apiClient, courseYaml } from "../../testing/course.ts";
import { markedCourse, markPath } from "../../testing/marking.ts";
import { testWith } from "../../testing/tools.ts";
import { startServer } from "../start-server.ts";

const shows = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();
const follow = (page, name) => page.getByRole("link", { name }).first().click();
const saved = (page) => page.getByText("Saved", { exact: true }).waitFor();

/** "\n" is Enter. */
const type = (page, keys) => page.keyboard.type(keys);

testWith("chromium")(
  "a course goes from the first submission, through two markers and a restart, to the gradebook",
  async () => {
    const { folder, tokens, write } = markedCourse("gradebook: book.csv", {
      "book.csv": "id,HW1\ns1,\ns2,\n",
    });
    const backend = localBackend({ isolation: "best" });
    const start = (port) => startServer(folder, { host: "127.0.0.1", port, backend, log() {} });
    let server = await start(0);
    onTestFinished(() => server?.close());
    const { url } = server;
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const errors = [];
    async function signedIn(id, path, options) {
      const page = await browser.newPage(options);
      page.on("pageerror", (error) => errors.push(error));
      await page.goto(url + path);
      await page.getByLabel("Your token").fill(tokens[id]);
      await Promise.all([page.waitForURL(url + path), page.keyboard.press("Enter")]);
      return page;
    }
    const gradebook = async () => {
      const headers = { authorization: `Bearer ${tokens.t1}` };
      return (await fetch(`${url}/api/v1/staff/assignments/hw1/gradebook.csv`, { headers })).text();
    };

    const student = await signedIn("s1", "/assignments/HW1", {
      viewport: { width: 390, height: 800 },
    });
    const buffer = Buffer.from(`#!/bin/sh\n# ${"wide ".repeat(40)}\ncat\n`);
    await student
      .getByLabel("All of your files")
      .setInputFiles({ name: "main.sh", mimeType: "text/plain", buffer });
    await student.getByRole("button", { name: "Submit" }).click();
    await shows(student, "Receipt");
    await apiClient(url, tokens.s2).submit({ "main.sh": "cat" });

    const ann = await signedIn("t1", markPath);
    await type(ann, "n");
    await saved(ann);
    await type(ann, "122112jjcToo\njcOops\n");
    await shows(ann, "draft: 7");
    await saved(ann);
    await type(ann, "xke <wide>\n");
    await saved(ann);
    expect(await gradebook()).toBe("id,HW1\ns1,\ns2,\n");

    const bob = await signedIn("007", `${markPath}?student=s1`);
    await shows(bob, "Staff 1 has this work open too.");
    await type(ann, "2");
    await shows(ann, "draft: 8");
    await type(bob, "a0.5\nshort and clear\n");
    await shows(bob, /Staff 1 unticked "SECRET <item>"/);
    await bob.getByRole("button", { name: "Save mine too" }).click();
    await shows(bob, "draft: 8.5");

    await server.close();
    server = undefined;
    await type(bob, "gWell done\n");
    await shows(bob, "The server cannot be reached");
    await shows(bob, "Comment: Well done");
    server = await start(Number(new URL(url).port));
    await type(bob, "d");
    await bob.getByRole("heading", { name: "Student 2" }).waitFor();
    await saved(bob);
    // Sooner, it would be taken for a double press.
    await bob.waitForTimeout(500);
    await type(bob, "d");
    await shows(bob, "Nothing is left to mark.");
    await follow(bob, "Student 2");
    await saved(bob);
    await type(bob, "gdone");
    await bob.keyboard.press("ArrowDown");
    await type(bob, "\nq");
    await shows(bob, "Next unmarked");

    await student.goto(`${url}/assignments/HW1/marks`);
    await shows(student, "Scores are not released yet.");
    write("course.yaml", courseYaml("gradebook: book.csv, scores: released"));
    expect((await apiClient(url, tokens.s2).score()).marks.comments).toMatchObject([
      { text: "Well done" },
    ]);
    await student.goto(`${url}/assignments/HW1/score`);
    await shows(student, "98.5 / 100");
    await follow(student, "marks and comments");
    await shows(student, "short and clear");
    expect(await student.locator("#f1-2 + .note").innerText()).toBe("Too <wide>");
    expect(await student.locator(".note").count()).toBe(1);
    expect(await student.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

    await ann.goto(`${url}/staff/assignments/HW1/gradebook`);
    const [download] = await Promise.all([ann.waitForEvent("download"), follow(ann, "Download")]);
    expect(readFileSync(await download.path(), "utf8")).toBe("id,HW1\ns1,98.5\ns2,100\n");
    expect(errors).toEqual([]);
  },
);
