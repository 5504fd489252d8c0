import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { afterAll, afterEach, expect } from "vitest";
import { adjusted } from "../../model/adjustments.ts";
import { launchBrowser } from "../../testing/browser.ts";
import { folderWith } from "../../testing/folders.ts";
import { findingFor, hostileReport, reportOf } from "../../testing/reports.ts";
import { testWith } from "../../testing/tools.ts";
import { Overview } from "./overview.ts";

const test = testWith("chromium");
let browser: Browser | undefined;
let complaints = [];
afterAll(() => browser?.close());
afterEach(() => expect(complaints).toEqual([]));

/** Opens the page from a file. Any error, refusal by the policy or request for more is a complaint. */
async function open(entries, { name = "sum", notices = [], ...options } = {}) {
  const overview = new Overview(name);
  for (const [who, report] of entries) {
    const student = { name: who.id, aliases: [], late: false, ...who };
    overview.add(student, report, `students/${encodeURIComponent(who.id)}.html`);
  }
  const folder = folderWith({
    "index.html": overview.render({ notices }),
    "students/s2.html": "<title>The second report</title>",
  });
  browser ??= await launchBrowser();
  const page = await browser.newPage(options);
  complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || complaints.push(request.url()));
  await page.goto(pathToFileURL(join(folder, "index.html")).href);
  return page;
}

const names = (page) => page.locator("#students tbody a").allTextContents();
const texts = (page, selector) => page.locator(selector).allInnerTexts();
const [four, five] = [findingFor("3\n", "4\n"), findingFor("3\n", "5\n")];
const unbuilt = { status: "skipped", kind: "build", message: "It did not build." };
const broken = { status: "error", message: "The archive is corrupt.\nDetail." };

function work(first, second, extra = four) {
  return reportOf([
    { name: "first", points: 6, cases: [first] },
    { name: "second", points: 4, cases: [second] },
    { name: "extra", points: 2, bonus: true, cases: [extra] },
  ]);
}

const smallClass = [
  [{ id: "s10", name: "Émile", aliases: ["e@example.edu"] }, work({}, {}, {})],
  [{ id: "s2", late: true }, work({}, four)],
  [{ id: "s3" }, adjusted(work(four, four), [{ kind: "add", amount: 1, reason: "a mistake" }])],
  [{ id: "s11" }, work(unbuilt, unbuilt, unbuilt)],
  [{ id: "s1" }, work(broken, broken, broken)],
];

test("the figures and the histogram count no ungraded student as a zero", async () => {
  const page = await open(smallClass);
  expect(await texts(page, ".figures .value")).toEqual(["5", "4.75", "3.5", "1", "1", "1"]);
  expect(await texts(page, "#ungraded li")).toEqual(["s1: The archive is corrupt."]);
  const bars = await page.locator(".histogram text").allTextContents();
  expect(bars).toEqual(["1", "1", "", "", "", "", "1", "", "", "", "", "1"]);
  await page.getByRole("button", { name: "Scored over 100%" }).click();
  expect(await names(page)).toEqual(["Émile"]);
});

test("Back from a report comes to the same filter, search and order", async () => {
  const page = await open(smallClass);
  await page.getByRole("button", { name: "Score of 10" }).click();
  await page.locator("#cases [data-students]:enabled").first().click();
  await page.getByLabel("Search the students").fill("s");
  await page.getByRole("link", { name: "Students" }).click();
  const view = async () => [await names(page), await texts(page, "#filter, [aria-sort]")];
  const before = await view();
  expect(before[0]).toEqual(["s3", "s2"]);
  await page.getByRole("link", { name: "s2" }).click();
  await page.waitForURL(/s2.html/);
  await page.goBack();
  expect(await view()).toEqual(before);
  expect(await page.getByLabel("Search the students").inputValue()).toBe("s");
});

test("the table sorts by keyboard, searches, and leads to the reports", async () => {
  const page = await open(smallClass);
  expect(await names(page)).toEqual(["Émile", "s1", "s2", "s3", "s11"]);
  const score = page.getByRole("button", { name: "Score of 10" });
  await score.press("Enter");
  expect(await names(page)).toEqual(["s11", "s3", "s2", "Émile", "s1"]);
  await score.press("Space");
  expect(await names(page)).toEqual(["Émile", "s2", "s3", "s11", "s1"]);
  const searches = {
    EMI: ["Émile"],
    "@example": ["Émile"],
    adjusted: ["s3"],
    zz: [],
    late: ["s2"],
  };
  for (const [query, found] of Object.entries(searches)) {
    await page.getByRole("searchbox").fill(query);
    expect(await names(page)).toEqual(found);
  }
  expect(await texts(page, "#students tbody td")).toEqual(["6", "6", "0", "0"]);
  await page.getByRole("link", { name: "s2" }).click();
  await page.waitForURL(/s2\.html$/);
  expect(await page.title()).toBe("The second report");
});

