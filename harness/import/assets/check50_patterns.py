"""Python's regular expressions, written in JavaScript's syntax."""
import re

from check50_paths import Unsupported

try:
    from re import _parser as parser
except ImportError:
    import sre_parse as parser

CATEGORIES = {"DIGIT": "d", "SPACE": "s", "WORD": "w"}
ESCAPES = {"\n": r"\n", "\t": r"\t", "\r": r"\r"}


def translate(pattern, flags=0):
    """`start` says that it matches only at the start, and `source` is then without its ^."""
    tree = parser.parse(pattern, flags)
    flags = tree.state.flags
    items = list(tree)
    start = bool(items) and anchor(items[0], flags) == "^"
    items = items[start:]
    is_text = not start and all(op.name == "LITERAL" and code != 13 for op, code in items)
    return {
        "text": "".join(chr(code) for _, code in items) if is_text else None,
        "start": start,
        "ignoresCase": bool(flags & re.I),
        "source": sequence(items, flags & ~re.I),
        "bothCases": sequence(items, flags),
    }


def sequence(items, flags):
    return "".join(part(op.name, value, flags) for op, value in items)


def part(op, value, flags):
    if op == "LITERAL":
        # check50's terminal ends each line with \r\n, and ours with \n.
        if value == 13:
            return r"(?:\r?)"
        both = cases(value, flags)
        return f"[{both}]" if len(both) > 1 else literal(value)
    if op == "NOT_LITERAL":
        return f"[^{member('LITERAL', value, flags)}]"
    if op == "ANY":
        return r"[\s\S]" if flags & re.S else r"[^\n]"
    if op == "IN":
        members = "".join(member(each.name, what, flags) for each, what in value)
        return members if len(value) == 1 and value[0][0].name == "CATEGORY" else f"[{members}]"
    if op == "AT":
        return anchor((parser.AT, value), flags)
    if op == "BRANCH":
        return f"(?:{'|'.join(sequence(each, flags) for each in value[1])})"
    if op == "SUBPATTERN":
        _, added, removed, inner = value
        return f"(?:{sequence(inner, (flags | added) & ~removed)})"
    if op in ("ASSERT", "ASSERT_NOT"):
        behind, sign = "<" if value[0] < 0 else "", "=" if op == "ASSERT" else "!"
        return f"(?{behind}{sign}{sequence(value[1], flags)})"
    if op in ("MAX_REPEAT", "MIN_REPEAT"):
        least, most, inner = value
        most = "" if most == parser.MAXREPEAT else most
        count = {(0, ""): "*", (1, ""): "+", (0, 1): "?"}.get((least, most), f"{{{least},{most}}}")
        body = sequence(inner, flags)
        is_one = len(inner) == 1 and inner[0][0].name in ("LITERAL", "ANY", "IN", "SUBPATTERN")
        return (body if is_one else f"(?:{body})") + count + ("?" if op == "MIN_REPEAT" else "")
    raise Unsupported("its pattern has a backreference, or another rare form")


def anchor(item, flags):
    if item[0].name != "AT":
        return None
    lines = flags & re.M
    return {
        "AT_BEGINNING": r"(?<![^\n])" if lines else "^",
        "AT_BEGINNING_STRING": "^",
        "AT_END": r"(?![^\n])" if lines else "$",
        "AT_END_STRING": "$",
        "AT_BOUNDARY": r"\b",
        "AT_NON_BOUNDARY": r"\B",
    }[item[1].name]


def member(op, value, flags):
    if op == "NEGATE":
        return "^"
    if op == "CATEGORY":
        letter = CATEGORIES[value.name.rsplit("_", 1)[1]]
        return "\\" + (letter.upper() if "NOT" in value.name else letter)
    if op == "LITERAL":
        return "".join(literal(ord(each), "-") for each in cases(value, flags))
    low, high = value
    others = {each for code in range(low, min(high, 0x24F) + 1) for each in cases(code, flags)}
    outside = sorted(each for each in others if not low <= ord(each) <= high)
    return f"{literal(low, '-')}-{literal(high, '-')}{''.join(outside)}"


def cases(code, flags):
    letter = chr(code)
    other = letter.swapcase()
    return letter + other if flags & re.I and other != letter and len(other) == 1 else letter


def literal(code, also=""):
    letter = chr(code)
    if letter in r"\^$.*+?()[]{}|" + also:
        return "\\" + letter
    return ESCAPES.get(letter) or (f"\\x{code:02x}" if code < 32 else letter)
