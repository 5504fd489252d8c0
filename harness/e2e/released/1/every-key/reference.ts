import { defineReference, fc } from "casegrade";

export default defineReference({
  run: ({ stdin }) => ({ stdout: stdin }),
  generators: { words: fc.nat().map((number) => ({ stdin: `word ${number}\n` })) },
  checkers: {
    sameLength: ({ input, actual }) => ({ pass: actual.stdout.length === input.stdin.length }),
  },
});
