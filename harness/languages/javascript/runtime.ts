import { type FileTree, fileEntry } from "../../model/files.ts";
import { defaultLimits, GB, KB, type Limits, MB } from "../../model/limits.ts";
import { wrapper } from "../wrapper.ts";

// Node makes a pipe non-blocking when a program first touches its stream. Then process.exit() drops
// what the pipe has not yet taken, and a synchronous read fails with EAGAIN. Neither happens at a
// terminal or with a file, which is where students try their programs.
const blockingStreams = `
for (const name of ["stdin", "stdout", "stderr"]) {
  const { get, ...rest } = Object.getOwnPropertyDescriptor(process, name);
  let stream;
  const open = () => {
    stream = get.call(process);
    stream._handle?.setBlocking?.(true);
    return stream;
  };
  if (get) Object.defineProperty(process, name, { ...rest, get: () => stream ?? open() });
}
`;

export function nodeWrappers(limits: Limits): FileTree {
  const { memory, stack } = limits;
  // V8 collects by its own limits, which follow the machine. The young generation is two such spaces.
  const semiSpace = Math.min(Math.max(memory / 32, MB), 16 * MB);
  const oldSpace = Math.max(memory - 44 * MB - 2 * semiSpace, memory / 4, 8 * MB);
  const setUp = `
sizes="--max-old-space-size=${Math.floor(oldSpace / MB)} --max-semi-space-size=${Math.floor(semiSpace / MB)}"
case $NODE_OPTIONS in *space?size*) sizes= ;; esac`;
  // V8 must throw its RangeError before the real stack ends.
  const depth = Math.floor((Math.min(stack, GB) * 0.875) / KB);
  const followsStack = stack > defaultLimits.stack || depth < 984;
  const options = `--require "$here/blocking-streams.cjs" $sizes${followsStack ? ` --stack-size=${depth}` : ""}`;
  return new Map([
    wrapper("node", options, setUp),
    wrapper("nodejs", options, setUp),
    ["blocking-streams.cjs", fileEntry(blockingStreams)],
  ]);
}
