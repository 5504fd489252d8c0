import { readdirSync, readlinkSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { cacheRoot } from "../../host/cache.ts";
import { packageFile } from "../../host/package-files.ts";
import { isWithin, realPathOf, statOf } from "../../host/paths.ts";
import { precompiledFolder, precompiledInside } from "../../host/precompiled-files.ts";
import type { Toolchain } from "../toolchain/toolchain.ts";

export interface Visibility {
  readable: readonly string[];
  hidden: readonly string[];
}

const systemFolders = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32"];
/** Of /etc, only what toolchains cannot do without. */
const systemSettings =
  /^(alternatives|ld\.so\.cache|ld-musl.*|java.*|.*jdk.*|crypto-policies|R|mono|php|fpc.*|ghc|protocols|services)$/;

/** Bubblewrap's arguments for what a program sees of the machine's files, all of it read-only. */
export function viewArguments(toolchain: Toolchain, visibility: Visibility): string[] {
  const settings = readdirSync("/etc").filter((name) => systemSettings.test(name));
  const wanted = [
    ...[...systemFolders, ...settings.map((name) => `/etc/${name}`)].filter(statOf),
    ...toolchain.tools.flatMap((tool) => tool.installs),
    ...visibility.readable.map((path) => resolve(path)),
  ];
  const shown = new Set([...new Set(wanted)].map(realPathOf));
  const hidden = new Set([...visibility.hidden, cacheRoot(), packageFile(".")].map(realPathOf));
  const home = realPathOf(homedir());
  if (!shown.has(home)) hidden.add(home);

  const view = new View(hidden);
  // Outer paths first, so that the innermost rule decides.
  for (const path of [...new Set([...shown, ...hidden])].sort(outerFirst)) {
    if (hidden.has(path)) view.hide(path);
    else view.show(path);
  }
  const links = new Set([...wanted, ...toolchain.tools.flatMap((tool) => tool.links)]);
  for (const path of [...links].sort(outerFirst)) view.link(path);
  const precompiled = precompiledFolder();
  return [
    ...view.arguments(),
    ...(precompiled ? ["--ro-bind-try", precompiled, precompiledInside] : []),
  ];
}

// By depth: hiding a file rebuilds its folder, which would undo the rules for anything deeper.
function outerFirst(a: string, b: string): number {
  return a.split("/").length - b.split("/").length || a.length - b.length;
}

class View {
  readonly #mounts: string[] = [];
  #covers: string[] = [];
  /** The last rule that holds a path decides. */
  readonly #rules: { path: string; isShown: boolean }[] = [];

  constructor(private readonly hidden: ReadonlySet<string>) {}

  show(path: string): void {
    if (!this.#isShown(path)) this.#add(path, "--ro-bind-try", path);
  }

  /** Makes a path that leads through links on the machine lead to the same place inside. */
  link(path: string): void {
    const real = this.#isShown(path) ? path : realPathOf(path);
    if (real !== path) this.#add(path, "--symlink", real);
  }

  hide(path: string): void {
    if (!this.#isShown(path)) return;
    if (statOf(path)?.isDirectory()) {
      this.#cover(path);
      return;
    }
    // A file cannot be covered, nor can what is yet to be written, so its folder is rebuilt.
    let folder = dirname(path);
    while (!statOf(folder)?.isDirectory()) folder = dirname(folder);
    this.#cover(folder);
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const sibling = join(folder, entry.name);
      if (this.hidden.has(sibling)) continue;
      if (entry.isSymbolicLink()) this.#add(sibling, "--symlink", readlinkSync(sibling));
      else this.show(sibling);
    }
  }

  arguments(): string[] {
    return [...this.#mounts, ...this.#covers.flatMap((path) => ["--remount-ro", inside(path)])];
  }

  #add(path: string, option: string, source: string): void {
    // Left to itself, bubblewrap makes parents that only their owner can enter.
    this.#mounts.push("--dir", dirname(inside(path)), option, source, inside(path));
    this.#rules.push({ path, isShown: true });
  }

  #cover(path: string): void {
    this.#mounts.push("--tmpfs", inside(path));
    // An earlier cover inside this one is out of reach now, and cannot be remounted.
    this.#covers = [...this.#covers.filter((earlier) => !isWithin(earlier, path)), path];
    this.#rules.push({ path, isShown: false });
  }

  #isShown(path: string): boolean {
    return this.#rules.findLast((rule) => isWithin(path, rule.path))?.isShown ?? false;
  }
}

/** Each run has its own /tmp, in which the supervisor links to what is mounted here. */
function inside(path: string): string {
  return isWithin(path, "/tmp") ? `/.host-tmp${path.slice("/tmp".length)}` : path;
}
