// These rules are pure functions. No address here is ever called.
import { expect, test } from "vitest";
import { networkOf, objectionTo, serviceAddress } from "./addresses.ts";
import { isUnder, objectionToLms } from "./registration/configuration.ts";

const at = (url, ...ips) => ({ url: new URL(url), networks: ips.map(networkOf) });
const hosted = at("https://sso.lms.example", "203.0.113.1");
const campus = at("https://lms.campus.example", "10.0.0.1");
const local = at("http://localhost:8000", "127.0.0.1");

test.each([
  [hosted, "https://school.example", ["203.0.113.9", "2001:db8::1"], undefined],
  [hosted, "http://sso.lms.example", ["203.0.113.1"], "plain http"],
  [hosted, "https://school.example", ["203.0.113.9", "192.168.0.1"], "private"],
  [hosted, "https://school.example", ["fd12::1"], "private"],
  [hosted, "https://school.example", ["64:ff9b::a00:1"], "private"],
  [hosted, "https://school.example", ["::ffff:7f00:1"], "loopback"],
  [hosted, "https://school.example", ["::1"], "loopback"],
  [hosted, "https://school.example", ["0.0.0.0"], "reserved"],
  [campus, "https://api.campus.example", ["172.16.0.1"], undefined],
  [campus, "https://api.campus.example", ["127.0.0.1"], "loopback"],
  [campus, "https://api.campus.example", ["169.254.1.1"], "reserved"],
  [local, "http://localhost:8001", ["127.0.0.1"], undefined],
  [local, "http://school.example", ["203.0.113.9"], "plain http"],
  [local, "https://school.example", ["10.0.0.1"], "private"],
])("a platform's address, case %#", (home, url, ips, words) => {
  expect(objectionTo(at(url, ...ips), [home])).toEqual(words && expect.stringContaining(words));
});

test.each([
  ["https://lms.example", "http://lms.example/items?a=1", "https://lms.example/items?a=1"],
  ["https://lms.example", "http://lms.example:8080/items", "http://lms.example:8080/items"],
  ["https://lms.example", "http://other.example/items", "http://other.example/items"],
  ["http://localhost:8000", "http://localhost:8000/items", "http://localhost:8000/items"],
])("a platform at %s that names %s is called at %s", (home, named, called) => {
  const urls = { authUrl: `${home}/auth`, tokenUrl: `${home}/token`, keysUrl: `${home}/keys` };
  expect(serviceAddress(named, { issuer: "https://issuer.example", ...urls }).href).toBe(called);
});

test("an LMS may register from a campus, and from loopback only if we are there too", () => {
  const own = new URL("https://grader.example");
  expect(objectionToLms(campus, own)).toBeUndefined();
  expect(objectionToLms(local, new URL("http://127.0.0.1:8264"))).toBeUndefined();
  expect(objectionToLms(local, own)).toContain("loopback");
  expect(objectionToLms(at("https://lms.example", "fe80::1"), own)).toContain("reserved");
  expect(objectionToLms(at("http://lms.example", "10.0.0.1"), own)).toContain("plain http");
});

test("a configuration must lie under its issuer", () => {
  const isTaken = (url) => isUnder(url, "https://lms.example/moodle");
  expect(isTaken("https://lms.example/moodle/mod/lti/openid-configuration.php")).toBe(true);
  const others = ["lms.example/moodle2/c", "lms.example/moodle/../c", "lms.example.org/moodle/c"];
  expect(others.filter((url) => isTaken(`https://${url}`))).toEqual([]);
});
