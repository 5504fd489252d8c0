def parse(line):
    quantity, rest = line.split(" x ", 1)
    name, price = rest.rsplit(" @ ", 1)
    if int(quantity) == 0:
        raise ValueError("the quantity must be at least 1")
    return [int(quantity), name, round(float(price) * 100)]


def total(items, tax=0):
    cents = sum(quantity * price for quantity, _, price in items)
    return (cents * (100 + tax) + 50) // 100


def names(items):
    return {name for _, name, _ in items}


def sort_by_cost(items):
    items.sort(key=lambda item: item[0] * item[2], reverse=True)


def row(label, cents, width):
    money = f"{cents // 100}.{cents % 100:02}"
    room = width - len(money) - 1
    return f"{label[:room]:{room}} {money}\n"


def render(items, width=24):
    rows = [row(f"{quantity} x {name}", quantity * price, width) for quantity, name, price in items]
    return "".join(rows) + "-" * width + "\n" + row("TOTAL", total(items), width)
