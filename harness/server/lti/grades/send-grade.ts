// One try to put one grade into the LMS.
import type { Column } from "../../../store/lms/columns.ts";
import type { LmsCourse } from "../../../store/lms/courses.ts";
import type { Delivery } from "../../../store/lms/deliveries.ts";
import { LmsError } from "../lms-error.ts";
import { scopes } from "../names.ts";
import { failureOf } from "./causes.ts";
import { type DueCell, isAbout } from "./cells.ts";
import type { Needs } from "./needs.ts";

/** "withdrawn": the grade changed while the request waited for its turn, and nothing was sent. */
export type Outcome = "taken" | "withdrawn" | LmsError;

class Withdrawn extends Error {}

export async function sendGrade(
  { store, lti, now }: Needs,
  { lmsCourse, column, cell }: { lmsCourse: LmsCourse; column: Column; cell: DueCell },
  isStillDue: () => boolean,
): Promise<Outcome> {
  const { sub, grade, delivery: before } = cell;
  const earlier = before && !before.isTaken && isAbout(before, grade, column) ? before : undefined;
  let timestamp = before?.timestamp ?? 0;
  let inLms = before?.inLms;
  const record = (outcome: Pick<Delivery, "isTaken" | "failure">): void => {
    if (lti.stopped.aborted) return;
    const delivery: Delivery = {
      grade,
      round: column.round,
      tries: (earlier?.tries ?? 0) + 1,
      since: earlier?.since ?? now(),
      triedAt: now(),
      timestamp,
      inLms,
      ...outcome,
    };
    store.lms.deliveries.save(column.id, [[sub, delivery]]);
  };
  const body = (): object => {
    if (lti.stopped.aborted || !isStillDue()) throw new Withdrawn();
    timestamp = Math.max(now(), (Math.floor(timestamp / 1000) + 1) * 1000);
    // Written first: if the answer never comes, nobody knows which grade the LMS has.
    inLms = { ...grade, isCertain: false };
    record({ isTaken: false, failure: earlier?.failure });
    return scoreMessage(cell, timestamp);
  };
  try {
    await lti.client.call(lmsCourse, {
      url: scoresUrl(column),
      method: "POST",
      scope: scopes.scores,
      contentType: "application/vnd.ims.lis.v1.score+json",
      body,
    });
  } catch (error) {
    if (error instanceof Withdrawn) return "withdrawn";
    if (!(error instanceof LmsError)) throw error;
    if (error.reply && error.reply.status < 500) inLms = before?.inLms;
    record({ isTaken: false, failure: failureOf(error) });
    return error;
  }
  inLms = { ...grade, isCertain: true };
  record({ isTaken: true });
  return "taken";
}

function scoreMessage({ sub, grade }: DueCell, timestamp: number): object {
  return {
    userId: sub,
    timestamp: new Date(timestamp).toISOString(),
    scoreGiven: grade.score,
    scoreMaximum: grade.maximum,
    activityProgress: "Completed",
    gradingProgress: "FullyGraded",
    // A submission would spend an attempt, and Canvas would take its own late penalty off on top of ours.
    "https://canvas.instructure.com/lti/submission": { new_submission: false },
  };
}

// Moodle's addresses end in a query.
function scoresUrl(column: Column): string {
  const url = new URL(column.url);
  url.pathname = url.pathname.replace(/\/?$/, "/scores");
  return url.href;
}
