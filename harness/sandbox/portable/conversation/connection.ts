import { closeSync, constants, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { codeOf } from "../../../support/errors.ts";
import { Printed } from "./printed.ts";

/** The grader's end of a program's streams. */
export interface Connection {
  /** The file that the program opens as its input. */
  readonly path: string;
  readonly printed: Printed;
  /** What the input itself tells. Where it cannot tell, both are false. */
  inspect(): Promise<{ isPending: boolean; isBeingRead: boolean }>;
  /** For a program that wants input. Gives how many of the bytes were sent. */
  send(bytes: Buffer): Promise<number>;
  /** Ends the read in which the program with this process group is blocked. */
  sendEnd(group: number): Promise<void>;
  close(): void;
}

/** Uses the named pipes in a run's folder. */
export function openPipes(folder: string, outputLimit: number): Connection {
  // In both directions, so that opening does not wait for the program.
  const open = (name: string): number =>
    openSync(join(folder, name), constants.O_RDWR | constants.O_NONBLOCK);
  const outputs = [open("stdout"), open("stderr")];
  let input: number | undefined = open("stdin");
  const closeInput = (): void => {
    if (input !== undefined) closeSync(input);
    input = undefined;
  };
  return {
    path: join(folder, "stdin"),
    printed: new Printed(outputs, outputLimit),
    inspect: async () => ({ isPending: false, isBeingRead: false }),
    send: async (bytes) => (input === undefined ? 0 : writeReady(input, bytes)),
    sendEnd: async () => closeInput(),
    close() {
      closeInput();
      outputs.forEach(closeSync);
    },
  };
}

function writeReady(fd: number, bytes: Buffer): number {
  try {
    return writeSync(fd, bytes);
  } catch (error) {
    if (codeOf(error) === "EAGAIN") return 0;
    throw error;
  }
}
