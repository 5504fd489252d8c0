// Programs that look like a class's solutions to one task: all have its helper functions, many
// share its usual lines, and the rest differs from student to student.

export interface Dialect {
  file: string;
  top: string[];
  bottom: string[];
  /** What ends a statement, a header and a block. */
  ends: [statement: string, header: string, block: string[]];
  header(name: string): string;
  declare: string;
  comment: string;
  count(variable: string, limit: string): string;
  print(value: string): string;
}

const braces: Pick<Dialect, "ends" | "declare" | "comment" | "count"> = {
  ends: [";", " {", ["}"]],
  declare: "int ",
  comment: "//",
  count: (variable, limit) => `for (int ${variable} = 0; ${variable} < ${limit}; ${variable}++)`,
};

export const dialects = {
  C: {
    ...braces,
    file: "main.c",
    top: ["#include <stdio.h>", "#include <stdlib.h>"],
    bottom: [],
    header: (name) => `int ${name}(int *values, int size)`,
    print: (value) => `printf("value: %d\\n", ${value})`,
  },
  Python: {
    file: "main.py",
    top: ["import sys"],
    bottom: [],
    ends: ["", ":", []],
    header: (name) => `def ${name}(values, size)`,
    declare: "",
    comment: "#",
    count: (variable, limit) => `for ${variable} in range(${limit})`,
    print: (value) => `print("value:", ${value})`,
  },
  Java: {
    ...braces,
    file: "Main.java",
    top: ["import java.util.*;", "public class Main {"],
    bottom: ["}"],
    header: (name) => `static int ${name}(int[] values, int size)`,
    print: (value) => `System.out.println("value: " + ${value})`,
  },
} satisfies Record<string, Dialect>;

const names = ["total", "best", "count", "low", "high", "step", "found", "last", "width", "score"];

/** At least `length` lines. The same `seed` gives the same program. */
export function inventedProgram(dialect: Dialect, seed: number, length: number): string {
  const own = randomNumbers(seed);
  const lines = [...dialect.top];
  for (let number = 0; lines.length < length; number++) {
    // The first two are the lecture's. One in three of the others is one of a few usual ways.
    const usualSeed = number < 2 ? 0 : own(3) === 0 ? own(1 + own(30)) : undefined;
    const random = usualSeed === undefined ? own : randomNumbers(-1 - 100 * usualSeed - number);
    lines.push("", ...inventedFunction(dialect, `part${number}`, random));
  }
  return `${[...lines, ...dialect.bottom].join("\n")}\n`;
}

type Random = (below: number) => number;

function inventedFunction(dialect: Dialect, name: string, random: Random): string[] {
  const [end, open, close] = dialect.ends;
  const pick = (items: readonly string[]): string => items[random(items.length)] ?? "";
  const variables = names.slice(random(6)).slice(0, 2 + random(3));
  const value = (index: string, depth: number): string => {
    if (depth > 0 && random(2) === 0)
      return `${value(index, depth - 1)} ${pick(["+", "+", "-", "*", "%"])} ${value(index, 0)}`;
    return pick([...variables, "size", `values[${index}]`, `values[${index}]`, "1", "2", "10"]);
  };
  const block = (header: string, body: string[]): string[] => [
    header + open,
    ...body.map((line) => `    ${line}`),
    ...close,
  ];
  const statements = (index: string, depth: number): string[] =>
    Array.from({ length: 1 + random(2 + depth) }, (): string[] => {
      const test = (): string =>
        `(${value(index, 0)} ${pick(["<", ">", "==", "!="])} ${value(index, 1)})`;
      const kind = random(depth > 0 ? 10 : 6);
      const counter = depth === 2 ? "i" : "j";
      if (kind >= 8) return block(dialect.count(counter, "size"), statements(counter, depth - 1));
      if (kind >= 6)
        return block(`${pick(["if", "if", "while"])} ${test()}`, statements(index, depth - 1));
      if (kind === 5) return [dialect.print(value(index, 1)) + end];
      if (kind === 4) return [`values[${index}] = ${value(index, 2)}${end}`];
      return [`${pick(variables)} ${pick(["=", "=", "+=", "-="])} ${value(index, 2)}${end}`];
    }).flat();
  return [
    `${dialect.comment} Works out the ${variables.join(" and the ")}.`,
    ...block(dialect.header(name), [
      ...variables.map(
        (each) => `${dialect.declare}${each} = ${pick(["0", "0", "1", "size"])}${end}`,
      ),
      ...statements("0", 2),
      ...statements("0", 2),
      `return ${variables.join(" + ")}${end}`,
    ]),
  ];
}

function randomNumbers(seed: number): Random {
  let state = Math.imul(seed, 0x2c1b3c6d);
  return (below) => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 8) % below;
  };
}
