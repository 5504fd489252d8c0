import { afterAll, beforeAll, expect } from "vitest";
import { execute } from "../compile/execute.ts";
import { Toolbox } from "../compile/toolbox.ts";
import { languageOf } from "../languages/languages.ts";
import { plainProgram } from "../model/c-checks.ts";
import { noFiles, treeOf } from "../model/files.ts";
import { defaultBuildLimits, defaultLimits } from "../model/limits.ts";
import { openSandbox } from "../sandbox/open-sandbox.ts";

/** Builds and runs small submissions in a real sandbox. The first file of each is its entry. */
export function usePresets() {
  let sandbox: Awaited<ReturnType<typeof openSandbox>>["sandbox"];
  beforeAll(async () => {
    ({ sandbox } = await openSandbox({ jobs: 2, isolation: "best" }));
  });
  afterAll(() => sandbox.close());

  function build(contents, program = {}) {
    const [entry] = Object.keys(contents);
    return languageOf(entry).build({
      program: { name: "app", sources: [], flags: [], c: plainProgram, ...program },
      entry,
      files: treeOf(contents),
      provided: noFiles,
      ...new Toolbox(sandbox).under(defaultBuildLimits),
    });
  }

  /** Runs the program with the argument "é". */
  async function run(contents, program = {}) {
    const built = await build(contents, program);
    expect(built.status, `${built.step?.stderr}`).toBe("built");
    const { files } = built;
    const language = languageOf(Object.keys(contents)[0]);
    const workspace = sandbox.open(files);
    const input = { args: ["é"], files: noFiles };
    const { ending, stdout, stderr } = await execute(
      { limits: defaultLimits, input },
      { ...built, language, workspace },
    ).finally(() => workspace.close());
    return {
      ending,
      files,
      stdout: `${stdout}`,
      stderr: `${stderr}`,
      trace: language.readTrace(`${stderr}`, (file) => Object.hasOwn(contents, file)),
      outOfMemory: language.ranOutOfMemory?.(`${stderr}`),
    };
  }

  /** What the student reads when the build fails. It must name no path of the grader's. */
  async function buildError(contents, program = {}) {
    const built = await build(contents, program);
    expect(built.status).toBe("failed");
    const message = `${built.step.stdout}${built.step.stderr}`;
    expect(message).not.toMatch(/casegrade|(^|[\s"(])\/\w+\//);
    return message;
  }

  return { run, buildError };
}

/** As a Windows editor saves it. */
export function fromWindows(source) {
  return `\uFEFF${source.replaceAll("\n", "\r\n")}`;
}
