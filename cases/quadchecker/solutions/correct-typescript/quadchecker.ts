import { readFileSync } from "node:fs";

const shapes: Record<string, RegExp> = {
  quadA: /^o(-*o)?\n((\|( *\|)?\n)*o(-*o)?\n)?$/,
  quadB: /^\/(\**\\)?\n((\*( *\*)?\n)*\\(\**\/)?\n)?$/,
  quadC: /^A(B*A)?\n((B( *B)?\n)*C(B*C)?\n)?$/,
  quadD: /^A(B*C)?\n((B( *B)?\n)*A(B*C)?\n)?$/,
  quadE: /^A(B*C)?\n((B( *B)?\n)*C(B*A)?\n)?$/,
};

const rows: string[] = readFileSync(0, "utf8").replace(/\n$/, "").split("\n");
const width: number = rows[0].length;
const matches = Object.keys(shapes)
  .filter(() => rows.every((row) => row.length === width))
  .filter((name) => shapes[name].test(`${rows.join("\n")}\n`))
  .map((name) => `[${name}] [${width}] [${rows.length}]`);
process.stdout.write(`${matches.join(" || ") || "Not a quad function"}\n`);
