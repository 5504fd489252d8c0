/** An exact, non-negative number. Thirds of a point must add up to the whole point. */
export interface Fraction {
  top: bigint;
  bottom: bigint;
}

export const zero: Fraction = { top: 0n, bottom: 1n };

/** The decimal that a person wrote: 0.1 is one tenth, not the nearest binary number. */
export function fraction(decimal: number): Fraction {
  if (Number.isSafeInteger(decimal)) return { top: BigInt(decimal), bottom: 1n };
  const [digits = "0", exponent = "0"] = decimal.toExponential().split("e");
  const [whole = "0", decimals = ""] = digits.split(".");
  const shift = Number(exponent) - decimals.length;
  const top = BigInt(whole + decimals) * 10n ** BigInt(Math.max(shift, 0));
  return reduced(top, 10n ** BigInt(Math.max(-shift, 0)));
}

const largestBottom = 1000;

/** The share that a program worked out: the result of 1 / 3 is one third. */
export function quotient(value: number): Fraction {
  for (let bottom = 1; bottom <= largestBottom; bottom++) {
    const top = Math.round(value * bottom);
    if (top / bottom === value) return { top: BigInt(top), bottom: BigInt(bottom) };
  }
  return fraction(value);
}

export function product(a: Fraction, b: Fraction): Fraction {
  return reduced(a.top * b.top, a.bottom * b.bottom);
}

export function sum(parts: readonly Fraction[]): Fraction {
  return parts.reduce(
    (a, b) => reduced(a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom),
    zero,
  );
}

/** `amount` times `part` over `whole`; nothing when `whole` is zero. */
export function share(amount: Fraction, part: Fraction, whole: Fraction): Fraction {
  if (whole.top === 0n) return zero;
  return reduced(amount.top * part.top * whole.bottom, amount.bottom * part.bottom * whole.top);
}

export function isLess(a: Fraction, b: Fraction): boolean {
  return a.top * b.bottom < b.top * a.bottom;
}

/** To the nearest hundredth, a half going up. */
export function hundredths({ top, bottom }: Fraction): number {
  return Number((top * 200n + bottom) / (bottom * 2n));
}

function reduced(top: bigint, bottom: bigint): Fraction {
  if (bottom === 1n) return { top, bottom };
  let [a, b] = [top, bottom];
  while (b !== 0n) [a, b] = [b, a % b];
  return { top: top / a, bottom: bottom / a };
}
