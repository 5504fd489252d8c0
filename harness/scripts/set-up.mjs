// What a fresh clone needs before anything else can run. Only Node's own modules can be used here.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

let aptGetEnded;

/** Runs a command in the project's folder, and gives its exit code. */
export function run(command, args, options = {}) {
  const PATH = [join(root, "node_modules/.bin"), process.env.PATH].join(delimiter);
  const env = { ...process.env, PATH, ...options.env };
  return spawnSync(command, args, { cwd: root, stdio: "inherit", ...options, env }).status ?? 1;
}

/** Ends this process if the command fails, but not before a Debian install that is under way. */
export async function runOrStop(command, args, options) {
  const code = run(command, args, options);
  if (code === 0) return;
  await aptGetEnded;
  process.exit(code);
}

export async function installAndBuild() {
  const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json") - 2000) {
    console.error("Installing the npm packages…");
    const flags = [
      "--engine-strict",
      "--include=dev",
      "--ignore-scripts",
      "--no-audit",
      "--no-fund",
    ];
    await runOrStop("npm", ["ci", ...flags], { stdio: ["ignore", 2, 2] });
  }
  await runOrStop(process.execPath, ["harness/scripts/build.mjs"]);
}

/**
 * Installs the Debian packages whose tool is absent, as root or through a sudo that asks nothing.
 * Gives the line to run for those that are absent still. Other set-up can run meanwhile.
 */
export async function installDebianPackages(packagesByTool) {
  const absent = () =>
    Object.entries(packagesByTool).flatMap(([tool, name]) => (isInstalled(tool) ? [] : name));
  const aptGet = aptGetCommand();
  if (absent().length > 0 && aptGet) {
    console.error(`Installing Debian packages: ${absent().join(" ")}`);
    const apt = `${aptGet} -qq -o DPkg::Lock::Timeout=120`;
    const script = `${apt} update; ${apt} install -y --no-install-recommends "$@"`;
    const options = { stdio: ["ignore", "ignore", 2] };
    aptGetEnded = once(spawn("sh", ["-c", script, "sh", ...absent()], options), "exit");
    await aptGetEnded;
  }
  return absent().length > 0 ? `sudo apt-get install ${absent().join(" ")}` : undefined;
}

function aptGetCommand() {
  const command = "env DEBIAN_FRONTEND=noninteractive apt-get";
  if (!isInstalled("apt-get")) return undefined;
  if (process.getuid() === 0) return command;
  const maySudo = run("sudo", ["-n", "true"], { stdio: "ignore" }) === 0;
  return maySudo ? `sudo -n ${command}` : undefined;
}

function isInstalled(tool) {
  if (tool.startsWith("/")) return existsSync(tool);
  return process.env.PATH.split(delimiter).some((folder) => existsSync(join(folder, tool)));
}
