import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { apiRoot, type RefusalBody } from "../model/course-api.ts";
import { codeOf, GraderError, messageOf, UsageError } from "../support/errors.ts";
import { jsonOf } from "../support/json.ts";
import type { Login } from "./saved-login.ts";

const connectWithinMs = 5000;
// Silence, and not the whole time: a large upload on a slow line may take minutes.
const silenceMs = 20_000;

/** One call of the server's API. A refusal is a UsageError; a server that fails, a GraderError. */
export async function request<T>(
  login: Login,
  method: "GET" | "POST",
  path: string[],
  body?: unknown,
): Promise<T> {
  const url = `${login.server}${apiRoot}/${path.map(encodeURIComponent).join("/")}`;
  if (!/^[!-~]+$/.test(login.token))
    throw new UsageError("this token is not valid", { hint: "Paste it again, and nothing else." });
  const unreachable = (error: unknown): never => {
    const cause = messageOf(error) || codeOf(error);
    const hint = "Check the address and your connection, and try again.";
    throw new GraderError(`cannot reach the server at ${login.server}: ${cause}`, { hint });
  };
  const { status, content } = await exchange(url, method, login.token, body).catch(unreachable);
  const answer = jsonOf(content);
  if (status >= 200 && status < 300 && answer !== undefined) return answer as T;
  const refusal = (answer as Partial<RefusalBody> | undefined)?.error;
  const { origin } = new URL(login.server);
  const {
    message = `${login.server} answered with status ${status}, and not as a casegrade server does`,
    hint = refusal || origin === login.server
      ? undefined
      : `Try the address without a page: ${origin}`,
  } = refusal ?? {};
  throw status >= 500 ? new GraderError(message, { hint }) : new UsageError(message, { hint });
}

// fetch would take longer to load than the request takes.
async function exchange(
  url: string,
  method: string,
  token: string,
  body: unknown,
): Promise<{ status: number; content: string }> {
  const transport = url.startsWith("https:")
    ? await import("node:https")
    : await import("node:http");
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const outgoing = transport.request(url, {
    method,
    headers,
    agent: false,
    timeout: connectWithinMs,
  });
  outgoing.setTimeout(silenceMs, () => outgoing.destroy(new Error("it does not answer")));
  // A server that refuses a large body hangs up while it is still being sent.
  outgoing.on("error", () => {});
  outgoing.end(body === undefined ? undefined : JSON.stringify(body));
  const [incoming] = (await once(outgoing, "response")) as [IncomingMessage];
  return { status: incoming.statusCode ?? 0, content: await text(incoming) };
}
