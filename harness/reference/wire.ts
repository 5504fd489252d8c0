import type { Input } from "../model/assignment.ts";
import type { CallResult, CallStep, Value } from "../model/call.ts";
import { type FileTree, fileEntry, plainFiles } from "../model/files.ts";
import type { Answer } from "../model/reference.ts";
import { packDialogue, unpackDialogue, type WireTurn } from "./wire-dialogue.ts";

/** Bytes as latin1 text, one character each. A small Buffer would drag its whole pool along. */
export type WireBytes = string;

export type WireFiles = [path: string, bytes: WireBytes][];

export interface WireInput {
  args: string[];
  stdin: WireBytes;
  files: WireFiles;
  call?: CallStep[];
  dialogue?: WireTurn[];
}

export interface WireAnswer extends Pick<Answer, "waits" | "isWaiting" | "isUntimed"> {
  stdout?: WireBytes;
  stderr?: WireBytes;
  exit: number;
  files?: WireFiles;
  result?: CallResult;
  arguments?: Value[];
}

export function packInput({ args, stdin, files, call, dialogue }: Input): WireInput {
  const turns = dialogue && packDialogue(dialogue);
  return { args, stdin: packBytes(stdin), files: packFiles(files), call, dialogue: turns };
}

export function unpackInput({ args, stdin, files, call, dialogue }: WireInput): Input {
  return {
    args,
    stdin: unpackBytes(stdin),
    files: unpackFiles(files),
    ...(call && { call }),
    ...(dialogue && { dialogue: unpackDialogue(dialogue) }),
  };
}

export function packAnswer({ stdout, stderr, files, ...plain }: Answer): WireAnswer {
  return {
    ...plain,
    stdout: stdout && packBytes(stdout),
    stderr: stderr && packBytes(stderr),
    files: files && packFiles(files),
  };
}

export function unpackAnswer({ stdout, stderr, files, ...plain }: WireAnswer): Answer {
  const answer: Answer = plain;
  if (stdout !== undefined) answer.stdout = unpackBytes(stdout);
  if (stderr !== undefined) answer.stderr = unpackBytes(stderr);
  if (files) answer.files = unpackFiles(files);
  return answer;
}

export function packBytes(bytes: Buffer): WireBytes {
  return bytes.toString("latin1");
}

export function unpackBytes(bytes: WireBytes): Buffer {
  return Buffer.from(bytes, "latin1");
}

function packFiles(files: FileTree): WireFiles {
  return plainFiles(files).map(([path, { bytes }]) => [path, packBytes(bytes)]);
}

function unpackFiles(files: WireFiles): FileTree {
  return new Map(files.map(([path, bytes]) => [path, fileEntry(unpackBytes(bytes))]));
}
