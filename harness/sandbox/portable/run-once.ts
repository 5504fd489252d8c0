import { lchownSync, mkdirSync, mkdtempSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import { writeTree } from "../../host/write-tree.ts";
import type { Ending, Execution, RunRequest } from "../../model/execution.ts";
import type { FileTree } from "../../model/files.ts";
import { mustDropRoot, nobody } from "../account.ts";
import { withWaits } from "../conversations.ts";
import { closedError, environmentOf } from "../rules.ts";
import type { Toolchain } from "../toolchain/toolchain.ts";
import { captureOutput } from "./capture-output.ts";
import type { Cleaner } from "./cleaner.ts";
import { collectFiles } from "./collect-files.ts";
import type { PortableConversation } from "./conversation/portable-conversation.ts";
import { fileSizeLimit, launch, reasonNotStarted } from "./launch.ts";
import { Meter } from "./meter.ts";
import { ProcessFamily } from "./process-family.ts";

export interface Host {
  toolchain: Toolchain;
  cleaner: Cleaner;
  closing: AbortSignal;
}

export async function runOnce(
  request: RunRequest,
  files: FileTree,
  host: Host,
): Promise<Execution> {
  const folder = mkdtempSync(join(host.cleaner.folder, "run-"));
  let talk: PortableConversation | undefined;
  try {
    await prepare(folder, files, request);
    if (request.conversation) {
      const { PortableConversation } = await import("./conversation/portable-conversation.ts");
      talk = await PortableConversation.open(request.conversation, folder, request.limits.output);
    }
    const largestFile = fileSizeLimit(request.limits, files);
    const execution = await execute(folder, request, largestFile, host, talk);
    const { isFull, ...collected } = collectFiles(folder, files, request);
    const reached = execution.reached.concat(isFull ? ["disk"] : []);
    const whole = { ...execution, ...collected, reached };
    if (!request.conversation || !talk) return whole;
    return withWaits(whole, request.conversation, talk.connection.printed.waits);
  } finally {
    talk?.connection.close();
    await remove(folder);
  }
}

export async function prepare(
  folder: string,
  files: FileTree,
  { stdin, conversation, tools }: RunRequest,
): Promise<void> {
  const dropsRoot = mustDropRoot();
  const handOver = (path: string): void => {
    if (dropsRoot) lchownSync(path, nobody, nobody);
  };
  mkdirSync(join(folder, "tmp"));
  writeTree(join(folder, "work"), files, handOver);
  if (tools?.size) writeTree(join(folder, "tools"), tools, handOver);
  if (!conversation) await writeFile(join(folder, "stdin"), stdin ?? "");
  await execa("mkfifo", ["stdout", "stderr", ...(conversation ? ["stdin"] : [])], {
    cwd: folder,
    env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
    stdio: "ignore",
  });
  for (const name of ["tmp", "stdin", "stdout", "stderr", "."]) handOver(join(folder, name));
}

async function execute(
  folder: string,
  request: RunRequest,
  largestFile: number,
  { toolchain, cleaner, closing }: Host,
  talk: PortableConversation | undefined,
): Promise<Omit<Execution, "files">> {
  const { command, limits } = request;
  const [tmp, toolFolder] = [join(folder, "tmp"), join(folder, "tools")];
  const environment = environmentOf(request, { path: toolchain.path.join(":"), tmp, toolFolder });
  const output = talk?.connection.printed ?? captureOutput(folder, limits.output);
  const meter = new Meter(limits, talk);
  const input = talk?.connection.path;
  const program = launch({ folder, command, environment, limits, largestFile, input });
  let ending: Ending | undefined;

  if (program.pid !== undefined) {
    const family = new ProcessFamily(program.pid, folder);
    cleaner.watch(program.pid);
    talk?.start(program.pid);
    try {
      const isOver = (): boolean => closing.aborted || output.isFlooded() || !!talk?.isOver;
      ending = await meter.watch(family, program.ending, isOver);
      if (talk?.isOver) ending ??= { kind: "waiting" };
    } finally {
      await family.kill();
      cleaner.forget(program.pid);
      await talk?.stop();
    }
  }
  const streams = output.finish();
  const ownEnding = await program.ending;
  if (closing.aborted) throw closedError();

  const reason = reasonNotStarted(folder, ownEnding);
  if (reason) {
    const nothing = { stdout: Buffer.alloc(0), stderr: Buffer.alloc(0) };
    return { ending: { kind: "not-started", reason }, ...nothing, ...meter.usage() };
  }
  if (output.isFlooded()) ending = { kind: "limit", limit: "output" };
  return { ending: ending ?? ownEnding, ...streams, ...meter.usage() };
}

export async function remove(folder: string): Promise<void> {
  try {
    await rm(folder, { recursive: true, force: true });
  } catch {
    // Folders with mode 000, or nested past the longest path. What stays is the cleaner's.
    const script = 'chmod -R u+rwx "$1"; rm -rf "$1"';
    await execa("/bin/sh", ["-c", script, "sh", folder], { reject: false, stdio: "ignore" });
  }
}
