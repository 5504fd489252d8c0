// `npm run bench`: sets the machine up, then measures. Arguments name the benchmarks to run.
import { installAndBuild, installDebianPackages, run } from "./set-up.mjs";

await installAndBuild();
const installLine = await installDebianPackages({
  "/usr/lib/llvm-14/build/utils/lit/lit.py": "llvm-14-tools",
  "/usr/bin/pytest-3": "python3-pytest",
  "/usr/lib/python3/dist-packages/numpy": "python3-numpy",
  "/usr/share/java/junit-jupiter.jar": "junit5",
  bwrap: "bubblewrap",
  cram3: "python3-cram",
  gcc: "gcc",
  "g++": "g++",
  go: "golang-go",
  javac: "default-jdk-headless",
  rustc: "rustc",
  "redis-server": "redis-server",
  ruby: "ruby",
  strace: "strace",
  valgrind: "valgrind",
});
if (installLine) console.error(`Some benchmarks will fail without:\n  ${installLine}`);
process.exitCode = run("jiti", ["harness/bench/main.ts", ...process.argv.slice(2)]);
