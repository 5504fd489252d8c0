import type { Report } from "../../model/report.ts";
import type { RenderOptions } from "../options.ts";
import { pageShell } from "./page.ts";
import { reportBody } from "./report-body.ts";
import { reportStyles } from "./report-styles.ts";

const page = pageShell(reportStyles);

export function renderHtml(report: Report, options: RenderOptions): string {
  return page(`${report.assignment}: report`, reportBody(report, options));
}
