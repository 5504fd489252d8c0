import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { noFiles } from "../../model/files.ts";
import { folderWith } from "../../testing/folders.ts";
import { canSandbox, run } from "../fixtures/back-ends.ts";
import { openSandbox } from "../open-sandbox.ts";
import { findToolchain, locate } from "./toolchain.ts";

afterEach(() => vi.unstubAllEnvs());

const says = (text) => `#!/bin/sh\necho ${text}`;

function homeWith(files, ...path) {
  const home = realpathSync(folderWith(files));
  vi.stubEnv("HOME", home);
  vi.stubEnv("PYENV_ROOT", undefined);
  vi.stubEnv("PATH", [...path.map((folder) => join(home, folder)), "/usr/bin", "/bin"].join(":"));
  return home;
}

const pyenv = {
  ".pyenv/version": "a",
  ".pyenv/shims/python3": says("shim"),
  ".pyenv/bin/pyenv":
    '#!/bin/sh\necho "$HOME/.pyenv/versions/$(cat "$HOME/.pyenv/version")/bin/$2"',
  ".pyenv/versions/a/bin/python3": says("a"),
  ".pyenv/versions/a/lib/x": "",
  ".pyenv/versions/b/bin/python3": says("b"),
};

test("sees through a shim, and notices another version being chosen", async () => {
  const home = homeWith(pyenv, ".pyenv/shims");
  const python = async () => locate(await findToolchain([], "user"), "python3");
  expect(await python()).toBe(join(home, ".pyenv/versions/a/bin/python3"));
  writeFileSync(join(home, ".pyenv/version"), "b");
  expect(await python()).toBe(join(home, ".pyenv/versions/b/bin/python3"));
});

test("asks a version manager once, and notices a newly installed tool", async () => {
  const home = homeWith(pyenv, ".pyenv/shims");
  const first = await findToolchain(["mine"], "user");
  writeFileSync(join(home, ".pyenv/bin/pyenv"), "#!/bin/sh\nexit 1");
  expect(await findToolchain(["mine"], "user")).toEqual(first);
  writeFileSync(join(home, ".pyenv/shims/other"), "");
  expect(locate(await findToolchain(["mine"], "user"), "python3") ?? "").not.toContain(home);
});

test("ignores a tool that the program's user cannot reach", async () => {
  homeWith({ "bin/mine": says("mine") }, "bin");
  expect(locate(await findToolchain(["mine"], "user"), "mine")).toMatch(/bin\/mine$/);
  expect(locate(await findToolchain(["mine"], "anyone"), "mine")).toBeUndefined();
});

test.runIf(canSandbox)(
  "tools under a home run inside, and the rest of it is not there",
  async () => {
    const files = {
      ...pyenv,
      secret: "",
      "lib/secret": "",
      "bin/lone": says("lone"),
      "bin/secret": "",
      "far/away": says("away"),
      "far/secret": "",
      ".local/lib/secret": "",
      ".local/bin/secret": "",
      "opt/kit/bin/kit-1": says("kit"),
      "opt/kit/lib/x": "",
      "sdk/17/bin/java": says("java"),
      "sdk/17/lib/x": "",
      "course/secret": "",
      "course/venv/pyvenv.cfg": "",
      "course/venv/lib/x": "",
    };
    const home = homeWith(files, "bin", ".local/bin", "sdk/current/bin", "course/venv/bin");
    symlinkSync("../../opt/kit/bin/kit-1", join(home, ".local/bin/kit"));
    symlinkSync("17", join(home, "sdk/current"));
    mkdirSync(join(home, "course/venv/bin"));
    symlinkSync(join(home, ".pyenv/versions/a/bin/python3"), join(home, "course/venv/bin/python"));
    symlinkSync("python", join(home, "course/venv/bin/python3"));

    const hidden = [join(home, "course")];
    const { sandbox } = await openSandbox({
      jobs: 1,
      isolation: "sandbox",
      commands: ["lone", "kit", join(home, "far/away")],
      hidden,
    });
    const script = `lone; kit; java; python3; ${home}/far/away; find ${home}/ -name secret -o -name shims`;
    expect(await run(sandbox.open(noFiles), script)).toMatchObject({
      out: "lone\nkit\njava\na\naway\n",
      err: "",
    });
    await sandbox.close();
  },
);
