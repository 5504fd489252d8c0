// Reads a line of /proc/TID/syscall. ../../supervisor/blocked-call.c gives the reasons.
import { closeSync, openSync, readSync, type Stats } from "node:fs";
import { systemText } from "../../../host/machine.ts";
import { statOf } from "../../../host/paths.ts";

export interface BlockedCall {
  wantsInput: boolean;
  /** At most this long until it ends by itself. */
  timerMs: number;
  isFutex?: boolean;
}

interface Call {
  thread: string;
  input: Stats;
  arg(index: number): bigint;
}

type Reader = (call: Call) => BlockedCall;

const reading =
  (index: number): Reader =>
  (call) => ({ wantsInput: isInput(call, int(call, index)), timerMs: Infinity });

/** Each call's number on x86-64, its number on ARM64 and RISC-V, and what it means. */
const calls: [x64: number, generic: number | undefined, Reader][] = [
  [0, 63, reading(0)], // read
  [19, 65, reading(0)], // readv
  [275, 76, reading(0)], // splice
  [40, 71, reading(1)], // sendfile
  [7, undefined, (call) => polling(pollsInput(call), milliseconds(call, 2))], // poll
  [271, 73, (call) => polling(pollsInput(call), durationAt(call, 2))], // ppoll
  [23, undefined, (call) => polling(selectsInput(call), durationAt(call, 4, 1e3))], // select
  [270, 72, (call) => polling(selectsInput(call), durationAt(call, 4))], // pselect6
  [232, undefined, (call) => looping(call, milliseconds(call, 3))], // epoll_wait
  [281, 22, (call) => looping(call, milliseconds(call, 3))], // epoll_pwait
  [441, 441, (call) => looping(call, durationAt(call, 3))], // epoll_pwait2
  [35, 101, (call) => sleeping(durationAt(call, 0))], // nanosleep
  [230, 115, (call) => sleeping(timerAt(call, 2, int(call, 1) === 1, int(call, 0) === 0))],
  [202, 98, (call) => ({ ...sleeping(futexTimer(call)), isFutex: true })],
];

const readers = new Map(
  calls.map(([x64, generic, read]) => [process.arch === "x64" ? x64 : generic, read]),
);

export const knowsCalls = ["x64", "arm64", "riscv64"].includes(process.arch);

/** `thread` is its folder in /proc. */
export function understandCall(thread: string, line: string, input: Stats): BlockedCall {
  const [number, ...args] = line.split(" ");
  const call = { thread, input, arg: (index: number): bigint => BigInt(args[index] ?? 0) };
  return readers.get(Number(number))?.(call) ?? sleeping(Infinity);
}

function sleeping(timerMs: number): BlockedCall {
  return { wantsInput: false, timerMs };
}

function polling(wantsInput: boolean, timerMs: number): BlockedCall {
  return { wantsInput, timerMs: wantsInput && timerMs >= 1000 ? Infinity : timerMs };
}

function looping(call: Call, timerMs: number): BlockedCall {
  const watched = systemText(`${call.thread}/fdinfo/${int(call, 0)}`);
  const wantsInput = [...watched.matchAll(/^tfd: +(\d+) events: +(\w+)/gm)].some(
    ([, fd, events = ""]) => Number.parseInt(events, 16) & 1 && isInput(call, Number(fd)),
  );
  return { wantsInput, timerMs };
}

function pollsInput(call: Call): boolean {
  const polled = memoryAt(call, 0, 8 * Math.min(int(call, 1), 4096));
  for (let at = 0; at + 8 <= polled.length; at += 8) {
    if (polled.readInt16LE(at + 4) & 1 && isInput(call, polled.readInt32LE(at))) return true;
  }
  return false;
}

function selectsInput(call: Call): boolean {
  const set = memoryAt(call, 1, Math.ceil(Math.min(int(call, 0), 4096) / 8));
  for (let fd = 0; fd < 8 * set.length; fd++) {
    if (set.readUInt8(fd >> 3) & (1 << (fd % 8)) && isInput(call, fd)) return true;
  }
  return false;
}

/** The device number of /dev/tty. */
const controllingTerminal = 5 << 8;

function isInput({ thread, input }: Call, fd: number): boolean {
  const file = statOf(`${thread}/fd/${fd}`);
  return file?.rdev === controllingTerminal || (file?.dev === input.dev && file.ino === input.ino);
}

function futexTimer(call: Call): number {
  const [waitUntil, usesRealTime] = [9, 256];
  const operation = int(call, 1);
  return timerAt(call, 3, (operation & 127) === waitUntil, (operation & usesRealTime) !== 0);
}

function timerAt(call: Call, index: number, isDeadline: boolean, isRealTime: boolean): number {
  const now = isRealTime ? Date.now() : Number(process.hrtime.bigint()) / 1e6;
  return Math.max(durationAt(call, index) - (isDeadline ? now : 0), 0);
}

function durationAt(call: Call, index: number, partsPerMs = 1e6): number {
  const time = memoryAt(call, index, 16);
  if (time.length < 16) return Infinity;
  return Number(time.readBigInt64LE(0)) * 1e3 + Number(time.readBigInt64LE(8)) / partsPerMs;
}

function milliseconds(call: Call, index: number): number {
  return int(call, index) < 0 ? Infinity : int(call, index);
}

function int(call: Call, index: number): number {
  return Number(BigInt.asIntN(32, call.arg(index)));
}

/** What an argument points to. Empty if it is null, or the thread has ended. */
function memoryAt(call: Call, index: number, length: number): Buffer {
  let fd: number | undefined;
  try {
    const bytes = Buffer.alloc(call.arg(index) ? length : 0);
    if (bytes.length === 0) return bytes;
    fd = openSync(`${call.thread}/mem`, "r");
    return bytes.subarray(0, readSync(fd, bytes, 0, length, call.arg(index)));
  } catch {
    return Buffer.alloc(0);
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}
