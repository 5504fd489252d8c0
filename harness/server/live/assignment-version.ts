import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { AssignmentGrader, Backend } from "../../backends/backend.ts";
import { KeptResults } from "../../batch/kept-results.ts";
import { loadAssignment } from "../../checks/load-assignment.ts";
import type { PackedAssignment } from "../../grade/packed/pack-assignment.ts";
import { checkAndPack, unpackAssignment } from "../../grade/packed/unpack-assignment.ts";
import { Recent } from "../../host/recent.ts";
import { stampOfFolders } from "../../host/stamp-files.ts";
import type { Assignment } from "../../model/assignment.ts";
import { allFilesOf } from "../../model/reference.ts";
import type { Report } from "../../model/report.ts";
import type { Submission } from "../../model/submission.ts";
import { expectedFiles } from "../../prepare/expected-files.ts";
import type { ResultStore } from "../../store/results.ts";
import type { Upload } from "../../store/submissions.ts";
import { readUpload } from "../../submission/read-submission.ts";
import { keptUntilDone } from "../../support/concurrency.ts";
import { digestOf } from "../../support/digest.ts";

export interface VersionSources {
  digest: string;
  /** The files that it was read from. */
  files: string[];
  packed: PackedAssignment;
  /** It is not packed, so that a change to it grades nobody again. */
  starter: Assignment["starter"];
  /** Whether a `readable` folder has changed since. */
  isStale(): Promise<boolean>;
}

// Raise it when the same upload can get another score, so that stored results are found again.
const rulesVersion = 2;

/** Reads an assignment as it is now, and throws if it or its reference is broken. */
export async function readVersion(path: string, courseFolder: string): Promise<VersionSources> {
  const assignment = await loadAssignment(path);
  const readable = new Recent(() => stampOfFolders(assignment.readable, [courseFolder]));
  const stamp = assignment.readable.length > 0 ? await readable.get() : undefined;
  const { packed, reference } = await checkAndPack(assignment);
  return {
    digest: digestOf({ packed, rulesVersion, stamp }),
    files: [assignment.file, ...assignment.dataFiles, ...allFilesOf(reference)],
    packed,
    starter: assignment.starter,
    isStale: async () => stamp !== undefined && stamp !== (await readable.get()),
  };
}

/** One version of an assignment. It grades from a copy, which later edits cannot reach. */
export class AssignmentVersion {
  readonly assignment: Assignment;
  /** A report with the maximum, and no score or case. */
  readonly blankReport: Report;
  private readonly expected: string[];
  private readonly results: KeptResults;
  private readonly underWay = new Set<Promise<unknown>>();

  private constructor(
    readonly digest: string,
    readonly grader: AssignmentGrader,
    verdicts: ResultStore,
    private readonly folder: string,
  ) {
    this.assignment = grader.assignment;
    this.expected = expectedFiles(grader.assignment);
    this.results = new KeptResults(grader, verdicts);
    const { unreadable: _, ...unscored } = this.results.unreadable("");
    this.blankReport = { ...unscored, notices: [], groups: [], cases: [] };
  }

  static async open(
    { digest, packed }: VersionSources,
    copies: string,
    backend: Backend,
    verdicts: ResultStore,
  ): Promise<AssignmentVersion> {
    mkdirSync(copies, { recursive: true });
    const folder = mkdtempSync(join(copies, `${digest.slice(0, 8)}-`));
    try {
      const grader = await backend.open(await unpackAssignment(packed, folder));
      return new AssignmentVersion(digest, grader, verdicts, folder);
    } catch (error) {
      // It is tried again every few seconds, and half copies would keep a full disk full.
      rmSync(folder, { recursive: true, force: true });
      throw error;
    }
  }

  /** An upload as it is graded: archives are opened, and junk and a wrapping folder removed. */
  unpack(upload: Upload): Promise<Submission> {
    return readUpload(upload, this.expected);
  }

  grade(upload: Upload): Promise<Report> {
    const graded = this.results.gradeOnceRead(this.unpack(upload));
    return keptUntilDone(this.underWay, graded).then(({ report }) => report);
  }

  /** Closes once what it is grading is done. */
  async retire(): Promise<void> {
    await Promise.allSettled(this.underWay);
    await this.close();
  }

  async close(): Promise<void> {
    await this.grader.close();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
