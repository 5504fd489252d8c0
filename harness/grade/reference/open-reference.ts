import type { Assignment } from "../../model/assignment.ts";
import type { Oracle } from "../../model/oracle.ts";
import { type OracleOptions, openOracle } from "../../oracle/open-oracle.ts";
import type { SandboxOptions } from "../../sandbox/open-sandbox.ts";

/** `isolation` and `jobs` are for a reference that is a program. */
export type ReferenceOptions = OracleOptions & Partial<Pick<SandboxOptions, "isolation" | "jobs">>;

/** The assignment's reference, of either kind. Nothing is built or started until it is asked. */
export async function openReference(
  assignment: Assignment,
  options: ReferenceOptions = {},
): Promise<Oracle | undefined> {
  const { reference } = assignment;
  if (reference?.kind !== "program") return reference && openOracle(reference.path, options);
  const { ProgramOracle } = await import("./program-oracle.ts");
  return new ProgramOracle(assignment, reference.path, options);
}
