import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { userFolder } from "../host/paths.ts";
import { writeWhole } from "../host/write-whole.ts";
import { codeOf, UsageError } from "../support/errors.ts";

export interface Login {
  server: string;
  token: string;
}

/** The environment wins over what `login` saved. A saved token is sent only to its own server. */
export function currentLogin(): Login {
  const { CASEGRADE_SERVER: givenServer, CASEGRADE_TOKEN: givenToken } = process.env;
  const saved = givenServer && givenToken ? undefined : readSaved();
  const server = givenServer ? serverUrl(givenServer) : saved?.server;
  const token = givenToken || (saved?.server === server ? saved?.token : undefined);
  if (server && token) return { server, token };
  throw new UsageError(server ? `you are not logged in to ${server}` : "you are not logged in", {
    hint: "Run `casegrade login URL`, or set CASEGRADE_SERVER and CASEGRADE_TOKEN.",
  });
}

/** Gives the file that it wrote. */
export function saveLogin(login: Login): string {
  mkdirSync(dirname(loginFile()), { recursive: true, mode: 0o700 });
  writeWhole(loginFile(), `${JSON.stringify({ format: 1, ...login })}\n`, 0o600);
  return loginFile();
}

export function serverUrl(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) {
    const { origin, pathname } = new URL(text);
    return origin + pathname.replace(/\/+$/, "");
  }
  throw new UsageError(`"${text}" is not a server's URL`, {
    hint: "It starts with https:// or http://.",
  });
}

function readSaved(): Login | undefined {
  try {
    const { format, server, token } = JSON.parse(readFileSync(loginFile(), "utf8"));
    if (format === 1 && typeof server === "string" && typeof token === "string")
      return { server, token };
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
  }
  throw new UsageError("this saved login cannot be read", {
    place: { file: loginFile() },
    hint: "Run `casegrade login URL` again.",
  });
}

function loginFile(): string {
  return join(userFolder("XDG_CONFIG_HOME", ".config"), "login.json");
}
