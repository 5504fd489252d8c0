"""Runs tests with unittest."""
import importlib
import os
import sys
import unittest

from casegrade_failures import describe
from casegrade_gradescope import Decorated
from casegrade_imports import Assertions, open_folder


def run(plan, report):
    assertions = Assertions(report.is_instructors)
    loader = unittest.TestLoader()
    open_folder(plan, report)
    for path in filter(report.wants_file, plan["tests"]):
        report.start(path, is_group=True)
        try:
            module = load(path, report.root)
            assertions.restore()
            tests = named(path, loader.loadTestsFromModule(module))
        except unittest.SkipTest as reason:
            report.result(path, "skipped", is_group=True, message=str(reason))
        except BaseException as error:
            report.result(path, "failed", is_group=True, **describe(error, report))
        else:
            wanted = {name: test for name, test in tests.items() if report.wants(name)}
            result = Result(report, assertions)
            Suite(wanted, result).run(result)


def load(path, root):
    folder, names = os.path.dirname(path), [os.path.basename(path)[:-3]]
    while folder and os.path.exists(os.path.join(root, folder, "__init__.py")):
        folder, package = os.path.split(folder)
        names.insert(0, package)
    sys.path.insert(0, os.path.join(root, folder).rstrip(os.sep))
    # Files in two folders may have one name.
    sys.modules.pop(".".join(names), None)
    return importlib.import_module(".".join(names))


def named(path, suite):
    tests = {}
    for test in flattened(suite):
        is_method = test.id().endswith(f"{type(test).__qualname__}.{test._testMethodName}")
        own = f"{type(test).__qualname__}::{test._testMethodName}" if is_method else test.id()
        name, number = f"{path}::{own}", 1
        while name in tests:
            number += 1
            name = f"{path}::{own}[{number}]"
        tests[name] = test
    return tests


def flattened(suite):
    for each in suite:
        yield from flattened(each) if isinstance(each, unittest.TestSuite) else [each]


class Suite(unittest.TestSuite):
    """Says which test is next before its class is set up, as that may hang or fail too."""

    _cleanup = False

    def __init__(self, tests, result):
        super().__init__()
        self.named, self.result = tests, result

    def __iter__(self):
        for name, test in self.named.items():
            self.result.begin(name, test)
            yield test
            self.result.end(test)


class Result(unittest.TestResult):
    def __init__(self, report, assertions):
        super().__init__()
        self.report, self.assertions = report, assertions
        self.name = self.last_name = self.outcome = self.fixture_outcome = self.decorated = None

    def begin(self, name, test):
        self.assertions.restore()
        self.name, self.outcome = name, None
        self.report.start(name)
        self.decorated = Decorated(getattr(test, test._testMethodName, None), self.report)

    def end(self, test):
        status, details = self.outcome or self.fixture_outcome or ("failed", {})
        self.decorated.finish(self.name, status, details)
        self.last_name = self.name

    def note(self, test, status, **details):
        if not isinstance(test, unittest.TestCase):
            if not str(test).startswith("tearDown"):
                self.fixture_outcome = status, details
            elif self.last_name:
                self.report.result(self.last_name, status, **details)
        elif not self.outcome or self.outcome[0] != "failed":
            self.outcome = status, details

    def addSuccess(self, test):
        self.note(test, "passed")

    addUnexpectedSuccess = addSuccess

    def addError(self, test, error):
        self.note(test, "failed", **describe(error[1], self.report))

    addFailure = addError

    def addSkip(self, test, reason):
        self.note(test, "skipped", message=str(reason))

    def addExpectedFailure(self, test, error):
        self.note(test, "skipped", message="it is expected to fail")

    def addSubTest(self, test, subtest, error):
        if error and not (self.outcome and self.outcome[0] == "failed"):
            which = subtest.id()[len(test.id()) :].strip()
            self.note(test, "failed", **describe(error[1], self.report), subtest=which)
