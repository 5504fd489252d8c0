// V8 has a linear engine too, but it refuses the flags `u` and `i`, and lookarounds.
import { Automaton, type Condition } from "./automaton.ts";
import { type Pattern, parsePattern } from "./parse-pattern.ts";

/** What `regex.test(text)` gives. Without backreferences, the time is linear in the text's length. */
export function linearSearch(regex: RegExp, text: string): boolean {
  const { pattern, isExact } = parsePattern(regex);
  const starts = edgesOfMatches(pattern, text, regex, "starts");
  if (isExact) return starts.includes(1);
  const matchesAt = testAt(regex.source, text, regex);
  return starts.some((isStart, at) => isStart && matchesAt(at));
}

/** For each position in the text, 1 if a match starts there, or ends there. */
function edgesOfMatches(
  pattern: Pattern,
  text: string,
  regex: RegExp,
  edge: "starts" | "ends",
): Uint8Array {
  const isBackward = edge === "starts";
  const automaton = new Automaton(pattern, regex.flags, isBackward);
  const tests = automaton.conditions.map((each) => conditionTest(each, text, regex));
  const holdingAt = (at: number): number =>
    tests.reduce((bits, holds, index) => (holds(at) ? bits | (1 << index) : bits), 0);
  const read = characterReader(text, regex.unicode, isBackward);
  const edges = new Uint8Array(text.length + 1);
  const [direction, last] = isBackward ? [-1, 0] : [1, text.length];
  let at = text.length - last;
  for (let state = automaton.first(holdingAt(at)); ; ) {
    if (state.isMatch) edges[at] = 1;
    if (at === last) return edges;
    const code = read(at);
    at += code > 0xffff ? 2 * direction : direction;
    state = automaton.step(state, code, holdingAt(at));
  }
}

function characterReader(
  text: string,
  isUnicode: boolean,
  isBackward: boolean,
): (at: number) => number {
  return (at) => {
    const whole = isUnicode ? (text.codePointAt(isBackward ? at - 2 : at) ?? 0) : 0;
    return whole > 0xffff ? whole : text.charCodeAt(isBackward ? at - 1 : at);
  };
}

function conditionTest(condition: Condition, text: string, regex: RegExp): (at: number) => boolean {
  if (condition.kind === "lookaround") {
    const { body, isBehind, isNegated } = condition;
    const edges = edgesOfMatches(body, text, regex, isBehind ? "ends" : "starts");
    return (at) => (edges[at] === 1) !== isNegated;
  }
  if (condition.source === "^") return (at) => at === 0;
  if (condition.source === "$") return (at) => at === text.length;
  return testAt(condition.source, text, regex);
}

function testAt(source: string, text: string, { flags }: RegExp): (at: number) => boolean {
  const sticky = new RegExp(source, `${flags}y`);
  return (at) => {
    sticky.lastIndex = at;
    return sticky.test(text);
  };
}
