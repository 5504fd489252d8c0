import fc from "fast-check";
import { expect, test } from "vitest";
import { grade } from "../../testing/grade.ts";
import { findingFor, reportOf } from "../../testing/reports.ts";
import { Overview } from "./overview.ts";
import { fingerprintOf, wrongAnswerOf } from "./wrong-answer.ts";

const verdicts = [
  {},
  findingFor("3\n", "4\n"),
  findingFor("3\n", "5\n"),
  { kind: "leak", message: "Memory was leaked: 8 bytes in 1 block, allocated at a.c:3." },
  { kind: "leak", message: "Memory was leaked: 64 bytes in 2 blocks, allocated at a.c:9." },
  { status: "skipped", kind: "build", message: "It did not build." },
  { status: "error", message: "No compiler." },
];

function render(entries) {
  const overview = new Overview("sum");
  for (const [id, cases] of entries) {
    overview.add({ id, name: id, aliases: [], late: false }, reportOf([{ cases }]), `${id}.html`);
  }
  return overview.render();
}

test("the page is the same in whatever order the students arrive", () => {
  const work = fc.array(fc.constantFrom(...verdicts), { minLength: 2, maxLength: 2 });
  const orders = fc.array(work, { maxLength: 30, size: "max" }).chain((all) => {
    const entries = all.map((cases, at) => [`s${at}`, cases]);
    return fc.tuple(fc.constant(entries), fc.shuffledSubarray(entries, { minLength: all.length }));
  });
  fc.assert(
    fc.property(orders, ([first, second]) => render(first) === render(second)),
    { seed: 1, numRuns: 60 },
  );
});

test("a class with nobody in it, or no score, has no average", () => {
  for (const page of [render([]), render([["a", [verdicts[6]]]])]) {
    expect(page).toContain('<dt>Mean</dt><dd class="value">–</dd>');
    expect(page).not.toMatch(/NaN|Infinity/);
  }
});

test.each([
  [
    "crash",
    "Your program crashed with SIGSEGV at a.c:#: it used NULL.",
    "Their program crashed with SIGSEGV: it used NULL.",
  ],
  [
    "memory-error",
    "Your code freed a block twice at a.c:#.\nIt has # bytes.",
    "Their code freed a block twice.",
  ],
  [
    "leak",
    "Memory was leaked: # bytes in # blocks, allocated at a.c:# and b.c:#.",
    "Memory was leaked.",
  ],
  ["rule", "a.c:# has goto, which is not allowed.", "a.c has goto, which is not allowed."],
])("a %s is the same on any line", (kind, message, shown) => {
  const on = (line) => ({ status: "failed", kind, message: message.replaceAll("#", line) });
  expect(fingerprintOf(on(7))).toBe(fingerprintOf(on(120)));
  expect(wrongAnswerOf(on(7)).message).toBe(shown);
});

test("the same output to another input is another answer", () => {
  const to = (stdin) => fingerprintOf({ ...verdicts[1], input: { args: [], stdin } });
  expect(to("1 2")).not.toBe(to("2 1"));
});

test("answers differ by what their diffs leave out, and not by what the case ignores", async () => {
  const expected = JSON.stringify("right\n".repeat(40));
  const printing = (last, debug) => `yes wrong | head -39; echo ${last}; echo ${debug} >&2`;
  const { cases } = await grade(
    `run: sh main.sh\ncases:\n${[printing("a", "x"), printing("a", "y"), printing("b", "x")]
      .map(
        (script, at) =>
          `  - { name: c${at}, files: { main.sh: "${script}" }, expect: { stdout: ${expected} } }`,
      )
      .join("\n")}`,
    { "unused.txt": "" },
  );
  const [first, noisy, other] = cases.map((result) => ({ ...result, input: undefined }));
  expect(other.diffs).toEqual(first.diffs);
  expect(fingerprintOf(other)).not.toBe(fingerprintOf(first));
  expect(fingerprintOf(noisy)).toBe(fingerprintOf(first));
});
