import { type Entry, fileEntry } from "../model/files.ts";

/**
 * A script that replaces `tool` on the PATH, whichever script asks for it. It starts
 * the real one with `options` before the caller's own, which therefore win.
 * `setUp` and `options` are shell code, in which $here is the script's folder.
 */
export function wrapper(tool: string, options: string, setUp = ""): [path: string, Entry] {
  const script = `#!/bin/sh
set -f
here=\${0%/*}
${setUp}
IFS=:
for folder in $PATH; do
  [ "$folder/${tool}" -ef "$0" ] && continue
  [ -f "$folder/${tool}" ] && [ -x "$folder/${tool}" ] || continue
  unset IFS
  exec "$folder/${tool}" ${options} "$@"
done
echo "sh: ${tool}: not found" >&2
exit 127
`;
  return [tool, fileEntry(script, true)];
}
