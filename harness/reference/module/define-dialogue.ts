/** A line to type, without its newline, or the end of the input. */
export type SentLine = string | { eof: true };

/** A turn as in the YAML. A string stands for `{ send }`. */
export type GeneratedTurn =
  string | { send?: SentLine; expect?: GeneratedText; then?: "waits" | "exits" };

export type GeneratedText =
  | string
  | { contains: string }
  | { regex: string }
  | { anyOf: readonly GeneratedText[] }
  | { allOf: readonly GeneratedText[] }
  | { not: GeneratedText };
