import { spawn } from "node:child_process";
import { chownSync, closeSync, constants, openSync, writeSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { GraderError } from "../../../support/errors.ts";
import { mustDropRoot, nobody } from "../../account.ts";
import { findProgram } from "../../toolchain/toolchain.ts";
import type { Connection } from "./connection.ts";
import { lineEnd, Printed } from "./printed.ts";

// Node has no ioctl, and an addon would need a compiler. Perl comes with macOS and with Debian.
// This gets the master as descriptor 3, prints the slave's path, and then answers each line.
// Linux refuses an empty read of a terminal while another read is blocked, which needs no privilege.
const script = String.raw`
use POSIX; $| = 1;
my ($isMac, $name) = ($^O eq "darwin", "\0" x 128);
open(my $master, "+<&=3") or die "$!\n";
if ($isMac) {
  ioctl($master, 0x20007454, 0) && ioctl($master, 0x20007452, 0) or die "$!\n";
  ioctl($master, 0x40807453, $name) or die "$!\n";
  $name = unpack("Z*", $name);
} else {
  ioctl($master, 0x40045431, $name) && ioctl($master, 0x80045430, $name) or die "$!\n";
  $name = "/dev/pts/" . unpack("I", $name);
}
sysopen(my $slave, $name, O_RDWR | O_NOCTTY | O_NONBLOCK) or die "$!\n";
ioctl($slave, $isMac ? 0x80087467 : 0x5414, my $size = pack("S4", 24, 80, 0, 0));
sub prepare {
  my $modes = POSIX::Termios->new;
  $modes->getattr(fileno $slave);
  my $flags = $modes->getlflag;
  $modes->setiflag(0);
  $modes->setoflag(0);
  $modes->setlflag($flags & ~(ECHO | ECHONL | ISIG) | $_[0] | (($flags | $_[0]) & ICANON && IEXTEN));
  $modes->setattr(fileno $slave, TCSANOW);
  return $flags & ICANON ? "lines" : "raw";
}
sub inspect {
  vec(my $set = "", fileno $slave, 1) = 1;
  return "pending" if select($set, undef, undef, 0) > 0;
  return $isMac || defined sysread($slave, my $nothing, 0) ? "empty" : "read";
}
prepare(0);
print "$name\n";
while (<STDIN>) { print /inspect/ ? inspect() : prepare(/end/ ? ICANON : 0), "\n" }
`;

const [endKey, escapeKey] = [0x04, 0x16];
/** With every byte escaped, this still fits in the system's longest line. */
const mostTyped = process.platform === "linux" ? 2000 : 250;

/** A pseudo-terminal, on which bytes are typed as ../../supervisor/terminal.c types them. */
export async function openTerminal(outputLimit: number): Promise<Connection> {
  const perl = findProgram("perl");
  if (!perl) {
    throw new GraderError("A terminal outside the sandbox needs Perl", { hint: "Install perl." });
  }
  const master = openSync(
    "/dev/ptmx",
    constants.O_RDWR | constants.O_NOCTTY | constants.O_NONBLOCK,
  );
  const helper = startHelper(perl, master);
  const close = (): void => {
    helper.stop();
    closeSync(master);
  };
  let path: string;
  try {
    path = await helper.nextLine();
    if (mustDropRoot()) chownSync(path, nobody, nobody);
  } catch (error) {
    close();
    throw error;
  }
  const printed = new Printed([master], outputLimit);
  return {
    path,
    printed,
    close,
    async inspect() {
      const state = await helper.ask("inspect");
      return { isPending: state === "pending", isBeingRead: state === "read" };
    },
    async send(bytes) {
      const piece = bytes.subarray(0, mostTyped);
      const end = piece.indexOf(lineEnd);
      const text = end < 0 ? piece : piece.subarray(0, end);
      if ((await helper.ask("type")) === "raw") {
        // Enter goes alone, which tells a line editor's echo from the program's answer.
        const keys = end === 0 ? piece.subarray(0, 1) : text;
        printed.expectEcho(keys);
        return writeSync(master, keys);
      }
      const keys = [...text].flatMap((key) => [escapeKey, key]);
      writeSync(master, Buffer.from([...keys, end < 0 ? endKey : lineEnd]));
      return end < 0 ? text.length : end + 1;
    },
    async sendEnd(group) {
      if ((await helper.ask("end")) === "raw") restartReads(group);
      writeSync(master, Buffer.of(endKey));
    },
  };
}

interface Helper {
  nextLine(): Promise<string>;
  ask(request: "inspect" | "type" | "end"): Promise<string>;
  stop(): void;
}

function startHelper(perl: string, master: number): Helper {
  const child = spawn(perl, ["-e", script], { stdio: ["pipe", "pipe", "pipe", master], env: {} });
  let complaint = "";
  const complain = (text: unknown): void => {
    complaint += text;
  };
  child.on("error", complain);
  child.stdin?.on("error", complain);
  child.stderr?.on("data", complain);
  const lines = createInterface(child.stdout as Readable)[Symbol.asyncIterator]();
  const nextLine = async (): Promise<string> => {
    const { done, value } = await lines.next();
    if (done) throw new GraderError(`Could not set up a terminal: ${complaint || "Perl ended"}`);
    return value;
  };
  return {
    nextLine,
    ask(request) {
      child.stdin?.write(`${request}\n`);
      return nextLine();
    },
    stop: () => child.kill(),
  };
}

/** A read that began in raw mode knows no end of file. */
function restartReads(group: number): void {
  try {
    process.kill(-group, "SIGSTOP");
    process.kill(-group, "SIGCONT");
  } catch {
    // It has ended already.
  }
}
