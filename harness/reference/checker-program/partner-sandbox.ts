import type { Sandbox } from "../../model/execution.ts";
import { mustDropRoot } from "../../sandbox/account.ts";
import { linuxSandbox } from "../../sandbox/linux/linux-sandbox.ts";
import type { MachineNeeds } from "../../sandbox/machine-digest.ts";
import { portableSandbox } from "../../sandbox/portable/portable-sandbox.ts";
import { findToolchain } from "../../sandbox/toolchain/toolchain.ts";

/**
 * A sandbox like this one, for interactors. The runs of every sandbox from `openSandbox` wait while
 * one must be alone, and a student's run that is alone would then wait for its interactor for ever.
 */
export async function openPartnerSandbox(
  { isolation, jobs }: Sandbox,
  { commands, readable }: MachineNeeds,
): Promise<Sandbox> {
  const reach = isolation === "none" && mustDropRoot() ? "anyone" : "user";
  const toolchain = await findToolchain(commands, reach);
  return isolation === "none"
    ? portableSandbox(jobs, toolchain)
    : linuxSandbox({ jobs, toolchain, readable, hidden: [] });
}
