import type { Debugger } from "node:inspector";
import { fileURLToPath } from "node:url";
import { packageFile } from "../../../host/package-files.ts";

const lookEveryMs = 500;
// Attaching takes a fraction of this. A thread inside a regular expression never pauses.
const mostCpuMs = 1500;
const idleCpuMs = 5;

/**
 * The "file:line" that the worker thread is running, found by pausing it with the debugger, which
 * opens no port. A thread that waits on a promise or a system call has none.
 */
export function whereStuck(): Promise<string | undefined> {
  return new Promise((resolve) => {
    // Processor time decides, and not the clock: on a busy machine the debugger is only slow.
    const start = process.cpuUsage();
    let usedMs = 0;
    setInterval(() => {
      const { user, system } = process.cpuUsage(start);
      const nowMs = (user + system) / 1000;
      if (nowMs - usedMs < idleCpuMs || nowMs > mostCpuMs) resolve(undefined);
      usedMs = nowMs;
    }, lookEveryMs);
    pauseWorker(resolve).catch(() => resolve(undefined));
  });
}

async function pauseWorker(onPaused: (where: string | undefined) => void): Promise<void> {
  // Node can be built without it.
  const { Session } = await import("node:inspector");
  const session = new Session();
  const files = new Map<string, string>();
  session.connect();
  session.once("NodeWorker.attachedToWorker", ({ params: { sessionId } }) => {
    for (const [id, method] of ["Debugger.enable", "Debugger.pause"].entries()) {
      const message = JSON.stringify({ id, method });
      session.post("NodeWorker.sendMessageToWorker", { sessionId, message });
    }
  });
  session.on("NodeWorker.receivedMessageFromWorker", ({ params: { message } }) => {
    const { method, params } = JSON.parse(message);
    if (method === "Debugger.scriptParsed" && params.url.startsWith("file:")) {
      files.set(params.scriptId, fileURLToPath(params.url));
    }
    if (method === "Debugger.paused") onPaused(ownLineIn(params.callFrames, files));
  });
  session.post("NodeWorker.enable", { waitForDebuggerOnStart: false });
}

function ownLineIn(frames: Debugger.CallFrame[], files: Map<string, string>): string | undefined {
  for (const { location } of frames) {
    const file = files.get(location.scriptId);
    if (file && !file.startsWith(packageFile("dist/")) && !file.includes("/node_modules/")) {
      return `${file}:${location.lineNumber + 1}`;
    }
  }
  return undefined;
}
