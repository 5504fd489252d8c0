import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { afterAll, expect, onTestFinished } from "vitest";
import { localBackend } from "../../backends/local/local-backend.ts";
import { openStore } from "../../store/open-store.ts";
import { zipOf } from "../../testing/archives.ts";
import { launchBrowser } from "../../testing/browser.ts";
import { courseYaml, makeCourse, serveCourse, signIn } from "../../testing/course.ts";
import { testWith } from "../../testing/tools.ts";

const test = testWith("chromium");
let browser = null;
afterAll(() => browser?.close());

async function signedIn(url, token, options) {
  browser ??= await launchBrowser();
  const page = await browser.newPage({ javaScriptEnabled: false, ...options });
  onTestFinished(() => page.close());
  await page.goto(url);
  await page.getByLabel("Your token").fill(token);
  await press(page, "Sign in");
  return page;
}

async function listening(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

const press = (page, name) => page.getByRole("button", { name }).click();
const follow = (page, name) => page.getByRole("link", { name }).first().click();
const shows = (page, text) => page.getByText(text).first().waitFor();

async function upload(page, files) {
  await page.getByLabel("All of your files").setInputFiles(
    Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(content),
    })),
  );
  await press(page, "Submit");
}

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), follow(page, name)]);
  return readFileSync(await download.path());
}

