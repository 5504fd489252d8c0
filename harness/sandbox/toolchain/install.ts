import { existsSync, lstatSync, readlinkSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { isWithin, realPathOf } from "../../host/paths.ts";

/** What must be visible for a program to run. */
export interface Install {
  /** Install prefixes, or the lone file of a program that has none. */
  installs: string[];
  /** The links that lead to the program. */
  links: string[];
}

export function installOf(program: string): Install {
  const links = linksFrom(program);
  const real = realPathOf(program);
  const installs = [prefixOf(real) ?? real];
  // A virtual environment is its own folder, plus the Python that it was made from.
  for (const environment of [program, real].map((file) => join(file, "../.."))) {
    const python = join(environment, "bin/python");
    if (!existsSync(join(environment, "pyvenv.cfg")) || !existsSync(python)) continue;
    installs.push(prefixOf(python) ?? python, prefixOf(realPathOf(python)) ?? realPathOf(python));
    links.push(...linksFrom(python));
  }
  return { installs: [...new Set(installs)], links };
}

function linksFrom(path: string): string[] {
  if (!lstatSync(path).isSymbolicLink()) return path === realPathOf(path) ? [] : [path];
  return [path, ...linksFrom(resolve(realPathOf(dirname(path)), readlinkSync(path)))];
}

function prefixOf(program: string): string | undefined {
  // These package managers spread one program over many folders of one store.
  const store = /^(\/nix\/store|\/gnu\/store|.*brew(?=\/Cellar\/))/.exec(program)?.[1];
  if (store) return store;
  // A script that npm installed needs the packages beside it.
  const packages = /^.*?\/lib\/node_modules(?=\/)/.exec(program)?.[0];
  if (packages) return packages;

  const prefix = join(program, "../..");
  const home = realPathOf(homedir());
  const isPersonal = isWithin(home, prefix) || prefix === join(home, ".local");
  const isInstall =
    basename(dirname(program)) === "bin" &&
    ["lib", "lib64", "libexec", "pkg"].some((part) => existsSync(join(prefix, part)));
  return isInstall && !isPersonal ? prefix : undefined;
}
