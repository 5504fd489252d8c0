import { Redis } from "ioredis";
import { freePort, startDaemon, startRedisOn } from "../bench/daemons.ts";
import { bin } from "./cli.ts";

/**
 * A redis-server on a free loopback port, until the test ends. It takes the test's context, so
 * that tests which mostly wait can run at once.
 */
export async function startRedis({ onTestFinished }, { password, settings = [] } = {}) {
  const port = await freePort();
  const flags = [...settings, ...(password ? ["--requirepass", password] : [])];
  let server = await startRedisOn(port, flags);
  const client = new Redis({ host: "127.0.0.1", port, password, retryStrategy: () => 100 });
  client.on("error", () => {});
  onTestFinished(() => {
    client.disconnect();
    return server.stop("SIGKILL");
  });
  const url = `redis://${password ? `:${encodeURIComponent(password)}@` : ""}127.0.0.1:${port}`;
  return {
    url,
    port,
    client,
    kill: () => server.stop("SIGKILL"),
    /** It comes back empty. */
    async restart() {
      server = await startRedisOn(port, flags);
    },
    /** Runs `casegrade worker` on this Redis. */
    async worker({ flags = [], env = {} } = {}) {
      const command = [process.execPath, bin, "worker", "--queue", url, "--jobs", "1", ...flags];
      const worker = await startDaemon(command, /ready/, env);
      onTestFinished(() => worker.stop("SIGKILL"));
      return worker;
    },
  };
}
