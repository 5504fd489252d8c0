import { fileURLToPath } from "node:url";

/** Takes a path, or a file URL as an object or as text. */
export function pathOf(location: string | URL): string {
  const isPath = typeof location === "string" && !location.startsWith("file://");
  return isPath ? location : fileURLToPath(String(location));
}
