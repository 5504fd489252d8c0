// Tabs and newlines are layout, and the two joiners belong in emoji and in Persian names.
const harmful = /(?![\t\n\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\ufffe\uffff]/gu;

/** Text that cannot steer a terminal, reorder what is around it or break an XML file. */
export function harmless(text: string): string {
  return text.replace(harmful, escapeCharacter);
}

/** The same, for a name or a heading, which must also stay on its line. */
export function harmlessLine(text: string): string {
  return harmless(text).replace(/[\t\n]/g, escapeCharacter);
}

const shortEscapes: Record<string, string> = { "\0": "\\0", "\t": "\\t", "\n": "\\n", "\r": "\\r" };

/** One character as a programmer would write it: `\r`, `\x1B`, `\u200B`. */
export function escapeCharacter(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const hex = code.toString(16).toUpperCase();
  if (code < 0x80) return shortEscapes[character] ?? `\\x${hex.padStart(2, "0")}`;
  return code > 0xffff ? `\\u{${hex}}` : `\\u${hex.padStart(4, "0")}`;
}
