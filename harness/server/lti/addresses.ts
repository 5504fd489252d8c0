// Where an LMS may send the server. A signed launch proves who wrote an address, not that it is harmless.
import { BlockList, isIP } from "node:net";
import type { Platform } from "../../model/course.ts";

type PlatformAddresses = Pick<Platform, "issuer" | "authUrl" | "tokenUrl" | "keysUrl">;

/** `reserved` has the link-local addresses, on which clouds hand out their machines' secrets. */
export type Network = "public" | "private" | "loopback" | "reserved";

const subnets: [Network, string[]][] = [
  ["loopback", ["127.0.0.0/8", "::1/128"]],
  ["reserved", ["0.0.0.0/8", "169.254.0.0/16", "192.0.0.0/24", "224.0.0.0/3"]],
  ["reserved", ["::/96", "fe80::/10", "ff00::/8", "fd00:ec2::/32", "100.100.100.200/32"]],
  ["private", ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "198.18.0.0/15"]],
  ["private", ["fc00::/7", "fec0::/10", "64:ff9b:1::/48"]],
];

const familyOf = (address: string): "ipv4" | "ipv6" => (isIP(address) === 6 ? "ipv6" : "ipv4");

const lists = subnets.map(([network, ranges]) => {
  const list = new BlockList();
  for (const [address = "", bits] of ranges.map((range) => range.split("/"))) {
    list.addSubnet(address, Number(bits), familyOf(address));
    // A NAT64 gateway leads to the IPv4 address at the end.
    if (isIP(address) === 4) list.addSubnet(`64:ff9b::${address}`, 96 + Number(bits), "ipv6");
  }
  return { network, list };
});

export function networkOf(ip: string): Network {
  return lists.find(({ list }) => list.check(ip, familyOf(ip)))?.network ?? "public";
}

/** The host as a resolver takes it: an IPv6 address has no brackets. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, "");
}

export function isLoopback(url: URL): boolean {
  const host = hostOf(url);
  return isIP(host) ? networkOf(host) === "loopback" : /(^|\.)localhost$/.test(host);
}

/** An http or https address without a password. */
export function webAddress(text: string | undefined): URL | undefined {
  const url = URL.parse(text ?? "");
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}

export function addressesOf({ issuer, authUrl, tokenUrl, keysUrl }: PlatformAddresses): string[] {
  return [issuer, authUrl, tokenUrl, keysUrl];
}

/**
 * Where a service that the platform named is called. A self-hosted Canvas can write some of its own
 * addresses with http, although it is registered with https.
 */
export function serviceAddress(
  text: string | undefined,
  platform: PlatformAddresses,
): URL | undefined {
  const url = webAddress(text);
  const homes = addressesOf(platform).map((home) => webAddress(home)?.origin);
  if (url && !homes.includes(url.origin) && homes.includes(`https://${url.host}`))
    url.protocol = "https:";
  return url;
}

/** An address, and the networks that its host is on. */
export interface Located {
  url: URL;
  networks: readonly Network[];
}

/**
 * Why an address that a platform named may not be called, if so. `homes` are the platform's own
 * addresses. Hosted Canvas has its services on another host, so any public https address will do.
 */
export function objectionTo({ url, networks }: Located, homes: Located[]): string | undefined {
  const sameHost = homes.filter((home) => home.url.hostname === url.hostname);
  if (url.protocol === "http:" && !sameHost.some((home) => home.url.protocol === "http:"))
    return "it is plain http";
  if (sameHost.length > 0) return undefined;
  const usual = homes.flatMap((home) => home.networks).filter((each) => each !== "reserved");
  const strange = networks.find((each) => each !== "public" && !usual.some((one) => one === each));
  return strange && `it is a ${strange} address, and the LMS is not there`;
}
