"""Finds the two values of a failed assertion, and which of them is the expected one."""
import ast
import pprint
import re
import textwrap
import tokenize

OF_TWO = re.compile(r"assert(Is|(Almost|List|Tuple|Set|Dict|Sequence|MultiLine)?Equals?)$")
OF_ONE = {"assertTrue": True, "assertFalse": False, "assertIsNone": None}
SAYS_EXPECTED = re.compile(r"expect|^exp$|want|correct|reference|^ref$|^approx$", re.I)
SAYS_ACTUAL = re.compile(r"actual|result|^res$|^got$|output|student|observed", re.I)
MAKES_VALUE = {"set", "frozenset", "list", "tuple", "dict", "range", "float", "sorted", "str", "len"}


def compared_by_unittest(places):
    """Both values, the instructor's message, and whether the second value is surely the expected one."""
    for frame, _ in reversed(places):
        name = frame.f_code.co_name
        if frame.f_globals.get("__name__") != "unittest.case" or not name.startswith("assert"):
            continue
        _, first, second = (frame.f_locals.get(each) for each in (*frame.f_code.co_varnames, "", "")[:3])
        remark = str(frame.f_locals.get("msg") or "")
        # assertTrue and its kin have put their own words before the message by now.
        if name in OF_ONE:
            own = remark if name == "assertIsNone" else remark.partition(" : ")[2]
            return first, OF_ONE[name], own, True
        return (first, second, remark, False) if OF_TWO.match(name) else None
    return None


def shown_pair(*values):
    if all(type(value) is str for value in values) and any("\n" in value for value in values):
        return values
    return tuple(shown(value) for value in values)


def shown(value):
    try:
        return repr(value) if isinstance(value, str) else pprint.pformat(value, width=60)
    except Exception:
        return f"<{type(value).__name__}>"


trees = {}


def parsed(path):
    if path not in trees:
        try:
            with tokenize.open(path) as file:
                source = file.read()
            trees[path] = source.split("\n"), ast.parse(source)
        except (OSError, SyntaxError, ValueError):
            trees[path] = [], ast.parse("")
    return trees[path]


class Statement:
    """The statement of a test that holds a line."""

    def __init__(self, path, line):
        lines, node = parsed(path)
        self.function = self.node = self.source = None
        while node:
            if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
                self.function = node
            if isinstance(node, ast.stmt):
                self.node = node
            inner = (each for each in ast.iter_child_nodes(node) if hasattr(each, "body") or isinstance(each, ast.stmt))
            node = next((each for each in inner if holds(each, line)), None)
        if self.node:
            self.source = textwrap.dedent("\n".join(lines[self.node.lineno - 1 : self.node.end_lineno]))

    def is_plain_comparison(self):
        test = self.node.test if isinstance(self.node, ast.Assert) else None
        return isinstance(test, ast.Compare) and [type(op) for op in test.ops] in ([ast.Eq], [ast.Is])

    def expected_side(self):
        """0 or 1. Suites disagree on the order, so where the source does not show it, None."""
        if self.is_plain_comparison():
            sides = [self.node.test.left, self.node.test.comparators[0]]
        else:
            call = getattr(self.node, "value", None)
            is_assertion = isinstance(call, ast.Call) and OF_TWO.match(name_of(call.func))
            sides = call.args[:2] if is_assertion else []
        if len(sides) != 2:
            return None
        first, second = (self.looks_expected(side) for side in sides)
        return None if first == second else int(second > first)

    def looks_expected(self, node, depth=0):
        """From 2 for a constant to -2 for a result."""
        name = name_of(node)
        if SAYS_EXPECTED.search(name):
            return 2
        if isinstance(node, ast.Name):
            value = self.value_of(name) if depth < 3 else None
            score = self.looks_expected(value, depth + 1) if value else 0
            return score or (-2 if SAYS_ACTUAL.search(name) else 0 if value else 1)
        if isinstance(node, ast.Call) and name not in MAKES_VALUE:
            return -1
        if isinstance(node, ast.Attribute):
            return 1 if name.isupper() else -1
        inner = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
        return min((self.looks_expected(each, depth) for each in inner if isinstance(each, ast.expr)), default=2)

    def value_of(self, name):
        """What the test last assigned to a variable. An empty list, say, is yet to be filled."""
        nodes = ast.walk(self.function) if self.function else []
        earlier = [
            each
            for each in nodes
            if isinstance(each, ast.Assign) and each.lineno < self.node.lineno
            if any(name_of(inner) == name for target in each.targets for inner in ast.walk(target))
        ]
        value = max(earlier, key=lambda each: each.lineno).value if earlier else None
        is_mutable = isinstance(value, (ast.List, ast.Dict, ast.Set))
        return ast.Attribute(attr="") if is_mutable and self.uses(name) > 2 else value

    def uses(self, name):
        """A list that is used between its assignment and the assertion may have been changed."""
        return sum(isinstance(each, ast.Name) and each.id == name for each in ast.walk(self.function))


def holds(node, line):
    return hasattr(node, "lineno") and node.lineno <= line <= node.end_lineno


def name_of(node):
    if isinstance(node, ast.Call):
        return name_of(node.func)
    return getattr(node, "id", None) or getattr(node, "attr", "")
