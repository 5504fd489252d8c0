import { commandOf, fieldsOf, noteOtherKeys, textOf, type Value } from "../source-file.ts";
import type { Notices } from "../suite.ts";
import type { Action, Step } from "./step.ts";

const escapes: Record<string, string> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  v: "\v",
  n: "\n",
  t: "\t",
  r: "\r",
  "\\": "\\",
  '"': '"',
  "'": "'",
};

/** One step of a check, with its texts as check50 comes to see them. */
export function readStep(item: Value, notices: Notices): Step {
  const fields = fieldsOf(item, "a step");
  noteOtherKeys(fields, ["run", "stdin", "stdout", "exit"], notices);
  const [run, stdin, stdout, exit] = ["run", "stdin", "stdout", "exit"].map((key) =>
    fields.get(key),
  );
  const command = run && unescaped(commandOf(run, '"run"'));
  if (command?.includes("\0")) throw item.error('"run" cannot hold a NUL character');
  if (!command) throw item.error('this step has no "run" command');
  const actions: Action[] = [];
  if (stdin)
    actions.push({ kind: "send", line: linesOf(stdin, '"stdin"', notices), prompt: false });
  const text = stdout && linesOf(stdout, '"stdout"', notices);
  if (text) actions.push({ kind: "expect", pattern: { text, source: escapeRegex(text) } });
  return { command, actions, exits: [exit ? exitCodeOf(exit) : 0], mayDie: !exit };
}

function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

function linesOf(value: Value, what: string, notices: Notices): string {
  const lines = value.items().map((line: Value) => {
    const typed = textOf(line, what);
    const read = line.origin.plain ? asPythonPrints(typed) : typed;
    if (read !== typed)
      notices.add(line.place, `check50 reads ${typed} as ${read}, and so does this case.`);
    return unescaped(read);
  });
  return lines.join("\n");
}

// check50 pastes each text into a string of Python source.
function unescaped(text: string): string {
  return text.replace(
    /\\(?:([0-7]{1,3})|(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U000[\da-fA-F]{5})|(.))/g,
    (whole, octal?: string, hex?: string, letter = "") => {
      if (octal) return String.fromCodePoint(Number.parseInt(octal, 8));
      return hex
        ? String.fromCodePoint(Number.parseInt(hex.slice(1), 16))
        : (escapes[letter] ?? whole);
    },
  );
}

/** Python's YAML gives an unquoted word a type, and check50 turns that back into text. */
function asPythonPrints(word: string): string {
  if (/^([Yy]es|YES|[Tt]rue|TRUE|[Oo]n|ON)$/.test(word)) return "True";
  if (/^([Nn]o|NO|[Ff]alse|FALSE|[Oo]ff|OFF)$/.test(word)) return "False";
  const sign = word.startsWith("-") ? "-" : "";
  const digits = word.replace(/^[-+]/, "").replace(/(?!^)_/g, "");
  if (/^0[0-7]+$/.test(digits)) return String(Number.parseInt(sign + digits, 8));
  if (/^(0|[1-9]\d*|0x[\da-fA-F]+|0b[01]+)$/.test(digits))
    return String(BigInt(`${sign}1`) * BigInt(digits));
  if (/^[1-9]\d*(:[0-5]?\d)+$/.test(digits)) {
    return sign + digits.split(":").reduce((total, part) => 60 * total + Number(part), 0);
  }
  if (!/^\d+\.\d*$/.test(digits) && !/^\.\d+$/.test(word)) return word;
  const number = Number(digits);
  if (number > 0 && number < 1e-4) return sign + number.toExponential().replace(/-(\d)$/, "-0$1");
  return `${sign}${number}${Number.isInteger(number) ? ".0" : ""}`;
}

function exitCodeOf(value: Value): number {
  const text = textOf(value, '"exit"').trim();
  if (/^\d+$/.test(text) && Number(text) <= 255) return Number(text);
  throw value.error('"exit" must be a whole number from 0 to 255');
}
