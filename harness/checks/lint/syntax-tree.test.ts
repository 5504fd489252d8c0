import { expect, test } from "vitest";
import { readTree } from "./syntax-tree.ts";

test("a file that breaks the parser leaves it working for the next student", async () => {
  const [bad, good] = await Promise.all([
    readTree("Bad.java", `${"a<".repeat(100)}\n`.repeat(300)),
    readTree("Good.java", "class Good {} // fine", [18]),
  ]);
  expect([bad, good]).toEqual([undefined, { hasError: false, types: ["line_comment program"] }]);
});
