// What an LMS says of itself when it registers. Nothing has signed it, so all of it is checked.
import * as z from "zod";
import { isLoopback, type Located, webAddress } from "../addresses.ts";
import type { LmsClient } from "../client.ts";
import { locate, namedBy } from "../exchange.ts";
import { errorOf, isSuccess, LmsError } from "../lms-error.ts";
import { quoted } from "../request.ts";

const address = z.string().max(2000);
const endpoints = {
  authorization_endpoint: address,
  token_endpoint: address,
  jwks_uri: address,
  registration_endpoint: address,
};
const schema = z.object({
  issuer: address,
  ...endpoints,
  scopes_supported: z.array(z.string()).optional().catch(undefined),
});

export type Configuration = z.infer<typeof schema>;

export interface Invitation {
  configurationUrl: string;
  /** With the LMS's registration token, if it gave one. */
  headers: Record<string, string>;
  ownUrl: string;
}

export async function fetchConfiguration(
  client: LmsClient,
  { configurationUrl, headers, ownUrl }: Invitation,
  now: number,
): Promise<Configuration> {
  const reply = await client.send({
    url: configurationUrl,
    headers,
    objection: (target) => objectionToLms(target, new URL(ownUrl)),
  });
  if (!isSuccess(reply)) throw errorOf(reply, "the request for its configuration", now);
  const { data, error } = schema.safeParse(reply.json);
  if (error) {
    const [key = "issuer"] = error.issues[0]?.path ?? [];
    throw new LmsError(`The LMS's configuration has no "${String(key)}".`);
  }
  if (!isUnder(configurationUrl, data.issuer)) {
    throw new LmsError(
      `The configuration names the issuer ${quoted(data.issuer)}, but does not come from there.`,
    );
  }
  for (const key of Object.keys(endpoints) as (keyof typeof endpoints)[]) {
    const url = webAddress(data[key]);
    const target = url && (await locate(url).catch(() => undefined));
    const objection = target ? await namedBy([data.issuer])(target) : "it cannot be found";
    if (objection)
      throw new LmsError(`The LMS's "${key}" cannot be ${quoted(data[key])}: ${objection}.`);
  }
  return data;
}

/** A campus's LMS may be on a private network. It is on loopback only when we are being tried out. */
export function objectionToLms({ url, networks }: Located, ownUrl: URL): string | undefined {
  if (networks.includes("reserved")) return "it is a reserved address";
  if (networks.includes("loopback") && !isLoopback(ownUrl)) return "it is a loopback address";
  return url.protocol === "http:" && !isLoopback(url) ? "it is plain http" : undefined;
}

/** Otherwise one site could register under another's name, and sign in as that one's people. */
export function isUnder(configurationUrl: string, issuer: string): boolean {
  const [url, home] = [webAddress(configurationUrl), webAddress(issuer)];
  if (!url || !home || home.search || home.hash) return false;
  return url.origin === home.origin && url.pathname.startsWith(home.pathname.replace(/\/?$/, "/"));
}
