// `npm test`: sets the machine up, then lints, checks types and tests. Arguments go to vitest.
import { installAndBuild, installDebianPackages, run, runOrStop } from "./set-up.mjs";

const installing = installDebianPackages({
  "/usr/bin/pytest-3": "python3-pytest",
  "/usr/include/gmock/gmock.h": "libgmock-dev",
  "/usr/include/gtest/gtest.h": "libgtest-dev",
  "/usr/share/java/assertj-core.jar": "libassertj-core-java",
  "/usr/share/java/junit-jupiter.jar": "junit5",
  "/usr/share/java/junit4.jar": "junit4",
  bwrap: "bubblewrap",
  checkstyle: "checkstyle",
  chromium: "chromium",
  "clang-format": "clang-format",
  "/usr/bin/flake8": "flake8",
  "g++": "g++",
  gcc: "gcc",
  git: "git",
  go: "golang-go",
  javac: "default-jdk-headless",
  make: "make",
  perl: "perl",
  ps: "procps",
  "/usr/bin/pycodestyle": "pycodestyle",
  python3: "python3",
  "/usr/lib/python3/dist-packages/numpy": "python3-numpy",
  "redis-server": "redis-server",
  ruby: "ruby",
  sqlite3: "sqlite3",
  rustc: "rustc",
  unzip: "unzip",
  valgrind: "valgrind",
  zip: "zip",
});

await installAndBuild();
await runOrStop("biome", ["check", "--error-on-warnings", "."]);
await runOrStop("tsc", ["--noEmit"]);
const installLine = await installing;
process.exitCode = run("vitest", ["run", ...process.argv.slice(2)]);

if (installLine) console.error(`\nSome tools are missing. To run every test:\n  ${installLine}`);
