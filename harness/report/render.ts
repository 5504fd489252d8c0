import type { Report } from "../model/report.ts";
import type { RenderOptions } from "./options.ts";

export type Format = "terminal" | "json" | "junit" | "tap" | "html" | "gradescope";

type Renderer = (report: Report, options: RenderOptions) => string | Promise<string>;

// Loaded on demand, so that a run pays for one format only.
const renderers: Record<Format, () => Promise<Renderer>> = {
  terminal: async () => (await import("./text/terminal.ts")).renderTerminal,
  json: async () => (await import("./json.ts")).renderJson,
  junit: async () => (await import("./junit.ts")).renderJunit,
  tap: async () => (await import("./tap.ts")).renderTap,
  html: async () => (await import("./html/report-page.ts")).renderHtml,
  gradescope: async () => (await import("./gradescope.ts")).renderGradescope,
};

export const formats = Object.keys(renderers) as readonly Format[];

export async function renderReport(
  report: Report,
  format: Format,
  options: RenderOptions = {},
): Promise<string> {
  const render = await renderers[format]();
  return render(report, options);
}
