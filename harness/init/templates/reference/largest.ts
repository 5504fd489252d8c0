import { defineReference, fc } from "casegrade";

export default defineReference({
  // What a right program does. It is also given `args` and `files`, and may return `exit`.
  run({ stdin }) {
    const numbers = stdin.match(/-?\d+/g)?.map(Number);
    return { stdout: numbers ? `${Math.max(...numbers)}\n` : "none\n" };
  },

  // Inputs for `generate`, made with fast-check (https://fast-check.dev). Every student gets the same.
  generators: {
    lists: fc
      .array(fc.integer({ min: -1000, max: 1000 }))
      .map((numbers) => ({ stdin: `${numbers.join(" ")}\n` })),
  },
});
