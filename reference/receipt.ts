import { defineReference, fc, raises, tuple } from "casegrade";

type Item = [quantity: number, name: string, cents: number];

// Without render, which the test suites check.
const functions = {
  parse(line: string): (number | string)[] {
    const [quantity = "", name = "", price = ""] = line.split(/ [x@] /);
    if (Number(quantity) === 0) throw raises("ValueError", "quantity");
    return tuple([Number(quantity), name, Number(price.replace(".", ""))]);
  },

  total(items: Item[], { tax = 0 } = {}): number {
    const cents = items.reduce((sum, item) => sum + costOf(item), 0);
    return Math.round((cents * (100 + tax)) / 100);
  },

  names: (items: Item[]): Set<string> => new Set(items.map(([, name]) => name)),

  sort_by_cost(items: Item[]): void {
    items.sort((a, b) => costOf(b) - costOf(a));
  },
};

function costOf([quantity, , cents]: Item): number {
  return quantity * cents;
}

const item = fc.tuple(
  fc.integer({ min: 1, max: 12 }),
  fc.constantFrom("tea", "egg", "rye bread"),
  fc.integer({ min: 1, max: 2000 }),
);

const basket = fc.array(item.map(tuple<number | string>), { maxLength: 5 });

export default defineReference({
  exports: functions,
  generators: {
    lines: item.map(([quantity, name, cents]) => ({
      call: { function: "parse", args: [`${quantity} x ${name} @ ${(cents / 100).toFixed(2)}`] },
    })),
    totals: fc.tuple(basket, fc.option(fc.nat(25), { freq: 3 })).map(([items, tax]) => ({
      call: { function: "total", args: [items], kwargs: tax === null ? {} : { tax } },
    })),
    names: basket.map((items) => ({ call: { function: "names", args: [items] } })),
  },
});
