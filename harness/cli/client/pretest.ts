import { request } from "../../client/request.ts";
import { currentLogin } from "../../client/saved-login.ts";
import type { Pretest } from "../../model/course-api.ts";
import { renderReport } from "../../report/render.ts";
import { count } from "../../support/text.ts";
import { type ExitCode, exitCodeOf } from "../exit.ts";
import { startProgress } from "../progress.ts";
import { notify, usesColour } from "../terminal.ts";

export async function pretest(
  name: string,
  { format }: { format: "terminal" | "json" },
): Promise<ExitCode> {
  const login = currentLogin();
  let run = await request<Pretest>(login, "POST", ["assignments", name, "pretests"]);
  notify(`Pre-testing your submission of ${run.timestamp}.`);
  const progress = await startProgress("Waiting for the server");
  try {
    while (!run.report) run = await request<Pretest>(login, "GET", ["pretests", String(run.id)]);
  } finally {
    progress.stop();
  }
  const style = { colour: usesColour(process.stdout), width: process.stdout.columns };
  process.stdout.write(await renderReport(run.report, format, style));
  if (run.report.status === "error") notify("This did not use up a run.");
  if (run.runsLeft !== null)
    notify(`You have ${count(run.runsLeft, "pre-test")} left in these 24 hours.`);
  return exitCodeOf(run.report);
}
