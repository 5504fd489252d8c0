// Judges as Kattis's default output validator does.

export interface Flags {
  case_sensitive?: boolean;
  space_change_sensitive?: boolean;
  float_absolute_tolerance?: number;
  float_relative_tolerance?: number;
}

type Output = { bytes: { stdout?: Uint8Array } };
type Checker = (attempt: { expected?: Output; actual: Output }) => {
  pass: boolean;
  message?: string;
};

export function checker(flags: Flags): Checker {
  const pieces = flags.space_change_sensitive ? /[^ \t-\r]+|[ \t-\r]+/g : /[^ \t-\r]+/g;
  return ({ expected, actual }) => {
    const output = bytewise(actual);
    const [wanted, got] = [bytewise(expected).matchAll(pieces), output.matchAll(pieces)];
    for (;;) {
      const [want, have] = [wanted.next().value, got.next().value];
      if (!want && !have) return { pass: true };
      if (want && have && agree(want[0], have[0], flags)) continue;
      const line = output.slice(0, have?.index).split("\n").length;
      const message = `On line ${line}: expected ${show(want?.[0])}, but got ${show(have?.[0])}.`;
      return { pass: false, message };
    }
  };
}

function agree(want: string, have: string, flags: Flags): boolean {
  const { float_absolute_tolerance: absolute, float_relative_tolerance: relative } = flags;
  const number = (absolute ?? relative) === undefined ? Number.NaN : numberIn(want);
  if (Number.isFinite(number)) {
    const error = Math.abs(number - numberIn(have));
    return error <= Math.max(absolute ?? 0, (relative ?? 0) * Math.abs(number));
  }
  return want === have || (!flags.case_sensitive && lowerCase(want) === lowerCase(have));
}

/** As C's scanf reads a number, which can be hexadecimal. */
function numberIn(token: string): number {
  if (/^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(token)) return Number(token);
  const hex = /^([-+]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?(?:p([-+]?\d+))?$/i.exec(token);
  if (!hex) return Number.NaN;
  const [, sign, whole, fraction = "", power = "0"] = hex;
  const size = Number.parseInt(whole + fraction, 16) * 2 ** (Number(power) - 4 * fraction.length);
  return sign === "-" ? -size : size;
}

// Only the letters A to Z have a case.
function lowerCase(token: string): string {
  return token.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

function bytewise(output: Output | undefined): string {
  return Buffer.from(output?.bytes.stdout ?? []).toString("latin1");
}

function show(token: string | undefined): string {
  if (token === undefined) return "the end of the output";
  const text = Buffer.from(token.slice(0, 80), "latin1").toString();
  return JSON.stringify(token.length > 80 ? `${text}…` : text);
}
