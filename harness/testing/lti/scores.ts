import type { Context } from "hono";
import { z } from "zod";
import { refuse } from "./access.ts";
import { itemUrl } from "./dialect.ts";
import { CANVAS_SUBMISSION, MEDIA } from "./names.ts";
import type { Grade, LineItem, Person } from "./records.ts";
import type { School } from "./school.ts";

const scoreSchema = z.object({
  userId: z.string(),
  timestamp: z.iso.datetime({ offset: true }).transform(Date.parse),
  activityProgress: z.enum(["Initialized", "Started", "InProgress", "Submitted", "Completed"]),
  gradingProgress: z.enum(["FullyGraded", "Pending", "PendingManual", "Failed", "NotReady"]),
  scoreGiven: z.number().nullish(),
  scoreMaximum: z.number().optional(),
  comment: z.string().optional(),
  [CANVAS_SUBMISSION]: z.object({ new_submission: z.boolean().optional() }).optional(),
});
type Score = z.infer<typeof scoreSchema>;

export async function takeScore(c: Context, school: School, item: LineItem): Promise<Response> {
  const { data: score, error } = scoreSchema.safeParse(await c.req.json().catch(() => null));
  if (error) refuse(school, 400, z.prettifyError(error));
  const isCanvas = school.dialect.kind === "canvas";
  const invalid = isCanvas ? 422 : 400;

  const person = school.people.find(({ id }) => id === score.userId);
  if (!person || !isGraded(school, person, item)) {
    refuse(school, invalid, "User not found in course or is not a student");
  }
  if (typeof score.scoreGiven === "number" && !score.scoreMaximum) {
    refuse(school, invalid, "ScoreMaximum not supplied when ScoreGiven present.");
  }
  const rules = isCanvas ? canvasGrade : moodleGrade;
  const grade = rules(school, item, score, item.grades.get(person));
  item.grades.set(person, { ...grade, comment: score.comment });
  if (!isCanvas) return c.body(null, 200);
  return c.json({ resultUrl: `${itemUrl(school, item)}/results/1` }, 200, {
    "content-type": MEDIA.score,
  });
}

/** Moodle goes on taking grades for a suspended student. */
function isGraded(school: School, person: Person, item: LineItem): boolean {
  const role = person.roles.get(item.course);
  if (person.suspended && school.dialect.kind === "canvas") return false;
  return role === "student" || role === "testStudent";
}

function scaled({ scoreGiven, scoreMaximum = 1 }: Score, item: LineItem): number | null {
  return typeof scoreGiven === "number" ? (scoreGiven * item.scoreMaximum) / scoreMaximum : null;
}

function canvasGrade(school: School, item: LineItem, score: Score, old?: Grade): Grade {
  if (!item.published) refuse(school, 422, "This assignment is still unpublished");
  if (old && score.timestamp < old.time)
    refuse(school, 400, "Provided timestamp before last updated timestamp");
  if ((score.scoreGiven ?? 0) < 0)
    refuse(school, 422, "ScoreGiven must be greater than or equal to 0");
  const spent = score[CANVAS_SUBMISSION]?.new_submission === false ? 0 : 1;
  const attempts = (old?.attempts ?? 0) + spent;
  if (spent && attempts > item.allowedAttempts) {
    refuse(
      school,
      422,
      "The maximum number of allowed attempts has been reached for this submission",
    );
  }
  const counts = ["FullyGraded", "PendingManual"].includes(score.gradingProgress);
  return { score: counts ? scaled(score, item) : null, time: score.timestamp, attempts };
}

function moodleGrade(school: School, item: LineItem, score: Score, old?: Grade): Grade {
  const wholeSecond = (ms: number) => Math.floor(ms / 1000) * 1000;
  if (old && wholeSecond(score.timestamp) <= old.time) {
    refuse(school, 409, "Refusing score with an earlier timestamp");
  }
  if (item.locked) refuse(school, 500, "Internal Server Error");
  const given = score.gradingProgress === "FullyGraded" ? scaled(score, item) : null;
  if (given === null) return { score: null, time: 0, attempts: 0 };
  // An activity's column remembers when the score arrived, and not what its timestamp said.
  const time = wholeSecond(item.resourceLinkId ? school.now() : score.timestamp);
  const bounded = Math.min(Math.max(given, 0), item.scoreMaximum);
  return { score: Number(bounded.toFixed(5)), time, attempts: 0 };
}
