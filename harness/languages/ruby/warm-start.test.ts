import { spawnSync } from "node:child_process";
import { describe, expect } from "vitest";
import { canSandbox } from "../../sandbox/fixtures/back-ends.ts";
import { testWith } from "../../testing/tools.ts";
import { useWarmRuns } from "../../testing/warm-runs.ts";

const test = testWith("ruby");

// A later Ruby runs every program in the plain way.
const isLate = /^ruby (3\.[4-9]|[4-9])/.test(`${spawnSync("ruby", ["-v"]).stdout}`);

describe.runIf(canSandbox && !isLate)("a copy of a warm Ruby", () => {
  const { prepare, sameBothWays } = useWarmRuns(
    ["ruby", "-EUTF-8", "main.rb"],
    'p File.read("/proc/self/maps").include?("fork-server")',
  );

  test("sees what a plain run sees", async () => {
    const { stdout } = await sameBothWays(
      `#!/usr/bin/env ruby
p $0, __FILE__, __dir__, __LINE__, caller, local_variables, ENV.to_h, $LOAD_PATH, Dir.children(".")
p ARGV, ARGV.map { |word| [word.encoding, word.frozen?] }, Process.ppid, $$ == File.readlink("/proc/self").to_i
p $stdin.read, $stdout.sync, DATA.read, "é".encoding, Thread.list.size, defined?(Gem), File.open("main.rb").fileno
__END__
data é`,
      { args: ["a b", "", "é", "-x"], stdin: "typed" },
    );
    expect(stdout).toContain('["a b", "", "é", "-x"]');
  });

  test.each([
    ["an exception", "def f = 1 / 0\nputs 1\nf"],
    ["a misspelt name", "[].lenght"],
    [
      "endless recursion",
      "def f = f\nbegin; f; rescue SystemStackError => e; p e.backtrace.size; end",
    ],
    ["an exit code", "puts 1\nexit 3"],
    ["a syntax error", "puts (("],
    ["exit handlers", "at_exit { p $! }\nEND { p 2 }"],
    [
      "threads and a timeout",
      "require 'timeout'\nThread.new { p 1 }.join\nTimeout.timeout(0.01) { sleep } rescue p $!",
    ],
    ["a fork", "Process.wait(fork { exit 2 })\np $?.exitstatus"],
    ["a file that is left open", "File.open('out.txt', 'w').write('kept')"],
    [
      "magic comments",
      "# encoding: binary\n# frozen_string_literal: true\np ''.encoding, ''.frozen?",
    ],
    ["a byte order mark", "\uFEFFp 1"],
    ["an empty file", ""],
  ])("ends as a plain run does with %s", async (_, source) => {
    await sameBothWays(source);
  });

  test("has a random state of its own", async () => {
    const program = prepare("p rand");
    expect(await program.startsWarm()).toBe(true);
    expect((await program.warm()).stdout).not.toBe((await program.warm()).stdout);
  });

  test("is not used where the first line has options", async () => {
    const { stdout } = await sameBothWays(
      "#!/usr/bin/ruby -n\nprint $_.upcase",
      { stdin: "a\n" },
      false,
    );
    expect(stdout).toBe("A\n");
  });
});
