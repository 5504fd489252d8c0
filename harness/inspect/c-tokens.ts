export interface Token {
  text: string;
  file: string;
  line: number;
}

const lexeme = new RegExp(
  [
    /^# (?<line>\d+) "(?<file>(?:[^"\\\n]|\\.)*)".*\n/,
    /(?<skipped>\/\*[\s\S]*?(?:\*\/|$(?!\n))|\/\/(?:\\\n|.)*|\\\n|\n|[^\S\n]+)/,
    /(?:u8|[uUL])?R"(?<fence>[^\s()\\]{0,16})\([\s\S]*?\)\k<fence>"/,
    /(?:u8|[uUL])?(?:"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\[\s\S])*')/,
    /\.?\d(?:[eEpP][-+]|'\w|[\w.])*/,
    /[\w$]+/,
    /->|\+\+|--|&&|\|\||::|##|\.\.\.|(?:<<|>>|[-+*/%&|^!=<>])=?|[\s\S]/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gm",
);

/** Splits C or C++ into tokens. Comments are dropped, and the preprocessor's line marks obeyed. */
export function* tokensOf(source: string): Generator<Token> {
  let [file, line] = ["", 1];
  for (const { 0: text, groups } of source.matchAll(lexeme)) {
    if (groups?.file !== undefined) {
      [file, line] = [
        groups.file.replace(/\\(.)/g, "$1").replace(/^(\.\/)+/, ""),
        Number(groups.line),
      ];
      continue;
    }
    if (groups?.skipped === undefined) yield { text, file, line };
    if (text.includes("\n")) line += text.split("\n").length - 1;
  }
}

/** The lines on which `code` stands in `tokens`, whatever the spacing. */
export function linesWith(code: string, tokens: readonly Token[]): number[] {
  const wanted = [...tokensOf(code)].map(({ text }) => text);
  const starts = tokens.filter((_, start) =>
    wanted.every((text, offset) => tokens[start + offset]?.text === text),
  );
  return wanted.length > 0 ? [...new Set(starts.map(({ line }) => line))] : [];
}
