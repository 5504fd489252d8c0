import { type Entry, fileEntry, graderFolder } from "../../model/files.ts";

/** It comes first on the PATH, so a runtime gets its options whichever script starts it. */
export const wrapperFolder = `${graderFolder}/runtimes`;

/**
 * A script that stands in for `tool`, and starts the real one with `options` before the caller's own,
 * which therefore win. `setUp` and `options` are shell code, in which $here is the script's folder.
 */
export function wrapper(tool: string, options: string, setUp = ""): [path: string, Entry] {
  const script = `#!/bin/sh
set -f
here=\${0%/*}
${setUp}
IFS=:
for folder in $PATH; do
  case $folder in */${wrapperFolder}) continue ;; esac
  [ -f "$folder/${tool}" ] && [ -x "$folder/${tool}" ] || continue
  unset IFS
  exec "$folder/${tool}" ${options} "$@"
done
echo "sh: ${tool}: not found" >&2
exit 127
`;
  return [`${wrapperFolder}/${tool}`, fileEntry(script, true)];
}
