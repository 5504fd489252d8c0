import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { Backend } from "../backends/backend.ts";
import { type CourseFiles, readCourseFiles } from "../course/load-course.ts";
import { Comparisons } from "../similar/process/comparisons.ts";
import { lockCourse } from "../store/locks.ts";
import { openStore } from "../store/open-store.ts";
import { oneAtATime } from "../support/concurrency.ts";
import { codeOf, messageOf, UsageError } from "../support/errors.ts";
import { followDisk } from "./full-disk.ts";
import { Grading } from "./grading.ts";
import { createApp } from "./http/app.ts";
import { LiveCourse } from "./live/live-course.ts";
import { GradeReturn } from "./lti/grades/grade-return.ts";
import { Lti } from "./lti/lti.ts";
import { Rosters } from "./lti/people/rosters.ts";
import { gradeWhatIsPending } from "./pending-work.ts";
import { resumePretests } from "./pretesting.ts";
import type { Services } from "./services.ts";
import { Statuses } from "./status/statuses.ts";
import { endSessionsOffRoster } from "./web/session.ts";

export interface ServerOptions {
  host: string;
  port: number;
  backend: Backend;
  log(message: string): void;
  now?(): number;
}

export interface RunningServer {
  url: string;
  close(): Promise<void>;
}

const lookForChangesEveryMs = 2000;

export async function startServer(folder: string, options: ServerOptions): Promise<RunningServer> {
  // Before anything is written, so that a wrong folder gets no data/.
  const course = readCourseFiles(folder);
  // Before the data is touched, so that starting a server twice does the first no harm.
  const server = await listen(options);
  let unlock: (() => void) | undefined;
  try {
    unlock = lockCourse(folder);
    const { url, close } = await serveOn(server, folder, course, options);
    return { url, close: () => close().finally(unlock) };
  } catch (error) {
    server.close();
    unlock?.();
    throw error;
  }
}

async function serveOn(
  server: Server,
  folder: string,
  course: CourseFiles,
  options: ServerOptions,
): Promise<RunningServer> {
  const { backend, log, now = Date.now } = options;
  const store = openStore(folder, "server");
  let isRunning = false;
  const onChange = (): void => {
    if (!isRunning) return;
    endSessionsOffRoster(services);
    void queuePending();
  };
  const queuePending = oneAtATime(() => gradeWhatIsPending(services));
  const live = new LiveCourse(folder, course, store, backend, { log, onChange });
  const grading = new Grading(live, store, backend, log);
  const comparisons = new Comparisons();
  const statuses = new Statuses(live, store);
  const lti = new Lti({ live, store, now, log });
  const services: Services = {
    live,
    store,
    backend,
    grading,
    statuses,
    comparisons,
    lti,
    rosters: new Rosters({ live, store, lti, now, log }),
    gradeReturn: new GradeReturn({ live, store, statuses, lti, now, log }),
    now,
    log,
  };
  followDisk(services);
  const started = live.refreshAssignments(true);
  server.on("request", getRequestListener(createApp(services, started).fetch));
  await started;
  isRunning = true;
  resumePretests(services);
  onChange();
  services.rosters.start();
  services.gradeReturn.start();
  const timer = setInterval(
    () => void live.refresh().then(() => live.refreshAssignments()),
    lookForChangesEveryMs,
  );

  const { port } = server.address() as AddressInfo;
  return {
    url: `http://${options.host.includes(":") ? `[${options.host}]` : options.host}:${port}`,
    async close() {
      isRunning = false;
      clearInterval(timer);
      grading.stop();
      comparisons.stop();
      lti.close();
      server.close();
      server.closeAllConnections();
      await services.gradeReturn.stop();
      await live.close();
      store.close();
    },
  };
}

async function listen({ host, port }: ServerOptions): Promise<Server> {
  // A whole class connects in the last minute before a deadline.
  const server = createServer().listen({ host, port, backlog: 4096 });
  try {
    await once(server, "listening");
    return server;
  } catch (error) {
    const hint =
      codeOf(error) === "EADDRINUSE" ? "Choose another with --port." : "Check --host and --port.";
    throw new UsageError(`cannot listen on ${host}:${port}: ${messageOf(error)}`, { hint });
  }
}
