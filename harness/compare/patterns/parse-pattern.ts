export type Pattern =
  /** `source` is one literal, escape, class or dot, as it was written. */
  | { kind: "character"; source: string }
  | { kind: "sequence" | "choice"; parts: Pattern[] }
  | { kind: "repeat"; body: Pattern; least: number; most: number }
  | { kind: "boundary"; source: string }
  | Lookaround;

export interface Lookaround {
  kind: "lookaround";
  body: Pattern;
  isBehind: boolean;
  isNegated: boolean;
}

/** A form that only V8's own engine can match. */
export class UnsupportedPattern extends Error {}

const inBothModes = [
  /\[(?:\\.|[^\]\\])*\]/,
  /\((?:\?(?:<?[=!]|<[^>]*>|:)?)?/,
  /(?:[*+?]|\{\d+(?:,\d*)?\})\??/,
  /\\(?:\d+|k<[^>|()[\\]*>|c[a-zA-Z]|x[\da-fA-F]{2}|u[\da-fA-F]{4}|.)/,
  /./,
];
const inUnicodeMode = [/\\[pPu]\{[^}]*\}/, /\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w/];

const nothing: Pattern = { kind: "sequence", parts: [] };
const anything: Pattern = {
  kind: "repeat",
  body: { kind: "character", source: "[^]" },
  least: 0,
  most: Infinity,
};

/**
 * The structure of a valid pattern. No automaton can check a backreference, so one stands for any
 * text, and then the result is not exact: it matches all that the pattern does, and more.
 */
export function parsePattern({ source, unicode }: RegExp): { pattern: Pattern; isExact: boolean } {
  const forms = [...(unicode ? inUnicodeMode : []), ...inBothModes].map((form) => form.source);
  const tokens = (
    source.match(new RegExp(forms.join("|"), unicode ? "gsu" : "gs")) ?? []
  ).reverse();
  let backreferences = 0;

  function readChoice(): Pattern {
    const options: Pattern[][] = [[]];
    for (let token = tokens.pop(); token && token !== ")"; token = tokens.pop()) {
      if (token === "|") options.push([]);
      else options.at(-1)?.push(withRepeat(readAtom(token)));
    }
    return { kind: "choice", parts: options.map((parts) => ({ kind: "sequence", parts })) };
  }

  function readAtom(token: string): Pattern {
    if (token === "(?" || token === "\\c") throw new UnsupportedPattern();
    if (token.startsWith("(")) return readGroup(token);
    if (/^(\^|\$|\\b|\\B)$/.test(token)) return { kind: "boundary", source: token };
    if (!/^\\(?!0$)[\dk]/.test(token)) return { kind: "character", source: token };
    backreferences++;
    return anything;
  }

  function readGroup(opening: string): Pattern {
    const before = backreferences;
    const body = readChoice();
    if (!/[=!]$/.test(opening)) return body;
    const isNegated = opening.endsWith("!");
    if (isNegated && backreferences > before) return nothing;
    return { kind: "lookaround", body, isBehind: opening.includes("<"), isNegated };
  }

  function withRepeat(body: Pattern): Pattern {
    const bounds = boundsOf(tokens.at(-1) ?? "");
    if (!bounds) return body;
    tokens.pop();
    return { kind: "repeat", body, least: bounds[0], most: bounds[1] };
  }

  const pattern = readChoice();
  return { pattern, isExact: backreferences === 0 };
}

// Lazy or greedy makes no difference to whether there is a match.
function boundsOf(token: string): [least: number, most: number] | undefined {
  if (/^[*+?]/.test(token)) return [token[0] === "+" ? 1 : 0, token[0] === "?" ? 1 : Infinity];
  const [, least, comma, most] = /^\{(\d+)(,?)(\d*)\}/.exec(token) ?? [];
  if (least === undefined) return undefined;
  return [Number(least), comma ? Number(most || Infinity) : Number(least)];
}
