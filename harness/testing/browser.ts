import { chromium } from "playwright-core";
import { findTool } from "./tools.ts";

/** Headless Chromium from PATH, which makes no connections of its own. The caller closes it. */
export function launchBrowser() {
  return chromium.launch({
    executablePath: findTool("chromium"),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}
