import { setTimeout as sleep } from "node:timers/promises";
import { startPlatform } from "../testing/lti/platform.ts";

export interface HangingLms {
  /** The lines of course.yaml that name it. */
  settings: string;
  /** Launches once, which tells the server of the students and of a column. */
  connect(): Promise<void>;
  /** Throws unless a score was sent, and none was answered. */
  check(): void;
  close(): Promise<void>;
}

/** A Moodle on loopback that has these students, and answers no score. */
export async function startHangingLms(
  url: string,
  assignment: string,
  ids: readonly string[],
): Promise<HangingLms> {
  const lms = await startPlatform("moodle");
  for (const id of ids) lms.addPerson(id, "student", { sourcedId: id });
  const link = lms.addLink({ custom: { assignment }, lineItem: {} });
  lms.install(url);
  lms.fail("scores", "hang");
  const lti = { contexts: [lms.course.id], platforms: [lms.settings] };
  return {
    settings: `url: ${url}\nlti: ${JSON.stringify(lti)}\n`,
    async connect() {
      await lms.launch(lms.addPerson("Teacher", "teacher"), { link, opensIn: "window" });
      // The roster is read meanwhile.
      await sleep(2000);
    },
    check() {
      const scores = lms.requests("scores");
      if (scores.length === 0 || scores.some(({ status }) => status))
        throw new Error("No score was waiting for the LMS.");
    },
    close: lms.close,
  };
}
