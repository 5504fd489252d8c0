import fc from "fast-check";
import { expect, test } from "vitest";
import { moduleAt, referenceWith } from "../../../testing/references.ts";
import { generateValues, ShrinkTree } from "./samples.ts";
import { checkGenerated } from "./shapes.ts";

const rows = fc
  .integer({ min: 1, max: 9 })
  .chain((size) => fc.array(fc.nat(), { minLength: size }));

test("the values are fast-check's own, bias included, and can be made singly", () => {
  const values = generateValues(rows, 7, 30).map(({ value }) => value);
  const checked = [];
  fc.assert(
    fc.property(rows, (row) => checked.push(row) > 0),
    { seed: 7, numRuns: 30 },
  );
  expect(values).toEqual(checked);
  expect(generateValues(rows, 7, 1, 23)[0].value).toEqual(values[23]);
});

test("an address names the same value, whatever the tree remembers", () => {
  const used = new ShrinkTree();
  const positions = fc.array(fc.nat(30), { minLength: 1, maxLength: 6 });
  const matchesFastCheck = ([index, ...turns]) => {
    let value = generateValues(rows, 3, index + 1)[index];
    const path = [index];
    for (const turn of turns) {
      const simpler = [...rows.shrink(value.value, value.context).take(turn + 1)];
      if (simpler.length === 0) break;
      value = simpler.at(-1);
      for (const tree of [used, new ShrinkTree()]) {
        const [found] = tree.page(rows, { generator: "rows", seed: 3, path }, simpler.length - 1);
        expect(found.value).toEqual(value.value);
      }
      path.push(simpler.length - 1);
    }
  };
  fc.assert(fc.property(positions, matchesFastCheck), { seed: 1 });
});

test.each([
  ["text", "for an input"],
  [{ input: "" }, 'the unknown key "input"'],
  [{ args: "a" }, "for args, which must be an array"],
  [{ args: [1] }, "gave 1 for args[0]"],
  [{ args: ["a\0"] }, "a string without NUL"],
  [{ files: { "/a": "" } }, "for a file's path"],
  [{ files: { a: "", "a/b": "" } }, "for a file's path"],
  [{ call: [] }, "at least one step"],
  [{ call: { function: "f", on: "a" } }, 'the unknown key "on"'],
])("%j is no input", (input, message) => {
  expect(() => checkGenerated(input)).toThrow(message);
});

test("samples from the cache shrink in a new worker, and a broken generator is named", async () => {
  const path = referenceWith(`export default defineReference({ generators: {
    lists: fc.array(fc.nat(1000)).map((list) => ({ stdin: list.join(" ") })),
    throws: fc.nat().map(() => { throw new Error("no"); }),
  } });`);
  const first = moduleAt(path);
  const inputs = (await first.generate("lists", 5, 20)).map(({ input }) => input);
  await first.close();
  const reference = moduleAt(path);
  const samples = await reference.generate("lists", 5, 20);
  expect(samples.map(({ input }) => input)).toEqual(inputs);
  const fails = ({ input }) => `${input.stdin}`.split(" ").some((number) => Number(number) >= 500);
  const shrink = async (sample) => {
    for await (const simpler of sample.simpler()) if (fails(simpler)) return shrink(simpler);
    return `${sample.input.stdin}`;
  };
  expect(new Set(await Promise.all(samples.filter(fails).map(shrink)))).toEqual(new Set(["500"]));
  expect((await reference.generate("lists", 6, 20)).map(({ input }) => input)).not.toEqual(inputs);
  await expect(reference.generate("throws", 1, 1)).rejects.toThrow(
    'ref.ts:4: the generator "throws" threw',
  );
});
