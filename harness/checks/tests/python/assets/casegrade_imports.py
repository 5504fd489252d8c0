"""Lets the tests import the student's modules, and keeps those from replacing the tests' tools."""
import builtins
import os
import sys
import unittest
from contextlib import suppress
from importlib.machinery import PathFinder

FRAMEWORK = {"unittest", "pytest", "_pytest", "pluggy", "sys", "builtins", "__main__"}


class InstalledFirst:
    """A student's math.py must not decide what math.isclose says."""

    def __init__(self, names):
        self.names = names
        self.path = list(sys.path)

    def find_spec(self, name, path=None, target=None):
        spec = PathFinder.find_spec(name, self.path) if name in self.names else None
        return spec if spec and spec.origin else None


def open_folder(plan, report):
    roots = [os.path.abspath(root) for root in plan["roots"]]
    theirs = {
        os.path.relpath(path, root).split(os.sep)[0].split(".")[0]
        for path in plan["own"]
        for root in roots
        if path.endswith(".py")
    }
    preferred = theirs.intersection(plan["preferred"]) - FRAMEWORK
    keep_for_libraries(preferred.intersection(getattr(sys, "stdlib_module_names", ())), report)
    for name in [name for name in sys.modules if name.split(".")[0] in preferred]:
        del sys.modules[name]
    sys.meta_path.insert(sys.meta_path.index(PathFinder), InstalledFirst(theirs - preferred))
    sys.path[:0] = roots


def keep_for_libraries(names, report):
    """Where the task is to write queue.py, the framework still needs Python's own."""
    usual, kept = builtins.__import__, {}
    for name in names:
        with suppress(ImportError):
            kept[name] = usual(name)

    def by_importer(name, globals=None, locals=None, fromlist=(), level=0):
        importer = name in kept and level == 0 and (globals or {}).get("__file__")
        if importer and not report.path_of(importer):
            return kept[name]
        return usual(name, globals, locals, fromlist, level)

    if kept:
        builtins.__import__ = by_importer


class Assertions:
    """Puts back what the student's code has replaced in unittest.TestCase."""

    def __init__(self, is_instructors):
        self.is_instructors = is_instructors
        self.members = {
            name: member
            for name, member in vars(unittest.TestCase).items()
            if name.startswith(("assert", "fail", "_call")) or name in ("run", "__call__", "subTest")
        }

    def restore(self):
        now = vars(unittest.TestCase)
        for name, member in self.members.items():
            if now.get(name) is member:
                continue
            code = getattr(now.get(name), "__code__", None)
            if not (code and self.is_instructors(code.co_filename)):
                setattr(unittest.TestCase, name, member)
