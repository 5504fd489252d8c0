// What `casegrade similar` writes, made from the submissions that count.
import { setTimeout } from "node:timers/promises";
import { html } from "hono/html";
import type { CourseAssignment } from "../../model/course.ts";
import { givenCode } from "../../similar/given-code.ts";
import type { Request, SimilarFiles } from "../../similar/process/messages.ts";
import { readSources } from "../../similar/read-sources.ts";
import { wrongAnswersOf } from "../../similar/wrong-answers.ts";
import { digestOf } from "../../support/digest.ts";
import { messageOf, UsageError } from "../../support/errors.ts";
import { count } from "../../support/text.ts";
import { readableTime } from "../deadlines.ts";
import { paced } from "../paced.ts";
import { Refusal } from "../refusal.ts";
import type { Services } from "../services.ts";
import type { Page } from "../web/layout.ts";
import { staffPath } from "../web/paths.ts";
import { servedClassOf } from "./class-of.ts";
import { backTo } from "./parts.ts";

const patienceMs = 3000;

/** Gives nothing if they are not ready within seconds. A later call then gets them. */
export function similarFilesSoon(
  services: Services,
  assignment: CourseAssignment,
): Promise<SimilarFiles | undefined> {
  return similarFiles(services, assignment, setTimeout(patienceMs, undefined, { ref: false }));
}

export async function pairsCsv(services: Services, assignment: CourseAssignment): Promise<string> {
  const files = await similarFiles(services, assignment, new Promise(() => {}));
  return files?.sheet ?? "";
}

export function comparingPage(assignment: CourseAssignment): Page {
  return {
    title: `${assignment.name}: similar work`,
    back: backTo(assignment),
    isWaiting: true,
    body: html`<h1>Similar work</h1>
<p class="card" role="status">The submissions are being compared. This page reloads until that is done.</p>`,
  };
}

async function similarFiles(
  services: Services,
  assignment: CourseAssignment,
  patience: Promise<undefined>,
): Promise<SimilarFiles | undefined> {
  const { live, store, comparisons } = services;
  const { served, students: everyone } = await servedClassOf(services, assignment);
  const { version, starter } = served;
  const given = await givenCode({ ...version.assignment, starter }).catch((error: unknown) => {
    throw error instanceof UsageError ? new Refusal(409, messageOf(error), error.hint) : error;
  });
  const students = everyone.flatMap(({ person: { id, name }, team, counted }) => {
    if (!counted) return [];
    const isGraded = store.results.totalsOf(counted, version.digest) !== undefined;
    return { id, name, team: team?.key, counted, isGraded };
  });
  const time = readableTime(services.now(), live.course.timezone);

  async function* requests(): AsyncGenerator<Request> {
    let pending = 0;
    for await (const { id, name, team, counted } of paced(students)) {
      const unpacking = version.unpack(store.submissions.content(counted));
      const { sources } = await readSources(version.assignment, unpacking);
      const report = store.results.reportOf(counted, version.digest);
      if (!report) pending++;
      const wrongAnswers = report && wrongAnswersOf(report);
      yield { entry: { author: { id, name }, team, sources, wrongAnswers } };
    }
    const notices =
      pending > 0
        ? [`The wrong answers of ${count(pending, "submission")} are not known yet.`]
        : [];
    const server = { time, sheetPath: `${staffPath(assignment.name)}/pairs.csv` };
    yield { given, page: { assignmentName: assignment.name, notices, server } };
  }
  const digest = digestOf([version.digest, given, JSON.stringify(students)]);
  return comparisons.filesOf(assignment.key, digest, requests, patience);
}
