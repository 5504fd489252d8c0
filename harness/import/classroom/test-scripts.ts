// Classroom runs its commands in the student's repository, where they can change the tests too.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { staysInside } from "../../model/files.ts";
import { asTreePath, simpleCommandsIn } from "../../model/shell-script.ts";
import { firstFew, listOf } from "../../support/text.ts";
import type { Notices, Suite } from "../suite.ts";

const ofTests = /test|spec\b|check|grad(e|ing)|^(GNU)?makefile$/i;

/** Only a notice, as the task may be to write such a file. */
export function noteTestScripts({ groups }: Suite, file: string, notices: Notices): void {
  const root = /^(.*)\/\.github\/\w+\/[^/]+$/.exec(resolve(file))?.[1];
  if (root === undefined) return;
  const words = groups
    .flatMap(({ cases }) => cases)
    .flatMap(({ settings }) => simpleCommandsIn(`${settings?.run ?? ""}`))
    .flatMap(({ program, args }) =>
      program === "make" ? ["GNUmakefile", "makefile", "Makefile"] : [program, ...args],
    );
  const scripts = [...new Set(words.map(asTreePath))].filter(
    (path) => ofTests.test(path) && staysInside(path) && existsSync(join(root, path)),
  );
  if (scripts.length === 0) return;
  const some = listOf(firstFew(scripts, 6, (rest) => `${rest} more`));
  const notice = `the commands use the student's own copy of ${some}, which they can change`;
  notices.add(
    file,
    `${notice}. Copy what is yours to the new folder, and list it under \`provide\`.`,
  );
}
