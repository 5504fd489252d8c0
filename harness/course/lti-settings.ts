import type { LtiSettings, Platform } from "../model/course.ts";
import type { Located } from "../yaml/located.ts";
import type { WrittenCourse } from "./course-schema.ts";

export function serverUrlOf(written: Located<WrittenCourse>): string | undefined {
  const url = written.get("url");
  if (!url) return undefined;
  const { origin, href } = addressOf(url, "https://grader.example.edu");
  if (href === `${origin}/`) return origin;
  throw url.error(
    "the server's address cannot have a path",
    `Give the course a host name of its own, and write that alone: ${origin}`,
  );
}

export function ltiSettingsOf(written: Located<WrittenCourse>): LtiSettings | undefined {
  const lti = written.get("lti");
  if (!lti) return undefined;
  const url = written.get("url");
  if (!url) {
    const hint = "Add it at the top: `url: https://grader.example.edu`.";
    throw lti.error("`lti` needs the address at which people reach the server", hint);
  }
  requireTls(url);
  const seen = new Set<string>();
  const platforms = (lti.get("platforms")?.items() ?? []).map((item): Platform => {
    const { issuer, clientId, deployment } = item.value;
    const ids = { issuer: issuer.trim(), clientId: clientId.trim(), deployment: deployment.trim() };
    if (seen.has(JSON.stringify(ids)))
      throw item.error("this issuer, client and deployment are given twice", "Keep one of them.");
    seen.add(JSON.stringify(ids));
    const address = (key: "authUrl" | "tokenUrl" | "keysUrl"): string =>
      requireTls(item.required(key));
    return {
      ...ids,
      authUrl: address("authUrl"),
      tokenUrl: address("tokenUrl"),
      keysUrl: address("keysUrl"),
    };
  });
  return { contexts: [lti.value.contexts ?? []].flat().map((each) => each.trim()), platforms };
}

// Whoever could change the LMS's keys on their way could sign in as anyone.
function requireTls(written: Located<string>): string {
  const { protocol, hostname } = addressOf(written, "https://lms.example.edu/path");
  const isLoopback = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
  if (protocol === "https:" || isLoopback) return written.value.trim();
  throw written.error("LTI needs an address with https", "Plain http works only on this machine.");
}

function addressOf(written: Located<string>, example: string): URL {
  const url = URL.parse(written.value);
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw written.error(`"${written.value}" is no web address`, `Write it in full: ${example}`);
}
