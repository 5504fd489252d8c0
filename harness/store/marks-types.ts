// What marking by hand keeps. These are stored as JSON, so they only grow.
import type { GroupMark } from "../model/marks.ts";
import type { MarkAdjustment } from "../model/report.ts";

export interface GroupMarking extends GroupMark {
  name: string;
  /** Until a marker says so, what is ticked is a draft and gives no score. */
  isDone: boolean;
}

export interface Marking {
  submission: number;
  /** Of two markings, the one that a marker changed last has the higher number. */
  sequence: number;
  groups: readonly GroupMarking[];
}

/** A comment without one is about the whole work. */
export interface CommentPlace {
  path: string;
  line: number;
}

export interface Comment {
  id: number;
  submission: number;
  place?: CommentPlace;
  text: string;
  /** The id of whoever wrote it last. */
  staff: string;
}

export type CommentEvent =
  | { kind: "commented"; place?: CommentPlace; text: string }
  | { kind: "edited"; id: number; place?: CommentPlace; text: string; before: string }
  | { kind: "deleted"; id: number; place?: CommentPlace; before: string };

export type MarkEvent =
  | CommentEvent
  | { kind: "ticked" | "unticked"; group: string; item: string }
  | { kind: "adjusted"; group: string; adjustment?: MarkAdjustment }
  | { kind: "finished" | "reopened"; group: string }
  /** The marks of another submission were taken for this one. */
  | { kind: "confirmed"; from: number }
  /** For everyone at once, after the rubric changed. Without `to`, it was dropped. */
  | { kind: "carried"; group: string; item?: string; to?: string };

export interface Author {
  staff: string;
  time: number;
}

export interface HistoryEntry extends Author {
  /** It grows with every change in the course, so it also serves as a revision. */
  id: number;
  event: MarkEvent;
}
