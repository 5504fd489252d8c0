import { realPathOf, statOf } from "../../host/paths.ts";
import {
  type Execution,
  feedbackLevels,
  type Sandbox,
  type Workspace,
} from "../../model/execution.ts";
import { type FileTree, totalBytes } from "../../model/files.ts";
import { KB, MB } from "../../model/limits.ts";
import { UsageError } from "../../support/errors.ts";
import { mustDropRoot } from "../account.ts";
import { checkRequest, checkTree } from "../rules.ts";
import { findProgram, locate, type Toolchain } from "../toolchain/toolchain.ts";
import { Pool } from "./pool.ts";
import type { StoredTree } from "./protocol.ts";
import { withShortRuns } from "./short-runs.ts";
import { forkServerLibrary, supervisorProgram } from "./supervisor-program.ts";
import { namespaceRemedy, Unavailable } from "./unavailable.ts";
import { type Visibility, viewArguments } from "./view.ts";

export interface LinuxOptions extends Visibility {
  jobs: number;
  toolchain: Toolchain;
  compilerFlags?: readonly string[];
  /** How long a supervisor may say nothing. It speaks every second while a program runs. */
  silenceMs?: number;
}

/** Throws `Unavailable` where the first supervisor cannot start. */
export async function linuxSandbox(options: LinuxOptions): Promise<Sandbox> {
  const { jobs, toolchain, silenceMs = 60_000 } = options;
  const bubblewrap = findProgram("bwrap");
  if (!bubblewrap) {
    throw new Unavailable(
      "bubblewrap is not installed",
      "Install it: sudo apt-get install bubblewrap",
    );
  }
  options.readable.forEach(checkReadable);
  const [supervisor, forkServer] = await Promise.all([
    supervisorProgram(toolchain, options.compilerFlags),
    forkServerLibrary(toolchain),
  ]);
  const launch = {
    bubblewrap,
    supervisor,
    forkServer,
    view: () => viewArguments(toolchain, options),
    path: toolchain.path.join(":"),
  };
  const pool = new Pool(launch, jobs, silenceMs);
  const failure = await pool.grow();
  if (failure !== undefined) throw new Unavailable(failure, namespaceRemedy());

  let lastId = 0;
  return {
    isolation: "sandbox",
    jobs,
    hasTool: async (name) => locate(toolchain, name) !== undefined,
    open: (files) =>
      withShortRuns(workspace(pool, { id: ++lastId, files, overlayBytes: overlayBytes(files) })),
    close: () => pool.close(),
  };
}

function workspace(pool: Pool, tree: StoredTree): Workspace {
  let isChecked = false;
  let isClosed = false;
  let unfinished = 0;
  const dropIfDone = (): void => {
    if (isClosed && unfinished === 0) pool.drop(tree);
  };
  return {
    async run(request) {
      if (!isChecked) checkTree(tree.files);
      isChecked = true;
      checkRequest(request);
      const secrecy = feedbackLevels.indexOf(request.feedback ?? "full");
      unfinished++;
      try {
        return await new Promise<Execution>((resolve, reject) => {
          pool.submit({ tree, request, secrecy, failures: 0, resolve, reject });
        });
      } finally {
        unfinished--;
        dropIfDone();
      }
    },
    close() {
      isClosed = true;
      dropIfDone();
    },
  };
}

/** Copying an entry costs about as much as copying 16 KB more. */
function overlayBytes(files: FileTree): number {
  const bytes = totalBytes(files) + 16 * KB * files.size;
  return bytes > 4 * MB ? bytes : 0;
}

function checkReadable(path: string): void {
  const mode = statOf(path)?.mode;
  if (mode === undefined) throw new UsageError(`The readable folder ${path} does not exist`);
  if (realPathOf(path) === "/") {
    throw new UsageError("The whole machine cannot be made readable", {
      hint: "Name the folders that programs need.",
    });
  }
  if (mustDropRoot() && (mode & 0o004) === 0) {
    throw new UsageError(`Only its owner can read ${path}, and programs never run as root`, {
      hint: `Open it to other users: chmod -R o+rX ${path}`,
    });
  }
}
