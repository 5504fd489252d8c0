import { bytesAt, type FileTree } from "../../model/files.ts";
import { asTreePath, simpleCommandsIn } from "../../model/shell-script.ts";
import { shellQuote } from "../../support/text.ts";
import { buildOf, compiles, needsNetwork } from "../setups.ts";
import type { Value } from "../source-file.ts";
import type { Notices } from "../suite.ts";

const installs =
  /^\s*(sudo( -\w+)* )?((python[\d.]* -m )?pip[\d.]* install|apt(-get)?( -\w+)* (update|install))\b[^;|&]*$/;

/** What the steps of one job have left in its folder so far. */
export class Setups {
  private readonly done: string[] = [];

  constructor(
    private readonly repository: FileTree,
    private readonly notices: Notices,
  ) {}

  /** A plain step, which GitHub runs in bash until a line fails. */
  addScript(script: string, folder: string, value: Value): void {
    const offline = this.withoutInstalls(script, value);
    const whole = folder ? `cd ${folder}\n${offline}` : offline;
    if (offline) this.done.push(whole.includes("\n") ? `bash -ec ${shellQuote(whole)}` : whole);
  }

  /** The commands that a grader needs before its own, with its `setup-command` last. */
  before(setup: string, value: Value | undefined): string | undefined {
    const own = value ? this.withoutInstalls(setup, value) : "";
    if (own) this.done.push(own);
    return buildOf(this.done, own);
  }

  /** A grader's command may build what the later ones run. */
  addCommand(command: string, value: Value): void {
    this.noteNetwork(command, value);
    const parts = command.split("&&").map((part) => part.trim());
    const isRun = (part: string): boolean =>
      !(compiles.test(part) || /^(cd|mkdir|cmake) /.test(part)) || /[\n;|]/.test(part);
    const end = parts.findIndex(isRun);
    const build = parts.slice(0, end === -1 ? undefined : end).join(" && ");
    // `make test` runs the student's program, which a build must not wait for.
    if (compiles.test(build) && !/\bmake\b.*(test|check|run)/.test(build)) this.done.push(build);
  }

  private withoutInstalls(script: string, value: Value): string {
    const left: string[] = [];
    const lines = script.split(/(?<!\\)\n/).flatMap((line) => {
      const parts = line.split(/(?<=&&|;)/);
      const isInstall = (part: string): boolean => this.isInstall(part.replace(/(&&|;)$/, ""));
      if (!parts.some(isInstall)) return line;
      left.push(...parts.filter(isInstall).map((part) => part.replace(/&&$|;$|\\\n/g, "").trim()));
      // Inside an `if`, something must stand in its place.
      return parts
        .map((part) => (isInstall(part) ? ` :${/&&$|;$/.exec(part) ?? ""}` : part))
        .join("");
    });
    if (left.length > 0) {
      const notice = `left out, as programs have no network: ${left.join("; ")}`;
      this.notices.add(value.place, `${notice}. Install that on the machine that grades.`);
    }
    const rest = lines.join("\n").trim();
    this.noteNetwork(rest, value);
    return simpleCommandsIn(rest).every(({ program }) => program === ":") ? "" : rest;
  }

  /** Also a script of the repository's that installs with pip, and builds nothing. */
  private isInstall(command: string): boolean {
    const [, path = ""] = /^\s*(?:(?:ba)?sh )?([\w./-]+)\s*$/.exec(command) ?? [];
    const script = `${bytesAt(this.repository, asTreePath(path)) ?? ""}`;
    return installs.test(command) || (/pip3? install/.test(script) && !compiles.test(script));
  }

  private noteNetwork(command: string, { place }: Value): void {
    if (!needsNetwork.test(command)) return;
    const notice = "this seems to need the network or root, and programs get neither.";
    this.notices.add(place, `${notice} Install what it fetches, and remove that part.`);
  }
}
