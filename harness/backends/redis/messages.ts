// What senders (`serve` and `grade`) and workers say to each other, and where in Redis.
import { buildId } from "../../host/build-id.ts";
import type { Isolation } from "../../model/execution.ts";
import type { BuiltProgram, Verdict } from "../../model/report.ts";

/** The messages' format, and the build: other code might find other verdicts. */
export const version = `1/${buildId}`;

export const queueName = "jobs";
export const queuePrefix = "casegrade";

export const keys = {
  bundle: (digest: string): string => `casegrade:parcel:${digest}`,
  replies: (job: string): string => `casegrade:replies:${job}`,
  machine: (inquiry: string): string => `casegrade:machine:${inquiry}`,
  /** A channel, on which a sender hears which of its jobs has a reply. */
  sender: (id: string): string => `casegrade:sender:${id}`,
  /** Both a channel that the worker subscribes to, and the key of its heartbeat. */
  worker: (id: string): string => `casegrade:worker:${id}`,
};

/** The same in every format, so that any worker can say that it is of another version. */
export interface Envelope {
  version: string;
  sender: string;
  /** The id of the RemoteJob, which is the same over all of its attempts. */
  errand: string;
  attempt: number;
  /** Workers that have failed at it. They leave it to others, if there are any. */
  avoid: string[];
}

export interface Order {
  /** The digests of two bundles. */
  assignment: string;
  submission: string;
  yamlPath: string;
  notices: string[];
  /** Positions among the assignment's cases. */
  cases: number[];
}

export type JobData = Envelope & Order;

export interface Judged {
  kind: "judged";
  /** In the order of the job's cases. */
  verdicts: Verdict[];
  programs: BuiltProgram[];
  notices: string[];
  isolation: Isolation;
  machine: string;
}

export type Outcome =
  | Judged
  | { kind: "taken" }
  /** Nothing is wrong with the job: a bundle was lost, or the worker is stopping. */
  | { kind: "handed-back"; reason: string }
  | { kind: "failed"; message: string; hint?: string };

export type Reply = Outcome & { version: string; worker: string; attempt: number };

export function versionMismatch(worker: string, sender: string): Outcome {
  return {
    kind: "failed",
    message: `A worker runs another version of casegrade (${worker}, not ${sender}).`,
    hint: "Install the same version on every machine, and restart the workers.",
  };
}
