/**
 * Whether every program must be built and started from scratch: no warm interpreter, no prepared
 * header or archive, and no build from an earlier run. It shows whether one of them changes a result.
 */
export function wantsPlainWay(): boolean {
  return process.env.CASEGRADE_PLAIN === "1";
}
