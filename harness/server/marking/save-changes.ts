import type { Person } from "../../model/course.ts";
import type { HistoryEntry, MarkEvent } from "../../store/marks-types.ts";
import { Refusal } from "../refusal.ts";
import type { Services } from "../services.ts";
import { readSource } from "../source/read-source.ts";
import { type Batch, type CommentChange, commentEvents, withMarkChanges } from "./changes.ts";
import { commentsOnVersion, markingOf } from "./in-force.ts";
import { type Markable, type Piece, pieceOfSubmission } from "./piece.ts";

/** Saves all of a batch, or none. It gives what others changed first, in which case it is none. */
export async function saveChanges(
  services: Services,
  of: Markable,
  marker: Person,
  { submission, revision, changes }: Batch,
): Promise<HistoryEntry[]> {
  const { store, now } = services;
  const toComments = changes.filter((change) => change.kind === "comment");
  const toMarks = changes.filter((change) => change.kind !== "comment");
  await requireLines(services, pieceOfSubmission(services, of, submission), toComments);

  // No pause from here to the write, so nobody can come between the check and it.
  const piece = pieceOfSubmission(services, of, submission);
  const unseen = store.marks
    .historyOf(piece.submissions)
    .filter(({ id, staff }) => id > revision && staff !== marker.id);
  if (unseen.length > 0) return unseen;
  const before = markingOf(store, piece);
  const { groups, events } = withMarkChanges(before?.groups ?? [], toMarks, of.groups);
  const confirmed: MarkEvent[] =
    before && before.submission !== submission && toMarks.length > 0
      ? [{ kind: "confirmed", from: before.submission }]
      : [];
  const marks = [...confirmed, ...events];
  const comments = store.marks.commentsOn(piece.submissions);
  const shown = commentsOnVersion(comments, piece.counted, piece);
  await store.marks.save(
    piece.counted,
    { staff: marker.id, time: now() },
    [...marks, ...commentEvents(comments, toComments, (each) => shown.includes(each))],
    marks.length > 0 ? groups : undefined,
  );
  return [];
}

async function requireLines(
  { store }: Services,
  { served, counted }: Piece,
  changes: readonly CommentChange[],
): Promise<void> {
  const places = changes.flatMap(({ id, place }) => (id === undefined && place) || []);
  if (places.length === 0) return;
  const { files } = await readSource(served.version, store.submissions.content(counted));
  for (const { path, line } of places) {
    if (!files.some((file) => file.path === path && line <= file.lines.length))
      throw new Refusal(400, `This submission shows no line ${line} in ${path}.`);
  }
}
