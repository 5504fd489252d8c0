// All that can change on a marker's page, as its script gets it at the start and after each save.
import type { MarkAdjustment } from "../../model/report.ts";
import type { CommentPlace } from "../../store/marks-types.ts";
import { harmless, harmlessLine } from "../../support/harmless.ts";
import { readableTime } from "../deadlines.ts";
import type { Services } from "../services.ts";
import { describeEntry, describePlace, nameOf } from "./history.ts";
import {
  commentsOnVersion,
  groupIn,
  markingOf,
  marksInForce,
  otherVersionOf,
  scoredGroups,
} from "./in-force.ts";
import { lostNamesOf } from "./lost-names.ts";
import type { Piece } from "./piece.ts";

export interface MarkingView {
  revision: number;
  groups: GroupView[];
  comments: CommentView[];
  /** The newest first. */
  history: string[];
  warnings: string[];
  /** Whether this work needs no more from a marker. */
  isFinished: boolean;
}

interface GroupView {
  name: string;
  ticked: readonly string[];
  adjustment?: MarkAdjustment;
  isDone: boolean;
  /** What the ticks come to, also in a draft. */
  score: number | null;
}

interface CommentView {
  id: number;
  /** Only for a line of the version on the page. */
  place?: CommentPlace;
  text: string;
  shownText: string;
  about: string;
  by: string;
}

const mostHistory = 200;

export function viewOf({ live, store }: Services, piece: Piece): MarkingView {
  const { course } = live;
  const { groups, submissions, counted } = piece;
  const marking = markingOf(store, piece);
  const drafts = new Map(groups.map(({ name }) => [name, groupIn(marking, name)]));
  const history = store.marks.historyOf(submissions);
  const comments = store.marks.commentsOn(submissions);
  const shown = new Set(commentsOnVersion(comments, counted, piece));
  const timeOf = (id: number): string =>
    readableTime(submissions.find((each) => each.id === id)?.time ?? 0, course.timezone);
  const other = otherVersionOf(marking, piece);
  const isOvertaken = piece.student.counted?.digest !== counted.digest;
  const warnings = [
    isOvertaken && "Another submission has come to count. Reload the page to mark that one.",
    other &&
      `These marks were given to the version from ${timeOf(other.id)}. They stay as they are until you change them, or confirm them with "Done".`,
    ...lostNamesOf(marking, groups).map(({ group, item }) =>
      item === undefined
        ? `This has marks for the group "${group}", which is no longer in the assignment. The queue can carry them over.`
        : `"${item}" is ticked, and no longer in the rubric, so ${group} has no score. Untick it, or carry it over in the queue.`,
    ),
  ];
  return {
    revision: history.at(-1)?.id ?? 0,
    groups: scoredGroups(groups, drafts).map(({ name, score }) => ({
      ...groupIn(marking, name),
      score,
    })),
    comments: comments.map((comment) => ({
      id: comment.id,
      place: shown.has(comment) ? comment.place : undefined,
      text: comment.text,
      shownText: harmless(comment.text),
      about: harmlessLine(
        `On ${describePlace(comment.place)}${shown.has(comment) ? "" : `, in the version from ${timeOf(comment.submission)}`}`,
      ),
      by: harmlessLine(nameOf(course, comment.staff)),
    })),
    history: history
      .slice(-mostHistory)
      .reverse()
      .map((entry) => describeEntry(course, entry)),
    warnings: warnings.flatMap((each) => (each ? harmlessLine(each) : [])),
    isFinished: !isOvertaken && !other && marksInForce(marking, groups).size === groups.length,
  };
}
