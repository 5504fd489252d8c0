// What a marker's page asks for, and what that does to a marking.
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import type { Comment, GroupMarking, MarkEvent } from "../../store/marks-types.ts";
import { count } from "../../support/text.ts";
import { Refusal } from "../refusal.ts";
import { groupIn, type RubricGroup } from "./in-force.ts";

export const limits = { comment: 2000, reason: 500, comments: 200, batch: 50 };

const text = (most: number, what: string): z.ZodString =>
  z
    .string()
    .trim()
    .max(most, `${what} may have at most ${count(most, "character")}.`);

const adjustment = z.object({
  points: z
    .number()
    .refine((points) => Number(points.toFixed(2)) === points, "Points have at most two decimals."),
  reason: text(limits.reason, "A reason").min(1, "An adjustment needs a reason."),
});

// Each says what is to be, and not what to toggle, so one that is sent twice does no harm.
const change = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("tick"), group: z.string(), item: z.string(), isOn: z.boolean() }),
  z.object({ kind: z.literal("adjust"), group: z.string(), adjustment: adjustment.optional() }),
  z.object({ kind: z.literal("finish"), group: z.string(), isOn: z.boolean() }),
  z.object({
    kind: z.literal("comment"),
    /** Absent for a new one. With an empty text, the comment is deleted. */
    id: z.int().optional(),
    place: z.object({ path: z.string(), line: z.int().min(1) }).optional(),
    text: text(limits.comment, "A comment"),
  }),
]);

const batch = z.object({
  submission: z.int(),
  /** The newest change that the page has shown. */
  revision: z.int(),
  changes: z.array(change).max(limits.batch, `Send at most ${limits.batch} changes at once.`),
});

export type Batch = z.infer<typeof batch>;
type Change = z.infer<typeof change>;
export type CommentChange = Extract<Change, { kind: "comment" }>;
export type MarkChange = Exclude<Change, CommentChange>;

export function readBatch(body: unknown): Batch {
  const parsed = batch.safeParse(body);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new Refusal(400, `${issue?.path.join(".") || "The body"}: ${issue?.message}`);
}

export function withMarkChanges(
  before: readonly GroupMarking[],
  changes: readonly MarkChange[],
  rubrics: readonly RubricGroup[],
): { groups: readonly GroupMarking[]; events: MarkEvent[] } {
  let groups = before;
  const events: MarkEvent[] = [];
  for (const change of changes) {
    const rubric = rubrics.find(({ name }) => name === change.group);
    if (!rubric) throw notInRubric(`The group "${change.group}"`);
    const mark = groupIn({ groups }, change.group);
    const [changed, event] = changedGroup(mark, change, rubric);
    if (JSON.stringify(changed) === JSON.stringify(mark)) continue;
    groups = [...groups.filter((each) => each !== mark), changed];
    events.push(event);
  }
  return { groups, events };
}

function changedGroup(
  mark: GroupMarking,
  change: MarkChange,
  { name: group, rubric, points = 0 }: RubricGroup,
): [GroupMarking, MarkEvent] {
  if (change.kind === "finish")
    return [
      { ...mark, isDone: change.isOn },
      { kind: change.isOn ? "finished" : "reopened", group },
    ];
  if (change.kind === "adjust") {
    const { adjustment } = change;
    if (Math.abs(adjustment?.points ?? 0) > points)
      throw new Refusal(400, `An adjustment to "${group}" must be from -${points} to ${points}.`);
    return [
      { ...mark, adjustment },
      { kind: "adjusted", group, adjustment },
    ];
  }
  const { item, isOn } = change;
  if (isOn && !rubric.some(({ name }) => name === item)) throw notInRubric(`The item "${item}"`);
  const ticked = isOn
    ? [...new Set([...mark.ticked, item])]
    : mark.ticked.filter((each) => each !== item);
  return [
    { ...mark, ticked },
    { kind: isOn ? "ticked" : "unticked", group, item },
  ];
}

/** `isShown` tells the comments on the files that the marker has open. */
export function commentEvents(
  before: readonly Comment[],
  changes: readonly CommentChange[],
  isShown: (comment: Comment) => boolean,
): MarkEvent[] {
  const comments = new Map(before.map((comment) => [comment.id, comment]));
  const added: CommentChange[] = [];
  const events: MarkEvent[] = [];
  for (const change of changes) {
    const { id, text } = change;
    const old = id === undefined ? undefined : comments.get(id);
    if (old && !text) {
      comments.delete(old.id);
      events.push({ kind: "deleted", id: old.id, place: old.place, before: old.text });
    } else if (old && old.text !== text) {
      comments.set(old.id, { ...old, text });
      events.push({ kind: "edited", id: old.id, place: old.place, text, before: old.text });
    } else if (!old && text) {
      if (id !== undefined)
        throw new Refusal(409, "That comment has been deleted.", "Write it as a new one.");
      const shown = [...[...comments.values()].filter(isShown), ...added];
      if (shown.some((each) => each.text === text && isDeepStrictEqual(each.place, change.place)))
        continue;
      if (shown.length >= limits.comments)
        throw new Refusal(400, `A submission may have at most ${limits.comments} comments.`);
      added.push(change);
      events.push({ kind: "commented", place: change.place, text });
    }
  }
  return events;
}

function notInRubric(what: string): Refusal {
  return new Refusal(
    409,
    `${what} is no longer in the rubric.`,
    "Discard that change, and reload the page.",
  );
}
