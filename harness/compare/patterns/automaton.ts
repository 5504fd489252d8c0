import { getOrMake } from "../../support/collections.ts";
import { type Pattern, UnsupportedPattern } from "./parse-pattern.ts";

export type Condition = Extract<Pattern, { kind: "boundary" | "lookaround" }>;

interface Node {
  id: number;
  next: Node[];
  /** It is left only by reading such a character. */
  character?: RegExp;
  /** It is left only where the condition with this bit holds. */
  condition?: number;
}

/** All the nodes that some match has reached. */
export interface State {
  isMatch: boolean;
  readers: Node[];
  after: Map<number, State>;
}

const mostNodes = 50_000;
const mostConditions = 30;
const mostRemembered = 200_000;
const codePoints = 0x110000;

/** Follows every way to match at once, so it reads each character one time. A match may begin anywhere. */
export class Automaton {
  /** Callers say which of these hold at a position, with one bit for each. */
  readonly conditions: Condition[] = [];
  private nodes = 0;
  private readonly end = this.node([]);
  private readonly start: Node;
  private readonly characters = new Map<string, RegExp>();
  private readonly states = new Map<string, State>();
  private remembered = 0;

  constructor(
    pattern: Pattern,
    private readonly flags: string,
    private readonly isBackward: boolean,
  ) {
    this.start = this.build(pattern, this.end);
  }

  first(holding: number): State {
    return this.stateFrom([], holding);
  }

  /** `holding` is for the position after the character. */
  step(state: State, code: number, holding: number): State {
    const key = holding * codePoints + code;
    const known = state.after.get(key);
    if (known) return known;
    const text = String.fromCodePoint(code);
    const moved = state.readers.filter(({ character }) => character?.test(text));
    const next = this.stateFrom(
      moved.flatMap((node) => node.next),
      holding,
    );
    state.after.set(key, next);
    this.remembered += 1 + next.readers.length;
    if (this.remembered > mostRemembered) this.forget();
    return next;
  }

  private forget(): void {
    for (const { after } of this.states.values()) after.clear();
    this.states.clear();
    this.remembered = 0;
  }

  private stateFrom(nodes: Node[], holding: number): State {
    const reached = new Set([this.start, ...nodes]);
    for (const { character, condition, next } of reached) {
      if (character || (condition && !(condition & holding))) continue;
      for (const node of next) reached.add(node);
    }
    const isMatch = reached.has(this.end);
    const readers = [...reached].filter(({ character }) => character).sort((a, b) => a.id - b.id);
    const key = `${isMatch} ${readers.map(({ id }) => id)}`;
    return getOrMake(this.states, key, () => ({ isMatch, readers, after: new Map() }));
  }

  private build(pattern: Pattern, next: Node): Node {
    switch (pattern.kind) {
      case "character": {
        // V8 says what one character matches, so classes and letter case mean what they mean there.
        const { source } = pattern;
        const character = getOrMake(this.characters, source, () => new RegExp(source, this.flags));
        return this.node([next], { character });
      }
      case "sequence": {
        const lastFirst = this.isBackward ? pattern.parts : pattern.parts.toReversed();
        return lastFirst.reduce((rest, part) => this.build(part, rest), next);
      }
      case "choice":
        return this.node(pattern.parts.map((part) => this.build(part, next)));
      case "repeat":
        return this.buildRepeat(pattern, next);
      default:
        return this.node([next], { condition: this.bitOf(pattern) });
    }
  }

  private buildRepeat({ body, least, most }: Pattern & { kind: "repeat" }, next: Node): Node {
    let entry = this.node([next]);
    if (most === Infinity) entry.next.push(this.build(body, entry));
    else for (let n = least; n < most; n++) entry = this.node([next, this.build(body, entry)]);
    for (let n = 0; n < least; n++) entry = this.node([this.build(body, entry)]);
    return entry;
  }

  private bitOf(condition: Condition): number {
    const text = JSON.stringify(condition);
    const known = this.conditions.findIndex((each) => JSON.stringify(each) === text);
    const index = known >= 0 ? known : this.conditions.push(condition) - 1;
    if (index >= mostConditions) throw new UnsupportedPattern();
    return 1 << index;
  }

  private node(next: Node[], guard?: Pick<Node, "character" | "condition">): Node {
    if (this.nodes >= mostNodes) throw new UnsupportedPattern();
    return { id: this.nodes++, next, ...guard };
  }
}
