import { existsSync } from "node:fs";
import { systemText } from "../../host/machine.ts";
import { GraderError } from "../../support/errors.ts";

/** The sandbox cannot start on this machine. */
export class Unavailable extends GraderError {
  constructor(
    readonly reason: string,
    readonly remedy: string,
  ) {
    super(`The sandbox cannot start: ${reason}`, { hint: remedy });
  }
}

/** What most likely keeps bubblewrap from making its namespaces here. */
export function namespaceRemedy(): string {
  if (setting("kernel/apparmor_restrict_unprivileged_userns") === "1") {
    return "AppArmor restricts user namespaces. Give bwrap the profile shown in docs/sandbox.md, or run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0";
  }
  if (setting("kernel/unprivileged_userns_clone") === "0") {
    return "Allow user namespaces: sudo sysctl kernel.unprivileged_userns_clone=1";
  }
  if (setting("user/max_user_namespaces") === "0") {
    return "Allow user namespaces: sudo sysctl user.max_user_namespaces=15000";
  }
  if (existsSync("/.dockerenv") || existsSync("/run/.containerenv")) {
    return "Start the container with: --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined";
  }
  return "The sandbox needs bubblewrap and unprivileged user namespaces. docs/sandbox.md shows how to allow them.";
}

function setting(name: string): string {
  return systemText(`/proc/sys/${name}`).trim();
}
