import { isUtf8 } from "node:buffer";
import type {
  Conversation,
  Ending,
  Execution,
  Reply,
  RunRequest,
  WarmStart,
} from "../../model/execution.ts";
import { type Entry, type FileTree, fileEntry, modeOf, underFolder } from "../../model/files.ts";
import type { Limits } from "../../model/limits.ts";
import { withWaits } from "../conversations.ts";
import { environmentOf, hardWallMs, keptOfFlood, signalled, stackBytes } from "../rules.ts";
import { forkServerPath } from "./bubblewrap.ts";
import type { RequestWriter } from "./wire.ts";

// The numbers in this file follow the lists in ../supervisor/supervisor.h.
export const requestTypes = {
  store: 0,
  drop: 1,
  run: 2,
  resume: 3,
  answer: 4,
  step: 5,
  warmStart: 6,
};
const inputKinds = { allAtOnce: 0, terminal: 1, pipes: 2 };
const replyKinds = { none: 0, eof: 1, bytes: 2 };
const entryKinds = { file: 0, program: 1, link: 2, folder: 3 };
export const replyTypes = {
  ready: 0,
  alive: 1,
  slow: 2,
  stdout: 3,
  stderr: 4,
  path: 5,
  result: 6,
  removed: 7,
  mode: 8,
  wait: 9,
  question: 10,
  step: 11,
};
const firstEntryReply = 12;

export interface StoredTree {
  id: number;
  files: FileTree;
  /** Its size, if an overlay is cheaper than a copy for each run. Otherwise 0. */
  overlayBytes: number;
}

export function writeStore(writer: RequestWriter, { id, files }: StoredTree): void {
  writer.numbers(requestTypes.store, id);
  writeTree(writer, files);
}

export function writeDrop(writer: RequestWriter, { id }: StoredTree): void {
  writer.numbers(requestTypes.drop, id);
}

export function writeResume(writer: RequestWriter): void {
  writer.numbers(requestTypes.resume);
}

export function writeAnswer(writer: RequestWriter, reply: Reply | undefined): void {
  writer.numbers(requestTypes.answer);
  writeReply(writer, reply);
}

/** The runs that follow may be copies of this interpreter. It takes the rest from the first of them. */
export function writeWarmStart(
  writer: RequestWriter,
  warm: WarmStart,
  { limits, env }: RunRequest,
  path: string,
): void {
  writer.numbers(requestTypes.warmStart);
  writeLimits(writer, limits);
  const withPreload = { ...env, ...warm.env, LD_PRELOAD: forkServerPath };
  writeCommand(writer, { command: warm.command, limits, env: withPreload }, path);
  writeTree(writer, warm.files);
}

export function writeRun(
  writer: RequestWriter,
  tree: StoredTree,
  request: RunRequest,
  path: string,
): void {
  const { limits, tools, stdin, conversation, steps, files, collect = [] } = request;
  // Finding the changes reads every file anyway, and only on a copy can a given folder be renamed.
  // A run on an overlay may have to start again on a copy, which a conversation and steps cannot.
  const overlayBytes = collect === "changes" || conversation || steps ? 0 : tree.overlayBytes;
  writer.numbers(requestTypes.run, tree.id, overlayBytes);
  writeLimits(writer, limits);
  writer.numbers(Number(collect === "changes"));
  writer.texts(collect === "changes" ? [] : collect);
  writeCommand(writer, request, path);
  writer.numbers(request.warm ? 1 : 0, inputKinds[conversation?.over ?? "allAtOnce"]);
  if (conversation) writeConversation(writer, conversation);
  else writer.bytes(stdin ?? nothing);
  const own = tools?.size ? new Map([...(files ?? []), ...underFolder("/tools", tools)]) : files;
  writer.numbers(own?.size ? 1 : 0);
  if (own?.size) writeTree(writer, own);
}

export function writeLimits(writer: RequestWriter, limits: Limits): void {
  const { time, wall, memory, output, processes, disk } = limits;
  writer.numbers(time, wall, hardWallMs(limits), memory, output, Math.min(output, keptOfFlood));
  writer.numbers(processes, disk, stackBytes(limits));
}

