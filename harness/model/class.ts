import type { Submission } from "./submission.ts";

export interface Student {
  /** The folder's or archive's name, or the LMS's id. Unique in a class, and any text at all. */
  id: string;
  name: string;
  /** Other texts by which a gradebook may know them: a user name, an email address, a school id. */
  aliases: string[];
  late: boolean;
}

/** A class's work, as it was downloaded. Nobody's files are in memory until they are read. */
export interface ClassDownload {
  /** "Canvas", "Moodle", "Blackboard", "Brightspace", "Gradescope" or "plain". */
  layout: string;
  /** In a steady order. */
  entries: ClassEntry[];
  /** Files that could be given to no student. */
  strays: { path: string; reason: string }[];
  /** Choices that the instructor should know of, such as which of two attempts counts. */
  notices: string[];
  close(): Promise<void>;
}

export interface ClassEntry {
  student: Student;
  /** The same for students who may have handed in their work together. Their files then agree. */
  team?: string;
  /** Rejects with a UsageError when the work cannot be read, or it is unclear which work counts. */
  read(): Promise<Submission>;
}

/** How scores are made to suit a gradebook's own maximum. */
export type ScoreFit = "scale" | "cap";
