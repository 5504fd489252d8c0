import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { realPathOf, statOf } from "../../host/paths.ts";

/**
 * The program that `file` stands for. A shim needs the user's home and settings, which a student's
 * program does not get. Nothing comes back for a shim that leads nowhere.
 */
export async function behindShim(
  file: string,
  folders: readonly string[],
): Promise<string | undefined> {
  const name = basename(file);
  const target = basename(realPathOf(file));
  // A compiler cache would carry one student's work to the next. The compiler is further on.
  if (target === "ccache" && name !== target) return undefined;
  if (target === "snap" && name !== target) return `/snap/${name}/current/bin/${name}`;

  const manager = managerOf(file, target);
  if (manager === undefined || manager === name) return file;
  const places = [dirname(file), join(file, "../../bin"), ...folders];
  const program = places.map((folder) => join(folder, manager)).find(existsSync);
  return program && (await ask(program, name));
}

function managerOf(file: string, target: string): string | undefined {
  if (target === "volta-shim") return "volta";
  if (target === "mise") return "mise";
  // rustup's proxies are links to it, hard or soft.
  if (statOf(join(file, "../rustup"))?.ino === statOf(file)?.ino) return "rustup";
  if (basename(dirname(file)) !== "shims") return undefined;
  return /(pyenv|rbenv|nodenv|goenv|jenv|asdf|mise)[^/]*\/shims$/.exec(dirname(file))?.[1];
}

async function ask(manager: string, name: string): Promise<string | undefined> {
  const { execa } = await import("execa");
  const { failed, stdout } = await execa(manager, ["which", name], {
    // Managers obey files in the current folder, which may be a submission.
    cwd: "/",
    env: { PWD: "/", RUSTUP_AUTO_INSTALL: "0" },
    stdin: "ignore",
    timeout: 60_000,
    reject: false,
  });
  return failed ? undefined : stdout.trim();
}
