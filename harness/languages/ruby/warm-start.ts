// Which Ruby commands a warm interpreter can stand in for.
import { posix } from "node:path";
import { bytesAt, type FileTree, graderFolder, treeOf } from "../../model/files.ts";
import type { WarmPlan } from "../../model/language.ts";
import { withAsset } from "../builds.ts";
import { runnerFiles, runnerPath } from "../calls/runner-files.ts";
import { calls } from "./calls.ts";

const script = "warm-start.rb";
const usualSetting = /^(?!RUBY|GEM|BUNDLE)|^RUBY_THREAD_VM_STACK_SIZE$/;
// Ruby obeys the options on a #! line, which it reads before a copy is made.
const unusualFirstLine = /^#!(?!\S*( +ruby|\/ruby)\n)/;
// Should a Ruby ever parse this and not the student's file, the result is still right.
const standIn = `exec(RbConfig.ruby, "-E#{Encoding.default_external}", $0, *ARGV)\n`;

export function warmStart(
  command: readonly string[],
  files: FileTree,
  env: Readonly<Record<string, string>>,
): WarmPlan | undefined {
  const at = command.findIndex(
    (word, index) => index > 0 && !/^(-EUTF-8|--disable-gems)$/.test(word),
  );
  const [word = "-", start] = [command[at], command.slice(0, at + 1)];
  const isUsual = Object.keys(env).every((name) => usualSetting.test(name));
  if (command[0] !== "ruby" || word.startsWith("-") || !isUsual) return undefined;
  if (word === runnerPath(calls))
    return { command: start, env: {}, files: withAsset(runnerFiles(calls), script) };
  const entry = posix.normalize(word);
  const source = bytesAt(files, entry)?.toString("latin1", 0, 200);
  if (source === undefined || unusualFirstLine.test(source)) return undefined;
  return {
    command: start,
    env: { RUBYOPT: `-r./${graderFolder}/${script}` },
    files: withAsset(treeOf({ [entry]: standIn }), script),
  };
}
