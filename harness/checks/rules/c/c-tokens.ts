import { posix } from "node:path";

export interface Token {
  text: string;
  file: string;
  line: number;
}

/** A stretch of the preprocessor's output that comes from one file. */
export interface Region {
  /** The line that announces it. */
  mark: string;
  text: string;
  file: string;
  line: number;
}

// What is left open runs to its end, or each later quote would start the search again.
const lexeme = new RegExp(
  [
    /(?<skipped>\/\*[\s\S]*?(?:\*\/|$)|\/\/(?:\\\n|.)*|\\\n|\s+)/,
    /(?:u8|[uUL])?R"(?<fence>[^\s()\\]{0,16})\([\s\S]*?(?:\)\k<fence>"|$)/,
    /(?:u8|[uUL])?(?:"(?:[^"\\\n]|\\[\s\S])*"?|'(?:[^'\\\n]|\\[\s\S])*'?)/,
    /\.?\d(?:[eEpP][-+]|'\w|[\w.])*/,
    /[\w$\x80-\uffff]+/,
    /<:(?!:[^:>])|:>|<%|%>|%:/,
    /->|\+\+|--|&&|\|\||::|##|\.\.\.|(?:<<|>>|[-+*/%&|^!=<>])=?|[\s\S]/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

const digraphs = new Map(Object.entries({ "<:": "[", ":>": "]", "<%": "{", "%>": "}", "%:": "#" }));
const lineMark = /^(?=# \d)(?<!\\[ \t]*\n)(# (\d+) "((?:[^"\\\n]|\\.)*)"[ \d]*\n)/m;

export function regionsOf(preprocessed: string): Region[] {
  const parts = preprocessed.split(lineMark);
  const regions: Region[] = [];
  for (let at = 1; at < parts.length; at += 4) {
    const [mark = "", line, quoted = "", text = ""] = parts.slice(at, at + 4);
    const file = posix.normalize(quoted.replace(/\\(.)/g, "$1"));
    regions.push({ mark, text, file, line: Number(line) });
  }
  return regions;
}

/** Splits C or C++ into tokens. Comments are dropped. */
export function tokensOf({ text: source, file, line }: Omit<Region, "mark">): Token[] {
  const tokens: Token[] = [];
  for (const { 0: text, groups } of source.matchAll(lexeme)) {
    if (groups?.skipped === undefined)
      tokens.push({ text: digraphs.get(text) ?? text, file, line });
    if (text.includes("\n")) line += text.split("\n").length - 1;
  }
  return tokens;
}

/** The first token on each line where `code` stands in `tokens`, whatever the spacing. */
export function placesOf(code: string, tokens: readonly Token[]): Token[] {
  const wanted = tokensOf({ text: code, file: "", line: 1 }).map(({ text }) => text);
  if (wanted.length === 0) return [];
  return tokens
    .filter((_, start) => wanted.every((text, offset) => tokens[start + offset]?.text === text))
    .filter(({ file, line }, at, all) => all[at - 1]?.line !== line || all[at - 1]?.file !== file);
}
