import { unscoredResults } from "../../report/gradescope.ts";
import { graderFailedNote } from "../../report/wording.ts";
import { shellQuote } from "../../support/text.ts";
import type { MachineNeeds } from "./machine-needs.ts";

/** Runs once, as root, when Gradescope builds the autograder's image. */
export function setupScript({ debianPackages, otherTools }: MachineNeeds): string {
  return `#!/usr/bin/env bash
set -euo pipefail

packages=(${debianPackages.join(" ")})
other_tools=(${otherTools.map(shellQuote).join(" ")})
node_version=${process.version}

has_node() {
  node -e 'const [a, b] = process.versions.node.split(".").map(Number);
    process.exit(a > 20 || (a === 20 && b >= 19) ? 0 : 1)' 2>/dev/null
}

has_node || packages+=(ca-certificates curl)
if [ \${#packages[@]} -gt 0 ]; then
  export DEBIAN_FRONTEND=noninteractive
  apt-get update
  apt-get install -y --no-install-recommends "\${packages[@]}"
fi

if ! has_node; then
  archive=node-$node_version-linux-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/').tar.gz
  cd "$(mktemp -d)"
  for file in "$archive" SHASUMS256.txt; do
    curl -fsSLO --retry 3 "https://nodejs.org/dist/$node_version/$file"
  done
  grep " $archive$" SHASUMS256.txt | sha256sum -c
  tar -xzf "$archive" -C /usr/local --strip-components=1 --no-same-owner
  rm "$archive"
  hash -r
  has_node || { echo "Node $node_version is in /usr/local/bin, but does not start." >&2; exit 1; }
fi

for tool in "\${other_tools[@]}"; do
  command -v "$tool" || { echo "$tool is missing. Add its package to setup.sh." >&2; exit 1; }
done
`;
}

/** Runs as root for each submission. `yamlPath` is relative to the source folder. */
export function runScript(yamlPath: string): string {
  return `#!/usr/bin/env bash
set -u

# Gradescope starts a copy of this script that lies beside source/.
here=$(dirname "$0")
[ -d "$here/source" ] || here=$here/..
root=$(cd "\${CASEGRADE_AUTOGRADER:-$here}" && pwd) || exit 3
if [ ! -d "$root/source/casegrade" ]; then
  echo "$root has no source/. Set CASEGRADE_AUTOGRADER to the folder that has." >&2
  exit 3
fi
cd "$root" && mkdir -p results || exit 3

fail() {
  printf %s ${shellQuote(unscoredResults(graderFailedNote))} >results/.failed &&
    mv results/.failed results/results.json
  exit 3
}

# Programs run as another user. The metadata holds earlier results, the hidden ones too.
for path in source results submission submission_metadata.json; do
  [ -e "$path" ] || continue
  if [ "$(id -u)" = 0 ]; then chown 0:0 "$path" || fail; fi
  chmod go-rwx "$path" || fail
done
chmod go-w . || fail

export XDG_CACHE_HOME=$root/source/cache PATH=$PATH:/usr/local/bin
node source/casegrade/dist/autograder.js source/${shellQuote(yamlPath)} submission results/results.json "$@"

# Any other ending may have left the results of an unfinished run.
case $? in
  0) exit 0 ;;
  3) exit 3 ;;
  *) fail ;;
esac
`;
}
