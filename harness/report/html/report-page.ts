import { html } from "hono/html";
import type { Report } from "../../model/report.ts";
import { harmlessLine } from "../../support/harmless.ts";
import type { RenderOptions } from "../options.ts";
import { pageShell } from "./page.ts";
import { reportBody } from "./report-body.ts";
import { reportStyles } from "./report-styles.ts";

const page = pageShell(reportStyles);

export function renderHtml(report: Report, options: RenderOptions): string {
  return page(`${report.assignment}: ${options.student ?? "report"}`, reportBody(report, options));
}

/** Whether a page that was written before names this student. */
export function isPageOf(student: string, text = ""): boolean {
  return text.includes(String(html`: ${harmlessLine(student)}</title>`));
}
