import { afterAll, expect, onTestFinished } from "vitest";
import { launchBrowser } from "../../testing/browser.ts";
import { casegrade } from "../../testing/cli.ts";
import { apiClient, courseYaml } from "../../testing/course.ts";
import { serveWithLms } from "../../testing/lti/serve.ts";
import { testWith } from "../../testing/tools.ts";

let browser = null;
afterAll(() => browser?.close());

const press = (page, name) => page.getByRole("button", { name }).click();
const shows = (page, text) => page.getByText(text).first().waitFor();

async function openWindow(page) {
  const offer = page.frameLocator("iframe").getByRole("link", { name: "Open in a new window" });
  const [popup] = await Promise.all([page.context().waitForEvent("page"), offer.click()]);
  return popup;
}

testWith("chromium").each(["canvas", "moodle"])(
  "as %s: registering, linking, launching, submitting and a token",
  async (kind) => {
    const yaml = (top) => `${courseYaml("pretest: open", top)}  Lab 2: { path: hw1 }\n`;
    const course = await serveWithLms(kind, { byHand: false, yaml });
    onTestFinished(course.close);
    const { lms } = course;
    browser ??= await launchBrowser();
    const context = await browser.newContext();
    onTestFinished(() => context.close());
    const page = await context.newPage();
    const frame = page.frameLocator("iframe");

    const [link] = /http\S+register\S+/.exec((await casegrade(["lti", course.folder])).stdout);
    await page.goto(lms.registrationUrl(link));
    await shows(page, "Closed");

    // Third-party cookies are blocked, and a partitioned one keeps the picker in its frame.
    const teacher = lms.addPerson("Tess", "teacher");
    await page.goto(lms.launchUrl(teacher, { deepLinking: true, data: "opaque" }));
    await frame.getByLabel("HW1").check();
    if (kind === "moodle") await frame.getByLabel("Lab 2").check();
    await press(frame, "Add to the LMS");
    await shows(frame, `Links added: ${kind === "moodle" ? 2 : 1}`);
    expect(lms.links[0]).toMatchObject({
      custom: { assignment: "HW1" },
      opensIn: "window",
      item: { resourceId: "hw1", scoreMaximum: 100 },
    });

    // Without that cookie, or that address, the picker has a window, which hands its answer back.
    lms.tool.deepLinkingUrl = lms.tool.launchUrl;
    await page.goto(lms.launchUrl(teacher, { deepLinking: true }));
    const picker = await openWindow(page);
    await picker.getByLabel("Lab 2").check();
    await Promise.all([
      picker.waitForEvent("close"),
      picker.keyboard.press("Enter").catch(() => {}),
    ]);
    await shows(frame, "Links added: 1");
    expect(lms.links.at(-1).item.resourceId).toBe("lab 2");

    const jane = lms.addPerson("Jane <b>Doe</b>", "student");
    await page.goto(lms.launchUrl(jane, { link: lms.links[0], opensIn: "frame" }));
    const own = await openWindow(page);
    await own.waitForURL(`${course.url}/assignments/HW1`);
    await shows(own, "Jane <b>Doe</b>");
    const file = { name: "main.sh", mimeType: "text/plain", buffer: Buffer.from("cat") };
    await own.getByLabel("All of your files").setInputFiles(file);
    await press(own, "Submit");
    await own.waitForURL(/submissions/);

    await own.getByRole("link", { name: "Token" }).click();
    await press(own, "Make a token");
    const token = await own.getByText(/^cg_/).textContent();
    await own.reload();
    await shows(own, "No token was made");
    const history = await apiClient(course.url, token).call("GET", "assignments/hw1/submissions");
    expect(JSON.stringify(history.body)).toContain("timestamp");
    expect(lms.requests("elsewhere")).toEqual([]);
  },
);
