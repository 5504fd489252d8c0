// Follows the guides as a reader would. A block whose fence names a file writes that file. A
// `console` block is run, and must print what it shows; "…" stands for anything.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { packageFile } from "../host/package-files.ts";
import { bin, casegrade } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { findTool, testWith } from "../testing/tools.ts";

const read = (page) => readFileSync(packageFile(page), "utf8");
const pages = [
  "README.md",
  ...readdirSync(packageFile("docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

testWith("bwrap", "python3").each([
  "README.md",
  "docs/instructor.md",
  "docs/c-checks.md",
  "docs/catches.md",
  "docs/checker-programs.md",
  "docs/dialogues.md",
  "docs/tests.md",
])("%s works as written", follow);

const lacksFramework = !findTool("go") || !existsSync("/usr/include/gtest/gtest.h");
test.skipIf(lacksFramework && !process.env.CI)("docs/frameworks.md works as written", () =>
  follow("docs/frameworks.md"),
);

async function follow(page) {
  const cwd = folderWith();
  const tools = folderWith({
    casegrade: `#!/bin/sh\nexec "${process.execPath}" "${bin}" "$@"\n`,
  });
  const options = {
    cwd,
    env: { PATH: `${tools}:${process.env.PATH}` },
    all: true,
    reject: false,
    stdin: "ignore",
  };
  let commands = 0;
  for (const [, kind, file, body] of read(page).matchAll(/^```(\w+) ?(\S*)\n([\s\S]*?)^```$/gm)) {
    if (file) {
      mkdirSync(dirname(join(cwd, file)), { recursive: true });
      writeFileSync(join(cwd, file), body);
    }
    for (const [, command, shown] of kind === "console"
      ? body.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)
      : []) {
      const { all, exitCode } = await execa("sh", ["-c", `exec 2>&1; ${command}`], options);
      expect(exitCode, `${command}\n${all}`).toBeLessThan(2);
      expect(squeezed(all), command).toMatch(patternOf(shown));
      commands++;
    }
  }
  expect(commands).toBeGreaterThan(0);
}

test.each(pages)("the links in %s lead somewhere", (page) => {
  const targets = [...read(page).matchAll(/\]\((?!https?:)([^)\s]+)\)/g)].map(
    ([, target]) => target,
  );
  const broken = targets.filter((target) => {
    const [path, anchor] = target.split("#");
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(packageFile(file)) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test("every command's help has an example, and the reference has every command and flag", async () => {
  const helpOf = async (words) => {
    const { stdout } = await casegrade([...words, "--help"]);
    const names = [
      ...(stdout.split("\nCommands:")[1]?.split("\nExample")[0] ?? "").matchAll(
        /^ {2}(?!help)(\w+)/gm,
      ),
    ];
    return [
      { words, stdout },
      ...(await Promise.all(names.map(([, name]) => helpOf([...words, name])))).flat(),
    ];
  };
  const helps = await helpOf([]);
  expect(helps.length).toBeGreaterThan(15);
  for (const { words, stdout } of helps) {
    expect(stdout).toMatch(new RegExp(`\\nExamples?:\\n.*casegrade ${words.join(" ")}`));
    const flags = [...stdout.matchAll(/^ {2}(?:-\w, )?(--(?!help)[\w-]+)/gm)].map(
      ([, flag]) => flag,
    );
    for (const name of [...words, ...flags]) expect(read("docs/commands.md")).toContain(name);
  }
});

function squeezed(text) {
  return text.replace(/\s+/g, " ").trim();
}

function patternOf(shown) {
  const parts = squeezed(shown).split(/ ?… ?/);
  return new RegExp(
    `^${parts.map((part) => part.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join(".*")}$`,
  );
}

function anchorsOf(page) {
  return [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}
