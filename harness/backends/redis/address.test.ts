import { expect, test } from "vitest";
import { parseAddress } from "./address.ts";

test("an address is shown without its password", () => {
  expect(parseAddress("rediss://me:p%40ss@[::1]:7000/2")).toEqual({
    shown: "rediss://[::1]:7000/2",
    options: { host: "::1", port: 7000, db: 2, username: "me", password: "p@ss", tls: {} },
  });
  expect(parseAddress("redis://localhost").options).toEqual({
    host: "localhost",
    port: 6379,
    db: 0,
  });
});

test.each([
  "SECRET",
  "http://:SECRET@localhost",
  "redis://",
  "redis://:SECRET@localhost:port",
  "redis://:SECRET%@localhost",
  "redis://me:12/SECRET@localhost",
  "redis://me:12#SECRET@localhost",
  "redis://localhost?password=SECRET",
])("%s is refused, and not quoted", (url) => {
  expect(() => parseAddress(url)).toThrow(/^--queue is wrong(?!.*SECRET)/);
});
