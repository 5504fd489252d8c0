// The commands that other tools run before their tests.

export const needsNetwork =
  /\b(sudo|apt|apt-get|curl|wget|mvn|gradlew?|git (pull|clone|fetch)|(pip3?|npm|yarn|gem|bundle) (install|ci|i))\b/;
export const compiles = /(^|[\s;&])(make|gcc|g\+\+|cc|clang\S*|javac|rustc|go build)(\s|$)/;

/** Tests share one folder, so each finds what the earlier setups left. Only its own must succeed. */
export function buildOf(setups: readonly string[], own: string): string | undefined {
  const steps = [...new Set(setups)];
  const last = setups.at(-1);
  if (last === undefined) return undefined;
  if (steps.at(-1) !== last) steps.push(last);
  const lines = steps.map((step, index) =>
    own && index === steps.length - 1 ? step : `${inSubshell(step)} || true`,
  );
  return lines.length === 1 ? lines[0] : `${lines.join("\n")}\n`;
}

// A comment or a here-document would swallow a bracket on its line.
function inSubshell(command: string): string {
  return /[\n#]/.test(command) ? `(\n${command}\n)` : `( ${command} )`;
}
