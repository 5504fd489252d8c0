# Wrong: prints QuadA for quadA.
import sys

PATTERNS = {
    "QuadA": ["o-o", "| |", "o-o"],
    "QuadB": ["/*\\", "* *", "\\*/"],
    "QuadC": ["ABA", "B B", "CBC"],
    "QuadD": ["ABC", "B B", "ABC"],
    "QuadE": ["ABC", "B B", "CBA"],
}


def stretch(parts, length):
    first, middle, last = parts
    return ([first] + [middle] * (length - 2) + [last])[:length]


rows = sys.stdin.read().splitlines() or [""]
width, height = len(rows[0]), len(rows)
matches = [
    f"[{name}] [{width}] [{height}]"
    for name, pattern in PATTERNS.items()
    if width > 0 and rows == stretch(["".join(stretch(row, width)) for row in pattern], height)
]
print(" || ".join(matches) or "Not a quad function")
