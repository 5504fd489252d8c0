import type { RedisOptions } from "ioredis";
import { UsageError } from "../../support/errors.ts";

export interface RedisAddress {
  /** The URL without its user and password: the only form that is ever printed. */
  shown: string;
  options: Pick<RedisOptions, "host" | "port" | "db" | "username" | "password" | "tls">;
}

/** A wrong URL is not quoted back, since there is no telling which part of it is the password. */
export function parseAddress(text: string): RedisAddress {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url) throw wrongUrl("it is not a URL");
  const { protocol, hostname, host, port, pathname, search, hash } = url;
  if (protocol !== "redis:" && protocol !== "rediss:")
    throw wrongUrl("it must start with redis:// or rediss://");
  if (hostname === "") throw wrongUrl("it names no host");
  if (!/^\/?\d{0,5}$/.test(pathname + search + hash))
    throw wrongUrl("only a database's number may follow the host");
  const isNumeric = /^[\d.]+$|^\[/.test(hostname);
  return {
    shown: `${protocol}//${host}${pathname}`,
    options: {
      host: hostname.replace(/^\[|\]$/g, ""),
      port: Number(port || 6379),
      db: Number(pathname.slice(1)),
      username: decoded(url.username),
      password: decoded(url.password),
      tls: protocol === "rediss:" ? { servername: isNumeric ? undefined : hostname } : undefined,
    },
  };
}

function decoded(part: string): string | undefined {
  try {
    return decodeURIComponent(part) || undefined;
  } catch {
    throw wrongUrl("a % in its user or password must be written %25");
  }
}

function wrongUrl(cause: string): UsageError {
  return new UsageError(`--queue is wrong: ${cause}`, {
    hint: "Write redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], with the password percent-encoded.",
  });
}
