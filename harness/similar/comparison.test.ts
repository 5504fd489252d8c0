import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { dialects, inventedProgram } from "../bench/invented-programs.ts";
import { packageFile } from "../host/package-files.ts";
import { treeOf } from "../model/files.ts";
import { readClass } from "../testing/classes.ts";
import { analyse } from "./analyse.ts";
import { clustersOf } from "./clusters.ts";
import { compareClass, titleOf } from "./comparison.ts";
import { listedPairs } from "./page/listed-pairs.ts";
import { sourcesOf } from "./source-files.ts";

const fixtures = packageFile("harness/similar/fixtures");
const solutions = async (language) => (await readClass(`${fixtures}/${language}`, [])).work;
const inC = (text) => ({ "main.c": text });
/** Without the functions that all invented programs have. */
const invented = (seed, lines = 90) =>
  inventedProgram(dialects.C, seed, lines + 100)
    .split("\n\n")
    .slice(3)
    .join("\n\n");

async function compare(students, given = {}) {
  const entries = [];
  for (const [id, files] of Object.entries(students))
    entries.push({ author: { id, name: id }, sources: await sourcesOf(treeOf(files)) });
  const outcome = await compareClass(entries, await sourcesOf(treeOf(given)), analyse);
  const named = outcome.pairs.map(({ a, b, similarity }) => [
    `${titleOf(outcome.works[a])} ${titleOf(outcome.works[b])}`,
    similarity,
  ]);
  return { ...outcome, named, of: (names) => new Map(named).get(names) ?? 0 };
}

describe.each(["c", "python", "java"])("in %s", (language) => {
  test("a disguised copy ranks first, far above the honest solutions", async () => {
    const { named } = await compare(await solutions(language));
    expect(named[0][0]).toBe("ada copy");
    expect(named[0][1]).toBeGreaterThan(0.8);
    expect(named[1][1]).toBeLessThan(0.25);
  });

  test("it is found in a class of two or three, and an honest pair is not", async () => {
    const { ada, ben, cai, copy } = await solutions(language);
    expect((await compare({ ada, copy })).of("ada copy")).toBeGreaterThan(0.8);
    expect((await compare({ ada, copy, again: ada })).of("ada copy")).toBeGreaterThan(0.8);
    expect((await compare({ ben, cai })).of("ben cai")).toBeLessThan(0.3);
  });

  test("a ring of five is a cluster, and holds the ten highest pairs", async () => {
    const all = await solutions(language);
    const outcome = await compare({ ...all, r1: all.ada, r2: all.copy, r3: all.ada });
    const [cluster, other] = clustersOf(outcome.pairs);
    const members = cluster.members.map((at) => titleOf(outcome.works[at]));
    expect([members, other]).toEqual([["ada", "copy", "r1", "r2", "r3"], undefined]);
    expect(cluster.pairs).toEqual(outcome.pairs.slice(0, 10));
  });

  test("a syntax error hides nothing, and is told", async () => {
    const all = await solutions(language);
    const [[path, text]] = Object.entries(all.ada);
    for (const missing of [/\)(?= \{|:)/, /[;:]\n/, /\}\n/]) {
      const broken = text.replace(missing, "\n");
      const { named, works } = await compare({ ...all, copy: { [path]: broken } });
      expect(named[0][0]).toBe("ada copy");
      expect(named[0][1]).toBeGreaterThan(0.6);
      expect(works[3].notices.join()).toContain("does not parse in places");
    }
  });
});

test("padding hides nothing: neither much other code, nor calls between all the lines", async () => {
  const all = await solutions("c");
  const text = all.ada["main.c"];
  const padded = await compare({ ...all, copy: inC(text + invented(1, 500)) });
  expect(padded.of("ada copy")).toBeGreaterThan(0.8);
  const spread = await compare({
    ...all,
    copy: inC(text.replace(/;\n(?! *else)/g, "; fflush(stdout);\n")),
  });
  expect(spread.named[0][0]).toBe("ada copy");
  expect(spread.named[0][1]).toBeGreaterThan(0.65);
});

test("two short solutions that agree rank below a long copy", async () => {
  const short = { "a.py": "def area(w, h):\n  return w * h\n" };
  const { ada, copy } = await solutions("python");
  const { named, of } = await compare({ a: short, b: short, ada, copy });
  expect(named[0][0]).toBe("ada copy");
  expect(of("a b")).toBeLessThan(0.4);
});

test("given code is no evidence, even once it is filled in", async () => {
  const given = readFileSync(`${fixtures}/c/ada/main.c`, "utf8");
  const starter = given
    .replace(/int longest_run[\s\S]*?\n}\n/, "")
    .replace("mode(a, n), run)", "mode(a, n), 0)");
  const filled = (body) => inC(`${starter}\nint longest_run(int *a, int n) { ${body} }`);
  const students = { a: filled("return n;"), b: filled("return a[0] + 1;"), c: inC(starter) };
  expect((await compare(students)).of("a b")).toBeGreaterThan(0.9);
  const { named, works } = await compare(students, inC(starter));
  expect(named[0]?.[1] ?? 0).toBeLessThan(0.1);
  expect(works[2].notices).toEqual([
    "None of its code counts: there is only what was given or is common in the class.",
  ]);
});

test("what much of the class has is no evidence, also among the few who use a language", async () => {
  const { ada, ...honest } = await solutions("java");
  const lecture = Object.entries(honest).map(([id, files]) => [
    id,
    { ...files, "L.java": ada["Main.java"] },
  ]);
  const others = Array.from({ length: 30 }, (_, at) => [`c${at}`, inC(invented(at, 10))]);
  const { of } = await compare(Object.fromEntries([...lecture, ["ada", ada], ...others]));
  expect(of("ben dee")).toBeLessThan(0.1);
  expect(of("ben ada")).toBe(0);
});

test("the matches join each statement to its copy, across files", async () => {
  const outcome = await compare(await solutions("c"));
  const [{ works, matches }] = listedPairs(outcome, []);
  const textOf = ({ files, statements: { file, start, end } }, at) =>
    files[file[at]].text.slice(start[at], end[at]).trim();
  const shown = matches.flat().map((sides) => sides.map((at, side) => textOf(works[side], at)));
  expect(shown).toContainEqual(["a[j + 1] = key", "v[q + 1] = held"]);
  expect(shown).toContainEqual(["sort(a, n)", "arrange(data, size)"]);
  expect(shown.join()).not.toMatch(/spare|steps|unused|debug|checksum/);
});

test("one large ring leaves room on the page for a lesser pair", async () => {
  const ring = Array.from({ length: 30 }, (_, at) => [`r${at}`, inC(invented(1000))]);
  const honest = Array.from({ length: 100 }, (_, at) => [`s${at}`, inC(invented(at, 10))]);
  const outcome = await compare(Object.fromEntries([...ring, ...honest]));
  const listed = listedPairs(outcome, []);
  expect(listed.length).toBeLessThan(130);
  expect(listed.some(({ a }) => a >= 30)).toBe(true);
  expect(new Set(listed.flatMap(({ a, b }) => [a, b]).filter((at) => at < 30)).size).toBe(30);
});
