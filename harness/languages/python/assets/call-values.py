# The part of call-runner.py that writes values as JSON. See model/call.ts.
import sys

MAX_DEPTH = 100
MAX_SIZE = 32_000_000
ESCAPES = {code: "\\u%04x" % code for code in [*range(32), 34, 92]}


class Json(str):
    """JSON that is ready. A large result is mostly integers and strings, and counts against the time limit."""


def encode(value):
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    return Encoder().encode(value, [])


class Encoder:
    def __init__(self):
        self.size = 0

    def encode(self, value, parents):
        self.size += 32 + (len(value) if isinstance(value, str) else 0)
        if self.size > MAX_SIZE or len(parents) > MAX_DEPTH:
            return other(value, "(too large)")
        if value is None:
            return {"type": "null"}
        if isinstance(value, bool):
            return {"type": "boolean", "value": value}
        if isinstance(value, int):
            return Json('{"type":"integer","digits":"%d"}' % value)
        if isinstance(value, float):
            digits = float.__repr__(value).replace("inf", "Infinity").replace("nan", "NaN")
            return {"type": "float", "digits": digits}
        if isinstance(value, str):
            return Json('{"type":"string","value":"%s"}' % value.translate(ESCAPES))
        if id(value) in parents:
            return other(value, "(itself)")
        within = [*parents, id(value)]
        # What is taken before the size runs out ends in a value that equals nothing.
        if isinstance(value, dict):
            pairs = (pair for pair in value.items() if self.size <= MAX_SIZE)
            return {"type": "map", "entries": [[self.encode(part, within) for part in pair] for pair in pairs]}
        if isinstance(value, list):
            return self.encode_items(value, None, within)
        if isinstance(value, (tuple, set, frozenset)):
            return self.encode_items(value, "tuple" if isinstance(value, tuple) else "set", within)
        if is_a(value, "numpy", "ndarray") and value.ndim > 0:
            # A matrix's rows are matrices again.
            rows = value.A if is_a(value, "numpy", "matrix") else value
            return self.encode_items(rows, "ndarray", within)
        plain = plain_scalar(value)
        return other(value, shown(repr, value)) if plain is value else self.encode(plain, within)

    def encode_items(self, items, tag, within):
        encoded = []
        for item in items:
            if self.size > MAX_SIZE:
                break
            encoded.append(self.encode(item, within))
        return {"type": "list", "items": encoded, "tag": tag}


def is_a(value, module, name):
    """Imports nothing: where there is such a value, its module is loaded."""
    found = getattr(sys.modules.get(module), name, None)
    return isinstance(found, type) and isinstance(value, found)


def plain_scalar(value):
    """The built-in value that a library's scalar stands for, or else the value itself."""
    try:
        if is_a(value, "numpy", "ndarray"):
            return value[()]
        if is_a(value, "numpy", "bool_"):
            return bool(value)
        if is_a(value, "numpy", "integer") and not is_a(value, "numpy", "timedelta64"):
            return int(value)
        if is_a(value, "numpy", "floating"):
            # float32(0.1) is the 0.1 that it prints as, and not 0.10000000149.
            is_whole = float(value).is_integer()
            return float(value if is_whole else sys.modules["numpy"].format_float_scientific(value))
        if is_a(value, "decimal", "Decimal") or is_a(value, "fractions", "Fraction"):
            is_long = value == value and (2**53 < value < 10**10_000 or 2**53 < -value < 10**10_000)
            return int(value) if is_long and value == int(value) else float(value)
    except Exception:
        pass
    return value


def other(value, text):
    return {"type": "other", "typeName": type(value).__name__, "shown": text}


def shown(show, value, length=500):
    try:
        return show(value)[:length]
    except Exception:
        return "<%s>" % type(value).__name__


def json(data):
    if type(data) is Json:
        return data
    if isinstance(data, dict):
        return "{%s}" % ",".join('"%s":%s' % (key, json(item)) for key, item in data.items() if item is not None)
    if isinstance(data, list):
        return "[%s]" % ",".join(map(json, data))
    if isinstance(data, str):
        return '"%s"' % data.translate(ESCAPES)
    return str(data).lower()
