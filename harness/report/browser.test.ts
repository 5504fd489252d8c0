import type { Browser } from "playwright-core";
import { afterAll, expect } from "vitest";
import { launchBrowser } from "../testing/browser.ts";
import { findingFor, hostileReport, reportOf } from "../testing/reports.ts";
import { testWith } from "../testing/tools.ts";
import { renderReport } from "./render.ts";

const test = testWith("chromium");
const markup = `</title></pre>"'><img src=x onerror=alert(1)><script>alert(1)</script>]]>&lt;`;
let browser: Browser | undefined;
afterAll(() => browser?.close());

async function open(report, options) {
  browser ??= await launchBrowser();
  const page = await browser.newPage(options);
  await page.setContent(await renderReport(report, "html"));
  return page;
}

test("markup in a report stays text on the page, and in JUnit's XML", async () => {
  const page = await open(hostileReport(markup));
  expect(await page.locator("img, script, [onerror]").count()).toBe(0);
  expect(await page.locator("h1").textContent()).toBe(markup);
  const xml = await renderReport(hostileReport(`${markup}\0\uffff`), "junit");
  const parsed = await page.evaluate((text) => {
    const root = new DOMParser().parseFromString(text, "application/xml");
    const name = root.querySelector("testcase")?.getAttribute("name");
    return { name, errors: root.querySelectorAll("parsererror").length };
  }, xml);
  expect(parsed).toEqual({ name: `${markup}\\0\\uFFFF`, errors: 0 });
});

test("a diff is side by side on a laptop, and stacked within the width of a phone", async () => {
  const line = "a long line of output ".repeat(5);
  const page = await open(reportOf([{ cases: [findingFor(`${line}1\n`, `${line}2\n`)] }]));
  const boxes = () =>
    Promise.all([".text.want", ".text.got"].map((cell) => page.locator(cell).boundingBox()));
  expect(await page.locator("mark").allTextContents()).toEqual(["1", "2"]);
  const [left, right] = await boxes();
  expect([right.y, right.x > left.x]).toEqual([left.y, true]);
  await page.setViewportSize({ width: 360, height: 700 });
  const [top, bottom] = await boxes();
  expect([bottom.x, bottom.y > top.y]).toEqual([top.x, true]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("a wide drawing scrolls and never wraps, on any screen", async () => {
  const maze = (wall) => `${"#".repeat(60)}\n#${wall.repeat(58)}#\n${"#".repeat(60)}\n`;
  const page = await open(reportOf([{ cases: [findingFor(maze(" "), maze("."))] }]));
  for (const width of [1280, 700, 360]) {
    await page.setViewportSize({ width, height: 700 });
    const heights = await page
      .locator(".diff .text")
      .evaluateAll((cells) => cells.map((cell) => cell.offsetHeight));
    expect(Math.max(...heights), `${width}`).toBeLessThan(30);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
  const scrolled = await page.locator(".diff").evaluate((diff) => {
    diff.scrollLeft = 100;
    return diff.scrollLeft;
  });
  expect(scrolled).toBe(100);
});

test("the policy lets the page's own styles through, in light and dark, and no script", async () => {
  const page = await open(reportOf([{ cases: [{}] }]), { colorScheme: "light" });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await background()).not.toBe(light);
  const hasRun = await page.evaluate(() => {
    document.body.append(
      Object.assign(document.createElement("script"), { text: "window.ran = 1" }),
    );
    return "ran" in window;
  });
  expect(hasRun).toBe(false);
});
