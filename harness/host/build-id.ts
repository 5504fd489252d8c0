import { randomUUID } from "node:crypto";

// The build replaces this name with a digest of the source.
declare const CASEGRADE_BUILD_ID: string | undefined;

/** Changes whenever casegrade does, so that nothing cached by other code is trusted. */
export const buildId: string =
  typeof CASEGRADE_BUILD_ID === "string" ? CASEGRADE_BUILD_ID : randomUUID();
