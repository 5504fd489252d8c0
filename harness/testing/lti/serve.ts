import { localBackend } from "../../backends/local/local-backend.ts";
import { startServer } from "../../server/start-server.ts";
import { apiClient, courseYaml, makeCourse } from "../course.ts";
import type { Kind } from "./dialect.ts";
import { startPlatform } from "./platform.ts";

interface Options {
  /** More files for `makeCourse`. */
  files?: Record<string, string>;
  /** course.yaml, given the lines with `url` and `lti`. */
  yaml?: (top: string) => string;
  /** Whether the platform is in course.yaml and knows the tool. Otherwise it has yet to register. */
  byHand?: boolean;
  host?: "localhost" | "127.0.0.1";
}

/**
 * The course of `makeCourse`, served in this process, and a platform whose course it is. They share
 * `clock`. The caller closes it, so several tests can share one.
 */
export async function serveWithLms(kind: Kind, options: Options = {}) {
  const { files, byHand = true, host, yaml = (top) => courseYaml("pretest: open", top) } = options;
  const clock: { now?: number } = {};
  const now = () => clock.now ?? Date.now();
  const lms = await startPlatform(kind, { now, host });
  const lti = { contexts: [lms.course.id], platforms: byHand ? [lms.settings] : [] };
  const top = (url: string) => `url: ${url}\nlti: ${JSON.stringify(lti)}`;
  // The port is known only once the server listens.
  const course = makeCourse({ ...files, "course.yaml": yaml(top("http://127.0.0.1")) });
  const logged: string[] = [];
  const start = (port: number) =>
    startServer(course.folder, {
      host: "127.0.0.1",
      port,
      backend: localBackend({ isolation: "best" }),
      log: (message) => logged.push(message),
      now,
    });
  let server = await start(0);
  const { url } = server;
  /** Writes course.yaml again, in another form or after a change to `lti`. */
  const rewrite = (form = yaml) => course.write("course.yaml", form(top(url)));
  rewrite();
  if (byHand) lms.install(url, { seesNames: true });
  return {
    ...course,
    url,
    lms,
    lti,
    clock,
    logged,
    rewrite,
    as: (id: string) => apiClient(url, course.tokens[id]),
    /** On the same port. */
    async restart(whileStopped?: () => unknown) {
      await server.close();
      await whileStopped?.();
      server = await start(Number(new URL(url).port));
    },
    close: () => Promise.all([server.close(), lms.close()]),
  };
}