test("a required case is flagged when nearly all fail it, of enough whose program ran", async () => {
  const many = (length, prefix, report) =>
    Array.from({ length }, (_, at) => [{ id: `${prefix}${at}` }, report]);
  const unbuiltOnes = many(100, "u", work(unbuilt, unbuilt, unbuilt));
  const page = await open([
    ...many(9, "a", work({}, four)),
    ...many(1, "b", work({}, {})),
    ...unbuiltOnes,
  ]);
  expect(await texts(page, "#suspects li")).toEqual(["second › case 1: 1 of 10 pass"]);
  expect(await texts(page, ".cases b")).toEqual(["0%", "10%", "100%"]);
  expect(await texts(page, ".cases .badge")).toEqual(["bonus", "check the suite"]);
  await page.getByRole("button", { name: "second › case 1" }).click();
  expect(await names(page)).toHaveLength(9);
  const tooFew = await open([...many(5, "a", work({}, four)), ...unbuiltOnes]);
  expect(await tooFew.locator("#suspects").count()).toBe(0);
});

test("students with the same wrong answers are clustered, and a click shows them", async () => {
  const page = await open([
    [{ id: "a" }, work(four, five, {})],
    [{ id: "b" }, work(four, five, five)],
    [{ id: "c" }, work(four, {}, {})],
    [{ id: "d" }, work(five, four, {})],
  ]);
  const summaries = async (id) =>
    (await texts(page, `${id} summary`)).map((text) => text.replace(/\s+/g, " "));
  expect(await summaries("#throughout")).toEqual([
    "2 students wrong output second › case 1 and 1 more case",
  ]);
  expect(await summaries("#in-part")).toEqual(["3 students wrong output first › case 1"]);
  expect(await texts(page, "#throughout .text")).toEqual(["3", "5"]);
  await page.locator("#throughout button").click();
  expect(await names(page)).toEqual(["a", "b"]);
  await page.keyboard.press("Enter");
  expect(await names(page)).toEqual(["a", "b", "c", "d"]);
});

test("any text stays text, and the page fits a phone", async () => {
  const markup = `</script><!--<script>"'><img src=x onerror=alert(1)>&lt;`;
  const report = hostileReport(markup);
  report.cases.length = 1;
  const page = await open(
    [
      [{ id: markup }, adjusted(report, [{ kind: "add", amount: 1, reason: markup }])],
      [{ id: "=1+1\u202e" }, report],
      [{ id: "__proto__" }, work({ ...broken, message: markup }, {})],
    ],
    { name: markup, notices: [markup], viewport: { width: 360, height: 700 } },
  );
  expect((await names(page)).sort()).toEqual([markup, "=1+1\\u202E", "__proto__"]);
  expect(await texts(page, "#notices li")).toEqual([markup]);
  expect(await page.locator("#throughout .got.text").textContent()).toContain(markup);
  expect([await page.locator("img").count(), await page.locator("script").count()]).toEqual([0, 2]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("a class of 5,000 is shown a page at a time, and is sorted and searched as a whole", async () => {
  const failing = (failures) =>
    reportOf(
      Array.from({ length: 14 }, (_, at) => ({
        name: `g${at}`,
        cases: [at < failures ? four : {}],
      })),
    );
  const reports = [0, 1, 2, 14].map(failing);
  const page = await open(
    Array.from({ length: 5000 }, (_, at) => [{ id: `s${at}` }, reports[at === 4321 ? 3 : at % 3]]),
  );
  expect(await page.locator("#students tbody tr").count()).toBe(50);
  await page.locator("#next").click();
  expect(await texts(page, "#status")).toEqual(["51–100 of 5,000 students"]);
  expect((await names(page))[0]).toBe("s50");
  await page.locator("#students thead button").nth(1).click();
  expect((await names(page))[0]).toBe("s4321");
  await page.locator("#search").fill("s4999");
  expect(await names(page)).toEqual(["s4999"]);
});
