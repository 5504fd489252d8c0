import { createInterface } from "node:readline";
import { Writable } from "node:stream";
import { request } from "../../client/request.ts";
import { saveLogin, serverUrl } from "../../client/saved-login.ts";
import type { Profile } from "../../model/course-api.ts";
import { UsageError } from "../../support/errors.ts";
import { notify, print, warn } from "../terminal.ts";

export async function login(url: string): Promise<void> {
  const server = serverUrl(url);
  if (/^http:\/\/(?!(localhost|127\.[\d.]+|\[::1\])([:/]|$))/.test(server)) {
    warn("This address does not start with https, so others on the network can read your token.");
  }
  const token = (process.env.CASEGRADE_TOKEN || (await askForToken())).trim();
  if (!token)
    throw new UsageError("no token was given", {
      hint: "Type it when asked, pipe it in, or set CASEGRADE_TOKEN.",
    });
  const { name, id, course } = await request<Profile>({ server, token }, "GET", ["me"]);
  notify(`Saved in ${saveLogin({ server, token })}`);
  print(`Logged in to ${course} as ${name} (${id}).`);
}

// A token in an argument would show in the shell's history and in everyone's process list.
async function askForToken(): Promise<string> {
  const terminal = process.stdin.isTTY === true;
  const unseen = new Writable({ write: (_chunk, _encoding, done) => done() });
  const lines = createInterface({ input: process.stdin, output: unseen, terminal });
  if (terminal) process.stderr.write("Your token (it will not show): ");
  try {
    for await (const line of lines) return line;
    return "";
  } finally {
    lines.close();
    if (terminal) notify("");
  }
}
