import { isUtf8 } from "node:buffer";

/** The bytes as a string, with each byte that is not valid UTF-8 written as `\xFF`. */
export function escapeInvalidBytes(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  let text = "";
  for (let at = 0; at < bytes.length; ) {
    const length = [1, 2, 3, 4].find((size) => isUtf8(bytes.subarray(at, at + size)));
    text += length
      ? bytes.toString("utf8", at, at + length)
      : `\\x${bytes.toString("hex", at, at + 1).toUpperCase()}`;
    at += length ?? 1;
  }
  return text;
}

/** At most `limit` bytes as text: the start and the end, and how much was left out between. */
export function excerpt(bytes: Buffer, limit: number): string {
  if (bytes.length <= limit) return escapeInvalidBytes(bytes);
  const byLines = excerptByLines(bytes, limit);
  if (byLines) return byLines;
  const headEnd = characterStart(bytes, Math.floor(limit * 0.7));
  // Three bytes short, as the start of a character can lie that far back.
  const tailLength = Math.max(0, Math.floor(limit * 0.3) - 3);
  const tailStart = characterStart(bytes, bytes.length - tailLength);
  const head = escapeInvalidBytes(bytes.subarray(0, headEnd));
  const tail = escapeInvalidBytes(bytes.subarray(tailStart));
  return `${head}\n… ${count(tailStart - headEnd, "byte")} left out …\n${tail}`;
}

/** Where the lines are short enough, whole lines are left out, and counted. */
function excerptByLines(bytes: Buffer, limit: number): string | undefined {
  const headEnd = bytes.lastIndexOf("\n", Math.floor(limit * 0.7) - 1) + 1;
  const tailStart = bytes.indexOf("\n", bytes.length - Math.floor(limit * 0.3) - 1) + 1;
  if (headEnd < limit * 0.35 || tailStart === 0 || tailStart === bytes.length) return undefined;
  let lines = 0;
  for (let at = headEnd; at < tailStart; at = bytes.indexOf(10, at) + 1) lines++;
  const [head, tail] = [bytes.subarray(0, headEnd), bytes.subarray(tailStart)].map(
    escapeInvalidBytes,
  );
  return `${head}… ${count(lines, "line")} left out …\n${tail}`;
}

/** "1 case", "2,000 cases". */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${withCommas(amount)} ${amount === 1 ? noun : plural}`;
}

/** "2,000". `toLocaleString` would spend milliseconds on loading a locale. */
export function withCommas(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "a", "a and b", "a, b and c". */
export function listOf(items: readonly string[], conjunction = "and"): string {
  if (items.length < 2) return items.join("");
  return `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

export function firstLine(text = ""): string {
  return text.split("\n", 1)[0] ?? "";
}

export function indented(lines: readonly string[], prefix = "  "): string[] {
  return lines.map((line) => (line === "" ? line : prefix + line));
}

/** The first `most` items, and after them what `sayRest` makes of the number left out. */
export function firstFew(
  items: readonly string[],
  most: number,
  sayRest: (amount: number) => string,
): string[] {
  return items.length > most ? [...items.slice(0, most), sayRest(items.length - most)] : [...items];
}

/** Gives each wanted name, or where that is taken, "NAME (2)". */
export function namer(taken: readonly string[] = []): (wanted: string) => string {
  const names = new Set(taken);
  return (wanted) => {
    let name = wanted;
    for (let number = 2; names.has(name); number++) name = `${wanted} (${number})`;
    names.add(name);
    return name;
  };
}

/** One word of a POSIX shell command that stands for exactly `word`. */
export function shellQuote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

function characterStart(bytes: Buffer, offset: number): number {
  let at = offset;
  while (at > 0 && offset - at < 3 && ((bytes[at] ?? 0) & 0xc0) === 0x80) at--;
  return at;
}

export function hasWord(text: string, word: string): boolean {
  return text.split(/[^\w.+/-]+/).includes(word);
}

/** The matches of a global pattern, a line each. */
export function linesWith(text: string, pattern: RegExp): string {
  return text.match(pattern)?.join("\n") ?? "";
}
