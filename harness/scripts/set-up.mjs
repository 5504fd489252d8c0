// What a fresh clone needs before anything else can run. Only Node's own modules can be used here.
import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** Runs a command in the project's folder, and gives its exit code. */
export function run(command, args, options = {}) {
  const PATH = [join(root, "node_modules/.bin"), process.env.PATH].join(delimiter);
  const env = { ...process.env, PATH, ...options.env };
  return spawnSync(command, args, { cwd: root, stdio: "inherit", ...options, env }).status ?? 1;
}

export function runOrStop(command, args, options) {
  const code = run(command, args, options);
  if (code !== 0) process.exit(code);
}

export function installAndBuild() {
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
    runOrStop("npm", ["ci", ...flags], { stdio: ["ignore", 2, 2] });
  }
  runOrStop(process.execPath, ["harness/scripts/build.mjs"]);
}

/**
 * Installs the Debian packages whose tool is absent, as root or through a sudo that asks nothing.
 * Gives the line to run for those that are absent still.
 */
export function installDebianPackages(packagesByTool) {
  const absent = () =>
    Object.entries(packagesByTool).flatMap(([tool, name]) => (isInstalled(tool) ? [] : name));
  const aptGet = aptGetCommand();
  if (absent().length > 0 && aptGet) {
    console.error(`Installing Debian packages: ${absent().join(" ")}`);
    const [command, ...prefix] = [...aptGet, "-qq", "-o", "DPkg::Lock::Timeout=120"];
    const quietly = { stdio: ["ignore", "ignore", 2] };
    run(command, [...prefix, "update"], quietly);
    run(command, [...prefix, "install", "-y", "--no-install-recommends", ...absent()], quietly);
  }
  return absent().length > 0 ? `sudo apt-get install ${absent().join(" ")}` : undefined;
}

function aptGetCommand() {
  const command = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get"];
  if (!isInstalled("apt-get")) return undefined;
  if (process.getuid() === 0) return command;
  const maySudo = run("sudo", ["-n", "true"], { stdio: "ignore" }) === 0;
  return maySudo ? ["sudo", "-n", ...command] : undefined;
}

function isInstalled(tool) {
  if (tool.startsWith("/")) return existsSync(tool);
  return process.env.PATH.split(delimiter).some((folder) => existsSync(join(folder, tool)));
}