export function writeCommand(writer: RequestWriter, request: RunRequest, path: string): void {
  const environment = environmentOf(request, { path, tmp: "/tmp", toolFolder: "/case/tools" });
  writer.texts(request.command);
  writer.texts(Object.entries(environment).map(([name, value]) => `${name}=${value}`));
}

function writeConversation(writer: RequestWriter, { replies, onWait }: Conversation): void {
  writer.numbers(onWait ? 1 : 0, replies.length);
  for (const reply of replies) writeReply(writer, reply);
}

function writeReply(writer: RequestWriter, reply: Reply | undefined): void {
  const isBytes = Buffer.isBuffer(reply);
  writer.numbers(replyKinds[isBytes ? "bytes" : (reply ?? "none")]);
  writer.bytes(isBytes ? reply : nothing);
}

function writeTree(writer: RequestWriter, files: FileTree): void {
  writer.numbers(files.size);
  for (const [path, entry] of files) {
    writer.numbers(entryKinds[entry.kind], modeOf(entry));
    writer.text(path);
    if (entry.kind === "file") writer.bytes(entry.bytes);
    if (entry.kind === "link") writer.text(entry.target);
  }
}

const nothing = Buffer.alloc(0);

/** Gathers the replies that make up one execution. */
export class ExecutionReader {
  readonly waits: number[] = [];
  #stdout: Buffer = nothing;
  #stderr: Buffer = nothing;
  /** Absent for a name that is not UTF-8, which could not be given to a later run as it was. */
  #path: string | undefined;
  readonly #removed: string[] = [];
  readonly #modes = new Map<string, number>();
  readonly #files = new Map<string, Entry>();

  add(type: number, bytes: Buffer): void {
    if (type === replyTypes.stdout) this.#stdout = bytes;
    else if (type === replyTypes.stderr) this.#stderr = bytes;
    else if (type === replyTypes.wait) this.waits.push(bytes.readDoubleLE());
    else if (type === replyTypes.path) this.#path = isUtf8(bytes) ? bytes.toString() : undefined;
    else if (type === replyTypes.removed) this.#removed.push(bytes.toString());
    else if (this.#path !== undefined) this.#addAt(this.#path, type, bytes);
  }

  #addAt(path: string, type: number, bytes: Buffer): void {
    const kind = type - firstEntryReply;
    if (type === replyTypes.mode) this.#modes.set(path, bytes.readUInt32LE());
    else if (kind !== entryKinds.link || isUtf8(bytes)) this.#files.set(path, entryOf(kind, bytes));
  }

  finish(result: Buffer, conversation?: Conversation): Execution {
    const fact = (index: number): number => result.readDoubleLE(8 * index);
    const reached: Execution["reached"][number][] = [];
    if (fact(2)) reached.push("processes");
    if (fact(3)) reached.push("disk");
    const execution = {
      ending: endingOf(fact(0), fact(1)),
      stdout: this.#stdout,
      stderr: this.#stderr,
      files: this.#files,
      removed: this.#removed,
      modes: this.#modes,
      reached,
      cpuMs: fact(4),
      wallMs: fact(5),
      peakMemoryBytes: fact(6),
    };
    return conversation ? withWaits(execution, conversation, this.waits) : execution;
  }
}

function entryOf(kind: number, bytes: Buffer): Entry {
  if (kind === entryKinds.folder) return { kind: "folder" };
  if (kind === entryKinds.link) return { kind: "link", target: bytes.toString() };
  return fileEntry(bytes, kind === entryKinds.program);
}

const otherEndings: Ending[] = [
  { kind: "not-started", reason: "not-found" },
  { kind: "not-started", reason: "not-executable" },
  { kind: "limit", limit: "time" },
  { kind: "limit", limit: "wall" },
  { kind: "limit", limit: "memory" },
  { kind: "limit", limit: "output" },
  { kind: "waiting" },
];

function endingOf(ending: number, code: number): Ending {
  return ending === 0 ? { kind: "exited", code } : (otherEndings[ending - 2] ?? signalled(code));
}
