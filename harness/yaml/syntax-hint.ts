import type { ErrorCode, YAMLError } from "yaml";

const quoteIt = 'Put text in quotes when it holds ": " or starts with a sign such as [ { * & @ %.';
const alignIt =
  "Line up the keys of a mapping and the dashes of a list. A block of text whose first line starts with spaces needs its indentation given, as in `|2`.";

const hints: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: "Indent with spaces.",
  BAD_DQ_ESCAPE: "Inside double quotes a backslash starts an escape. Use single quotes, or \\\\.",
  BAD_INDENT: alignIt,
  BAD_SCALAR_START: quoteIt,
  BLOCK_AS_IMPLICIT_KEY: `${quoteIt} Otherwise, check this line's indentation.`,
  MULTIPLE_DOCS: 'Remove the "---" line, or indent it if it belongs to a block of text.',
  RESOURCE_EXHAUSTION: "The nesting is too deep.",
};

export function syntaxHint({ code, message }: YAMLError, text: string): string {
  // What comes with text that was copied from a web page or a chat.
  const lines = text.split("\n");
  const spaceAt = lines.findIndex((line) => /^[ -]*(\w+:)?\u00a0/.test(line));
  if (spaceAt !== -1)
    return `Line ${spaceAt + 1} has a no-break space. Type a plain one in its place.`;
  if (lines.some((line) => line.startsWith("```"))) return "Remove the ``` lines.";
  if (/^Flow .* end with/.test(message)) return "A [ or { on this line or above is not closed.";
  return hints[code] ?? `${quoteIt} Close every quote and bracket. ${alignIt}`;
}
