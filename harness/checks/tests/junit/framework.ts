import { contentsOf, filterTree, overlay } from "../../../model/files.ts";
import type { Framework } from "../framework.ts";
import { isIn, jarsIn, librariesUsedBy, machineJar } from "./libraries.ts";
import { codeOf } from "./source-text.ts";

const testMark =
  /@(?:[\w.]+\.)?(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory|Property)\b|\bextends\s+(?:junit\.framework\.)?TestCase\b/;

export const junit: Framework = {
  usesCommands: false,
  tools: ["javac", "java"],
  debianPackages: ["junit4", "junit5", "libassertj-core-java"],
  findInstalled: ["ls", ...["junit4", "junit-jupiter", "assertj-core"].map(machineJar)],
  findsWhatIsAbsent: true,
  packagesFor({ files, libraries }) {
    const all = overlay(files, libraries);
    const paths = jarsIn(all);
    const jars = contentsOf(filterTree(all, (path) => paths.includes(path)));
    return librariesUsedBy(files).flatMap((each) =>
      each.debian && !isIn(jars, each) ? each.debian.package : [],
    );
  },
  holdsTests(path, text) {
    if (!path.endsWith(".java")) return false;
    const code = codeOf(text);
    // A class may inherit all of its tests.
    return testMark.test(code) || /\bclass\s+\w*Test\w*\s+(extends|implements)\b/.test(code);
  },
  disabledMark: /^\s*(@Test\s+)?@(Disabled|Ignore)\b/m,
  builder: async () => (await import("./build.ts")).buildJUnitSuite,
};
