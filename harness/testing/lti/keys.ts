import { createHmac, generateKeyPairSync, type KeyObject, randomUUID, sign } from "node:crypto";
import { createLocalJWKSet, type JSONWebKeySet, type JWTPayload, jwtVerify } from "jose";
import type { Json } from "./records.ts";
import type { School } from "./school.ts";

/** How to spoil a launch. A claim, header or parameter that is set to `undefined` is left out. */
export interface Bend {
  claims?: Json;
  header?: Json;
  /** `foreign` is a stranger's key under our `kid`. `public` is HS256 with our public key as the secret. */
  key?: "foreign" | "none" | "public";
  login?: Record<string, string | undefined>;
}

interface Key {
  kid: string;
  privateKey: KeyObject;
  publicKey: KeyObject;
}

const newKey = (): Key => ({
  kid: randomUUID(),
  ...generateKeyPairSync("rsa", { modulusLength: 2048 }),
});
const encode = (part: Json) => Buffer.from(JSON.stringify(part)).toString("base64url");
let foreignKey: Key | undefined;

export class Keys {
  #current = newKey();
  #published = [this.#current];

  /** Signs with a new key from now on. The old one is withdrawn at once, unless it is kept. */
  rotate({ keepOld = false } = {}): void {
    this.#current = newKey();
    this.#published = [...(keepOld ? this.#published : []), this.#current];
  }

  get set(): Json {
    const keys = this.#published.map(({ kid, publicKey }) => ({
      ...publicKey.export({ format: "jwk" }),
      kid,
      alg: "RS256",
      use: "sig",
    }));
    return { keys };
  }

  // Written without jose, which refuses to make most of the bad tokens.
  sign(claims: Json, bend: Bend = {}): string {
    const alg = { none: "none", public: "HS256", foreign: "RS256" }[bend.key ?? "foreign"];
    const header = { typ: "JWT", alg, kid: this.#current.kid, ...bend.header };
    const text = `${encode(header)}.${encode({ ...claims, ...bend.claims })}`;
    return `${text}.${this.#signature(text, bend.key)}`;
  }

  #signature(text: string, key: Bend["key"]): string {
    if (key === "none") return "";
    if (key === "public") {
      const secret = this.#current.publicKey.export({ type: "spki", format: "pem" });
      return createHmac("sha256", secret).update(text).digest("base64url");
    }
    let signer = this.#current;
    if (key === "foreign") {
      foreignKey ??= newKey();
      signer = foreignKey;
    }
    return sign("sha256", Buffer.from(text), signer.privateKey).toString("base64url");
  }
}

/** Checks a JWT against the tool's key set. `required` and `audience` matter only to Canvas. */
export async function verifyToolToken(
  school: School,
  token: string,
  { required, audience }: { required: string[]; audience: string },
): Promise<JWTPayload> {
  const url = new URL(school.installed.keysUrl);
  if (!["localhost", "127.0.0.1"].includes(url.hostname))
    throw new Error(`${url} is not on loopback`);
  const reply = await fetch(url, { redirect: "error", signal: AbortSignal.timeout(20_000) });
  const set = (await reply.json()) as JSONWebKeySet;
  if (set.keys.some((key) => "d" in key)) throw new Error("the key set holds a private key");

  const isCanvas = school.dialect.kind === "canvas";
  const { payload, protectedHeader } = await jwtVerify(token, createLocalJWKSet(set), {
    algorithms: ["RS256"],
    currentDate: new Date(school.now()),
    ...(isCanvas && { audience, requiredClaims: ["iss", "exp", "iat", ...required] }),
  });
  if (!protectedHeader.kid) throw new Error("the header has no 'kid'");
  const age = school.now() / 1000 - (payload.iat ?? 0);
  if (age < (isCanvas ? -30 : 0)) throw new Error("the 'iat' must not be in the future");
  if (isCanvas && age > 300) throw new Error("the 'iat' must be less than 300 seconds old");
  return payload;
}