test("a student submits, pre-tests and sees a score, on a phone, through a proxy, without scripts", async () => {
  const course = await serveCourse(
    makeCourse({
      "course.yaml": courseYaml(
        "pretest: open, pretestLimit: 1, due: 2999-01-01",
        "limits: { upload: 1MB }",
      ),
    }),
  );
  const proxy = await listening((incoming, outgoing) => {
    const { host, ...headers } = incoming.headers;
    const passed = request(
      course.url + incoming.url,
      { method: incoming.method, headers },
      (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(passed.on("error", () => {}));
  });
  const page = await signedIn(proxy, course.tokens.s1, { viewport: { width: 360, height: 700 } });
  await follow(page, "HW1");
  await shows(page, "Due 2999-01-01 23:59 EST");
  await upload(page, { "main.sh": "echo '<b>wrong</b>'", "<i>é.txt": "" });
  await shows(page, /notes.txt is missing/);
  await shows(page, "<i>é.txt");
  await follow(page, "Back to HW1");
  await press(page, "Run the pre-test");
  await shows(page, "Copy all of the input.");
  await shows(page, "<b>wrong</b>");
  expect(await page.content()).not.toContain("MARKER");
  await follow(page, "← HW1");
  await shows(page, /used up the limit of 1 pre-test/);

  const zip = await zipOf([["work/main.sh", "cat"], ["work/notes.txt"]]);
  await upload(page, { "work.zip": zip });
  await follow(page, "Back to HW1");
  expect(await downloaded(page, "Download")).toEqual(zip);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  course.write("course.yaml", courseYaml("scores: released"));
  await course.as("s1").score();
  await page.reload();
  await follow(page, "See the details");
  await shows(page, "100 / 100");
  await shows(page, "80 / 80");
  await press(page, "Sign out");
  await page.goto(`${proxy}/assignments/hw1`);
  await shows(page, "Your token");
});

test("refusals are clear, and a sibling origin's form does nothing", async () => {
  const { url, tokens, folder } = await serveCourse(
    makeCourse({ "course.yaml": courseYaml("", "limits: { upload: 1KB }") }),
  );
  await shows(await signedIn(url, "cg_wrong"), "This token is not valid.");
  const page = await signedIn(url, tokens.s1);
  await follow(page, "HW1");
  await shows(page, "is not open yet");
  await upload(page, { big: Buffer.alloc(3_000_000) });
  await shows(page, /at most 1 ?KB/);

  const form = `<form method=post action=${url}/sign-in><input name=token value=${tokens.s2}><button>Go`;
  await page.goto(
    await listening((_, response) => response.setHeader("content-type", "text/html").end(form)),
  );
  await press(page, "Go");
  await shows(page, "did not come from the course's own pages");
  await page.goto(url);
  await shows(page, "Student 1");

  const store = openStore(folder);
  store.tokens.revoke(["s1"]);
  store.close();
  await page.reload();
  await shows(page, "You are no longer signed in.");
  expect(await page.context().cookies()).toEqual([]);
});

test("staff go from the class to a report, download the grades and regrade", async () => {
  const course = await serveCourse();
  await course.as("s1").submit({ "main.sh": "echo no", "notes.txt": "" });
  await course.as("s1").pretest();
  const page = await signedIn(course.url, course.tokens.t1, { javaScriptEnabled: true });
  await shows(page, "1 of 3 submitted");
  await follow(page, "HW1");
  expect(String(await downloaded(page, "grades.csv"))).toContain("s1,Student 1,failed,0,100");
  await follow(page, "Class overview");
  await page.locator("a[href*='student=s1']").first().click();
  await shows(page, "MARKER group");
  await follow(page, "← HW1");
  course.write("hw1/assignment.yaml", "run: [<b>");
  await press(page, "Regrade everyone");
  await shows(page, /Everyone (is being|has been) graded again/);
  await shows(page, /assignment.yaml:1:/);
});

test("a deep link survives signing in, and an old tab works only for its own person", async () => {
  const course = await serveCourse();
  browser ??= await launchBrowser();
  const context = await browser.newContext();
  onTestFinished(() => context.close());
  const [first, second, other] = await Promise.all([1, 2, 3].map(() => context.newPage()));
  const signInAs = async (page, path, id) => {
    await page.goto(course.url + path);
    await page.getByLabel("Your token").fill(course.tokens[id]);
    await press(page, "Sign in");
    await shows(page, "Sign out");
  };
  await signInAs(first, "/assignments/HW1", "s1");
  await second.goto(first.url());
  await signInAs(other, "/sign-in", "s2");
  await upload(first, { "main.sh": "cat" });
  await shows(first, "That page was opened for someone else");
  await signInAs(other, "/sign-in", "s1");
  await upload(second, { "main.sh": "cat" });
  await shows(second, "Receipt");
  const history = async (id) =>
    (await course.as(id).call("GET", "assignments/hw1/submissions")).body;
  expect([(await history("s1")).length, (await history("s2")).length]).toEqual([1, 0]);
});

test("a waiting page keeps the focus, and its script's requests name their person", async () => {
  const local = localBackend({ isolation: "best" });
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const open = async (assignment) => {
    const grader = await local.open(assignment);
    return { ...grader, judge: (...given) => released.then(() => grader.judge(...given)) };
  };
  const course = await serveCourse(makeCourse(), { ...local, open });
  await course.as("s1").submit({ "main.sh": "echo no", "notes.txt": "" });
  const page = await signedIn(course.url, course.tokens.s1, { javaScriptEnabled: true });
  const { id } = (await course.as("s1").call("POST", "assignments/hw1/pretests")).body;
  await page.goto(`${course.url}/pretests/${id}`);
  await page.getByRole("link", { name: "← HW1" }).focus();
  release();
  await shows(page, "Copy all of the input.");
  expect(await page.locator(":focus").textContent()).toBe("← HW1");
  const text = () => page.locator("main").innerText();
  const updated = await text();

  const [name, value] = (await signIn(course.url, course.tokens.s2)).cookie.split("=");
  const own = await page.context().cookies();
  await page.context().addCookies([{ name, value, url: course.url }]);
  const post = () =>
    fetch("/assignments/hw1/pretests", { method: "POST" }).then((answer) => answer.json());
  expect((await page.evaluate(post)).error.message).toContain("opened for someone else");
  await page.context().addCookies(own);
  await page.reload();
  expect(await text()).toBe(updated);
});
