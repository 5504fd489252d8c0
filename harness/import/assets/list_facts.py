"""What the importer must know about one unittest test. list-tests.ts describes each field."""
import ast
import math
import os
import re
import sys

from casegrade_assertions import name_of, parsed

COMPILES = re.compile(r"\s*(gcc|g\+\+|cc|clang\S*|make|cmake|javac|rustc|ghc)(\s|$)")
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def file_of(module):
    path = os.path.relpath(os.path.realpath(getattr(module, "__file__", None) or "/"))
    return None if path.startswith(("..", ".casegrade")) else path


def facts_of(test):
    method = getattr(test, test._testMethodName)
    mark = lambda name: getattr(method, f"__{name}__", None)
    setter = getattr(method, "casegrade_setters", {}).get("set_score")
    source = Source(test)
    return {
        "label": f"{type(test).__qualname__}.{test._testMethodName}",
        "description": test.shortDescription(),
        "weight": amount(mark("weight") or 0),
        "number": mark("number"),
        "visibility": mark("visibility") and str(mark("visibility")),
        "tags": [str(tag) for tag in mark("tags") or []],
        "uncounted": why_uncounted(test, method, source),
        "scores": source.scores() if setter else None,
        "losesScore": bool(setter) and setter is not method.__func__,
        "definition": source.definition(),
        "leaves": source.leaves(),
    }


def amount(value):
    return value if isinstance(value, (int, float)) and math.isfinite(value) else repr(value)


def why_uncounted(test, method, source):
    if getattr(method, "__leaderboard_column__", None):
        return "for a leaderboard"
    if any(getattr(each, "__unittest_expecting_failure__", False) for each in (test, method)):
        return "expected to fail"
    # A skip with a condition may depend on the submission.
    owners = filter(None, [source.owner, source.function])
    if any(name_of(each) == "skip" for owner in owners for each in owner.decorator_list):
        return "skipped"
    return None


class Source:
    """The `def` of a test, if it is written in a class under the test's own name."""

    def __init__(self, test):
        name = test._testMethodName
        owner = next((each for each in type(test).__mro__ if name in vars(each)), type(test))
        self.file = file_of(sys.modules.get(owner.__module__))
        self.lines, self.module = parsed(self.file) if self.file else ([], ast.parse(""))
        self.owner = last_named(self.module.body, ast.ClassDef, owner.__qualname__)
        self.members = self.owner.body if self.owner else []
        self.function = last_named(self.members, FUNCTIONS, name)
        self.nodes = list(ast.walk(self.function)) if self.function else []

    def definition(self):
        if not self.function:
            return None
        first = min(each.lineno for each in [self.function, *self.function.decorator_list])
        before = max([self.owner.lineno] + [each.end_lineno for each in self.members if each.end_lineno < first])
        while first - 1 > before and self.lines[first - 2].lstrip().startswith("#"):
            first -= 1
        indent = re.match(r"\s*", self.lines[self.function.lineno - 1]).group()
        return {"file": self.file, "first": first, "last": self.function.end_lineno, "indent": indent}

    def scores(self):
        calls = [each for each in self.nodes if isinstance(each, ast.Call) and name_of(each) == "set_score"]
        return [score for call in calls for argument in call.args for score in constants(argument)]

    def leaves(self):
        called = {name_of(each) for each in self.nodes if isinstance(each, ast.Call)}
        helpers = [each for each in self.module.body + self.members if isinstance(each, FUNCTIONS)]
        nodes = self.nodes + [node for each in helpers if each.name in called for node in ast.walk(each)]
        if any(map(is_compile_command, nodes)):
            return "program"
        shared = self.shared_names()
        return "state" if any(self.changes(node, shared) for node in nodes) else None

    def shared_names(self):
        """The variables that outlive a test, and hold something that can be changed."""
        once = [each for each in self.module.body + self.members if isinstance(each, ast.Assign)]
        setup = last_named(self.members, FUNCTIONS, "setUpClass")
        once += [each for each in (ast.walk(setup) if setup else []) if isinstance(each, ast.Assign)]
        changeable = (ast.Call, ast.List, ast.Dict, ast.Set)
        return {name_of(target) for each in once if isinstance(each.value, changeable) for target in each.targets}

    def changes(self, node, shared):
        if isinstance(node, ast.Global):
            return True
        if isinstance(node, ast.Call):
            return isinstance(node.func, ast.Attribute) and name_of(node.func.value) in shared
        is_store = isinstance(node, (ast.Attribute, ast.Subscript)) and not isinstance(node.ctx, ast.Load)
        return is_store and name_of(node.value) in {*shared, "cls", "__class__", "type", self.owner.name}


def is_compile_command(node):
    """The start of a command, as a call's first argument, in a list, or in a variable."""
    if isinstance(node, (ast.Call, ast.List, ast.JoinedStr)):
        inner = getattr(node, "args", None) or getattr(node, "elts", None) or getattr(node, "values", [])
    else:
        inner = [node.value] if isinstance(node, ast.Assign) else []
    text = getattr(inner[0], "value", None) if inner else None
    return isinstance(text, str) and bool(COMPILES.match(text))


def constants(node):
    if isinstance(node, ast.IfExp):
        return constants(node.body) + constants(node.orelse)
    try:
        return [float(ast.literal_eval(node))]
    except (TypeError, ValueError):
        return []


def last_named(nodes, kind, name):
    return next((each for each in reversed(nodes) if isinstance(each, kind) and each.name == name), None)
