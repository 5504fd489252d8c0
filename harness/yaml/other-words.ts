// What other graders call our keys. These are never accepted, only recognised for a hint.
const otherWords: Record<string, string[]> = {
  cases: ["tests", "testcases"],
  stdin: ["input", "in"],
  stdout: ["output", "out"],
  expect: ["output", "out", "stdout", "answer", "result"],
  args: ["arguments", "argv", "params"],
  run: ["command", "cmd"],
  build: ["compile", "setup"],
  time: ["timeout"],
  limits: ["timeout", "time", "memory"],
  points: ["score", "weight", "marks"],
  feedback: ["hidden", "visibility", "visible"],
  tip: ["hint"],
  due: ["deadline"],
};

/** The one of `keys` that means what was typed, or else what was typed. */
export function inOurWords(typed: string, keys: readonly string[]): string {
  return keys.find((key) => otherWords[key]?.includes(typed.toLowerCase())) ?? typed;
}
