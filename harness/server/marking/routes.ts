import { type Context, Hono } from "hono";
import * as z from "zod";
import { KB } from "../../model/limits.ts";
import { getOrMake } from "../../support/collections.ts";
import { jsonOf } from "../../support/json.ts";
import { type Admitted, assignmentIn, participantIn } from "../http/access.ts";
import { limitForm } from "../http/form-limit.ts";
import { Refusal } from "../refusal.ts";
import type { Services } from "../services.ts";
import { sendPage } from "../web/layout.ts";
import { readBatch } from "./changes.ts";
import { Claims } from "./claims.ts";
import { describeEntry } from "./history.ts";
import { carryOver } from "./lost-names.ts";
import { markingPage } from "./marking-page.ts";
import { marksPage } from "./marks-page.ts";
import { markingPath, namesQuery, piecePath } from "./paths.ts";
import { type Markable, markable, pieceOfStudent, pieceOfSubmission } from "./piece.ts";
import { keyOf, type Queue, queueOf, states } from "./queue.ts";
import { inOrder, queuePage } from "./queue-page.ts";
import { saveChanges } from "./save-changes.ts";
import { viewOf } from "./view.ts";

const sizeLimit = limitForm(512 * KB, "That is too much to save at once.");

const choice = z.object({
  group: z.string(),
  item: z.string().optional(),
  to: z.string().optional(),
});

/** What everyone can see of their own marks. */
export function marksRoutes(services: Services): Hono<Admitted> {
  return new Hono<Admitted>().get("/assignments/:name/marks", async (c) =>
    sendPage(c, await marksPage(services, participantIn(c), c.req.query("version"))),
  );
}

/** For /staff/assignments/:name/mark, behind the guard that admits only staff. */
export function markingRoutes(services: Services): Hono<Admitted> {
  const claims = new Map<string, Claims>();
  const claimsOf = ({ assignment }: Markable): Claims =>
    getOrMake(claims, assignment.key, () => new Claims(services.now));
  const opened = async (c: Context<Admitted>): Promise<[Markable, Queue]> => {
    const of = await markable(services, assignmentIn(c));
    const queue = await queueOf(services, of.assignment);
    // Without one, the rubric went in that very moment, and the next try says so.
    return queue ? [of, queue] : opened(c);
  };

  return new Hono<Admitted>()
    .get("/", async (c) => {
      const [of, queue] = await opened(c);
      const { student, work, state, page, changed, end } = c.req.query();
      const others = claimsOf(of).ofOthers(c.var.person);
      const piece =
        work !== undefined
          ? pieceOfSubmission(services, of, Number(work))
          : student !== undefined && pieceOfStudent(services, of, student);
      if (!piece) {
        return sendPage(
          c,
          queuePage(of, queue, {
            hidesNames: hidesNames(c),
            state: states.find((each) => each === state),
            page: wholeNumber(page) || 1,
            after: end === undefined ? wholeNumber(changed) : "nothing-next",
            claims: others,
          }),
        );
      }
      const { counted = piece.counted } = piece.student;
      const showsNames = work !== undefined && c.req.query("names") === "shown";
      if (showsNames || counted.id !== piece.counted.id)
        return c.redirect(piecePath(of.assignment.name, { ...piece, counted }, !showsNames), 303);
      claimsOf(of).take(c.var.person, keyOf(piece));
      const otherMarker = others.get(keyOf(piece));
      const options = { hidesNames: work !== undefined, queue, otherMarker };
      return sendPage(c, await markingPage(services, piece, options));
    })
    .get("/next", async (c) => {
      const [of, queue] = await opened(c);
      const { name } = of.assignment;
      const isHidden = hidesNames(c);
      const after = wholeNumber(c.req.query("after"));
      const entry = claimsOf(of).next(c.var.person, inOrder(queue, isHidden), after);
      const end = markingPath(name, { ...namesQuery(isHidden), end: 1 });
      return c.redirect(entry ? piecePath(name, entry, isHidden) : end, 303);
    })
    .post("/changes", sizeLimit, async (c) => {
      const batch = readBatch(jsonOf(await c.req.text()));
      const of = await markable(services, assignmentIn(c));
      const unseen = await saveChanges(services, of, c.var.person, batch);
      const piece = pieceOfSubmission(services, of, batch.submission);
      claimsOf(of).take(c.var.person, keyOf(piece));
      const view = viewOf(services, piece);
      if (unseen.length === 0) return c.json({ view });
      const conflict = unseen.map((entry) => describeEntry(services.live.course, entry));
      return c.json({ view, conflict }, 409);
    })
    .post("/carry", sizeLimit, async (c) => {
      const form = new URLSearchParams(await c.req.text());
      const { data } = choice.safeParse(jsonOf(form.get("choice") ?? ""));
      if (!data) throw new Refusal(400, "Choose what to do with the old name.");
      const of = await markable(services, assignmentIn(c));
      const { to, ...lost } = data;
      const changed = await carryOver(services, of, c.var.person, lost, to);
      const query = { ...namesQuery(hidesNames(c)), changed };
      return c.redirect(markingPath(of.assignment.name, query), 303);
    });
}

function hidesNames(c: Context): boolean {
  return c.req.query("names") === "hidden";
}

function wholeNumber(text = ""): number | undefined {
  return /^\d{1,15}$/.test(text) ? Number(text) : undefined;
}
