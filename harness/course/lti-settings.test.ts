import { expect, test } from "vitest";
import { folderWith } from "../testing/folders.ts";
import { loadCourse } from "./load-course.ts";

const load = (top) => loadCourse(folderWith({ "course.yaml": `${top}\nassignments: {}\n` }));
const platform = (keysUrl = "https://lms.example/keys") =>
  `{ issuer: https://lms.example, clientId: 10000000000042, deployment: 01, authUrl: https://lms.example/auth, tokenUrl: https://lms.example/token, keysUrl: ${keysUrl} }`;
const url = "url: https://Grader.example/";

test("ids stay as they were typed, and no roster is needed", () => {
  const course = load(`${url}\nlti: { contexts: 042, platforms: [${platform()}] }`);
  expect(course).toMatchObject({
    url: "https://grader.example",
    lti: { contexts: ["042"], platforms: [{ clientId: "10000000000042", deployment: "01" }] },
  });
});

test.each([
  ["name: x", /"roster" is missing/],
  ["lti: {}", /1:\d+: `lti` needs the address/],
  ["url: grader.example\nlti: {}", /is no web address/],
  ["url: https://example.edu/grader\nlti: {}", /cannot have a path/],
  ["url: http://grader.example\nlti: {}", /1:6: LTI needs an address with https/],
  [`${url}\nlti: { platforms: [${platform("http://lms.example/keys")}] }`, /2:\d+: LTI needs/],
  [`${url}\nlti: { platforms: [${platform()}, ${platform()}] }`, /given twice/],
])("%j is refused", (top, error) => expect(() => load(top)).toThrow(error));
