import { sha256 } from "./digest.ts";

/** JSON with a checksum of its content and of the `key` under which it is kept. */
export function withChecksum(key: string, value: object): string {
  return JSON.stringify({ ...value, checksum: sha256(key + JSON.stringify(value)) });
}

/** What `withChecksum` was given, or nothing if the text is damaged. */
export function readChecked<T>(
  key: string,
  text: string | undefined,
  checksumIs: "required" | "optional" = "required",
): T | undefined {
  try {
    const { checksum, ...value } = JSON.parse(text ?? "");
    if (checksum === undefined && checksumIs === "optional") return value;
    return checksum === sha256(key + JSON.stringify(value)) ? value : undefined;
  } catch {
    return undefined;
  }
}
