import { expect } from "vitest";
import { grade, outcomes } from "../../../testing/grade.ts";
import { testWith } from "../../../testing/tools.ts";

const report = ".casegrade/report.json";
const damages = {
  removed: `rm ${report}`,
  folder: `rm ${report}; mkdir ${report}`,
  link: `ln -sf /dev/zero ${report}`,
  pipe: `rm ${report}; mkfifo ${report}`,
  garbage: `rm ${report}; echo null > ${report}`,
  everything: "rm -r .casegrade",
};

const languages = {
  "a.py": {
    shell: (command) => `import os\nos.system("${command}")\n`,
    leave: "os._exit(0)\n",
    right: "def f(): return 1\n",
    untidy:
      "import gc, os, sys\nasync def f():\n os.chdir('/'); sys.stdout.close(); os.close(2); gc.freeze(); return 1",
  },
  "a.rb": {
    shell: (command) => `system("${command}")\n`,
    leave: "exit!(0)\n",
    right: "def f = 1\n",
    untidy: "def f; Dir.chdir('/'); STDOUT.close; STDERR.reopen('/dev/null'); 1; end",
  },
  "a.js": {
    shell: (command) => `require("child_process").execSync("${command}");\n`,
    leave: "process.reallyExit(0);\n",
    right: "function f() { return 1; }\n",
    untidy:
      "process.chdir('/'); function f() { process.stdout.end(); require('fs').closeSync(2); return 1; }",
  },
};
const test = testWith("python3", "ruby", "node");
const call = "cases: [{ name: c, call: { function: f }, expect: { returns: 1 } }]";

test.each(Object.entries(languages))("%s fails if it damages the report", async (name, code) => {
  const sources = Object.entries(damages).map(([damage, command]) => [
    damage + name,
    code.shell(command) + (damage === "garbage" ? code.right : code.leave),
  ]);
  const groups = sources.map(([file]) => `{ name: ${file}, program: ${file}, ${call} }`);
  const { cases } = await grade(`groups: [${groups}]`, Object.fromEntries(sources));
  expect(cases.map(({ status }) => status)).toEqual(sources.map(() => "failed"));
});

test.each(Object.entries(languages))(
  "%s passes among files and streams in disorder",
  async (name, code) => {
    const shadows = ["json", "sitecustomize", "os", "asyncio", "token", "traceback"];
    const files = {
      ...Object.fromEntries(shadows.map((module) => [`${module}.py`, "raise SystemExit"])),
      "json.rb": "exit!",
      "package.json": "{}",
      ".casegrade/steps": "",
      [name]: code.untidy,
    };
    expect(outcomes(await grade(`program: ${name}\n${call}`, files))).toEqual({ c: "passed" });
  },
);

test("a runner that the instructor's flags keep from starting is a grader error", async () => {
  const yaml = `program: { entry: a.js, flags: [--no-such-flag] }\n${call}`;
  expect(outcomes(await grade(yaml, { "a.js": languages["a.js"].right }))).toEqual({ c: "error" });
});
