import { chmodSync, mkdtempSync, realpathSync } from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { isOpenToAnyone, mustDropRoot } from "../account.ts";

/** Owns the temporary folder, and clears up however the grader ends: even `kill -9` closes a pipe. */
export interface Cleaner {
  folder: string;
  /** The process groups to kill, should the grader end now. */
  watch(group: number): void;
  forget(group: number): void;
  finish(): Promise<void>;
}

const script = `
exec 3>&2 2>/dev/null
while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
for round in 1 2 3 4 5; do
  strays=$(grep -lF "=$1/" /proc/[0-9]*/environ | cut -d/ -f3)
  [ -n "$strays" ] || break
  kill -s KILL $strays
done
rm -rf "$1" || { chmod -R u+rwx "$1"; rm -rf "$1"; }
`;

export function startCleaner(): Cleaner {
  const tmp = realpathSync(tmpdir());
  const isOutOfReach = mustDropRoot() && !isOpenToAnyone(tmp);
  const folder = mkdtempSync(join(isOutOfReach ? realpathSync("/tmp") : tmp, "casegrade-"));
  if (mustDropRoot()) chmodSync(folder, 0o711);
  const cleaner = execa("/bin/sh", ["-c", script, "casegrade-cleaner", folder], {
    // It holds our standard error, so whoever reads that to its end finds everything cleared.
    stdio: ["pipe", "ignore", "inherit"],
    env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
    extendEnv: false,
    cwd: "/",
    detached: true,
    reject: false,
  });
  cleaner.unref();
  (cleaner.stdin as Socket).unref();

  const groups = new Set<number>();
  const tell = (): boolean => cleaner.stdin.write(`${[...groups].join(" ")}\n`);
  return {
    folder,
    watch(group) {
      groups.add(group);
      tell();
    },
    forget(group) {
      groups.delete(group);
      tell();
    },
    async finish() {
      cleaner.ref();
      cleaner.stdin.end();
      await cleaner;
    },
  };
}
