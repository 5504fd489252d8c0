// biome-ignore-all lint/suspicious/noControlCharactersInRegex: they are this file's subject.
// Bytes are handled as latin1 text, so that those which are not UTF-8 stay as they are.

const steering = [0x07, 0x08, 0x0d, 0x1b];
const titles = /\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)/g;
// A control sequence, any other escape, a control character, or text.
const pieces =
  /\x1b\[([0-?]*)[ -/]*([@-~])|\x1b[ -/]*[0-~]|([\x07\x08\r])|([^\x07\x08\r\x1b]+|\x1b)/g;
const characters = /[\xc0-\xff][\x80-\xbf]{0,3}|./gs;
// A terminal stops the cursor at its edge, so no count can make a line grow without bounds.
const lastColumn = 79;

/**
 * What a terminal shows of these bytes: no colours, and each line as it is after the cursor has
 * moved along it. Moves between lines are left out, so a cleared screen keeps its text.
 */
export function shownText(printed: Buffer): Buffer {
  if (!steering.some((byte) => printed.includes(byte))) return printed;
  const text = printed.toString("latin1").replace(titles, "");
  const lines = text.split("\n").map((line) => (/[\x07\x08\r\x1b]/.test(line) ? draw(line) : line));
  return Buffer.from(lines.join("\n"), "latin1");
}

function draw(line: string): string {
  const cells: (string | undefined)[] = [];
  let column = 0;
  for (const [, parameter, command, control, text] of line.matchAll(pieces)) {
    const amount = Number.parseInt(parameter ?? "", 10) || 0;
    const edge = Math.max(lastColumn, cells.length);
    if (text) for (const character of text.match(characters) ?? []) cells[column++] = character;
    else if (control === "\r") column = 0;
    else if (control === "\b") column = Math.max(0, column - 1);
    else if (command === "G") column = Math.min(edge, Math.max(0, amount - 1));
    else if (command === "C") column = Math.min(edge, column + (amount || 1));
    else if (command === "D") column = Math.max(0, column - (amount || 1));
    else if (command === "K" && amount === 2) cells.length = 0;
    else if (command === "K" && amount === 1) cells.fill(" ", 0, Math.min(column, lastColumn) + 1);
    else if ((command === "K" || command === "J") && amount === 0)
      cells.length = Math.min(cells.length, column);
  }
  return Array.from(cells, (cell) => cell ?? " ").join("");
}
