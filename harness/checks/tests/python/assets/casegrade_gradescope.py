"""Stands in for the package gradescope_utils, and scores a test as Gradescope's runner does.

The decorators leave the same attributes as the real ones, as some suites read or set those.
"""
import functools
import os
import sys
from importlib.machinery import ModuleSpec

PACKAGE = "gradescope_utils.autograder_utils"
# Python 3's subprocess for Python 2. Gradescope's samples import it, and so do suites made from them.
BACKPORT = "subprocess32"
# A bonus case counts the part of the score that lies between the test's weight and this.
BONUS_SCORE = os.environ.get("CASEGRADE_BONUS_SCORE")


def marking(**marks):
    def mark(test):
        for name, value in marks.items():
            setattr(test, f"__{name}__", value)
        return test

    return mark


def passing_setter(keyword, attribute, **marks):
    """The test gets a function under `keyword`, which keeps a value in its `attribute`."""

    def decorate(test):
        import inspect

        @functools.wraps(marking(**marks)(test))
        def wrapper(*args, **kwargs):
            return test(*args, **{**kwargs, keyword: lambda value: setattr(wrapper, attribute, value)})

        # pytest would look for a fixture of that name.
        signature = inspect.signature(test)
        others = [each for each in signature.parameters.values() if each.name != keyword]
        wrapper.__signature__ = signature.replace(parameters=others)
        wrapper.casegrade_setters = {**getattr(test, "casegrade_setters", {}), keyword: wrapper}
        return wrapper

    return decorate


DECORATORS = {
    "weight": lambda val: marking(weight=val),
    "number": lambda val: marking(number=str(val)),
    "visibility": lambda val: marking(visibility=val),
    "hide_errors": lambda val="Test failed": marking(hide_errors=val),
    "tags": lambda *tags: marking(tags=tags),
    "partial_credit": lambda weight: passing_setter("set_score", "__score__", weight=weight),
    "leaderboard": lambda column_name, sort_order="desc": passing_setter(
        "set_leaderboard_value",
        "__leaderboard_value__",
        leaderboard_column=column_name,
        leaderboard_sort_order=sort_order,
    ),
}


class JSONTestRunner:
    """Files of tests import it for their `__main__` part, which never runs here."""

    def __init__(self, stream=None, descriptions=True, verbosity=1, failfast=False, buffer=True,
                 visibility=None, stdout_visibility=None, post_processor=None, failure_prefix=""):
        self.failfast, self.visibility, self.post_processor = failfast, visibility, post_processor

    def run(self, suite):
        raise SuiteFound(suite, self)


class SuiteFound(BaseException):
    """Ends a script at the point where it would run its tests."""


class StandIn:
    """The first finder that Python asks, so that no file of a student's is taken for the package."""

    def __init__(self, own):
        def check_submitted_files(paths, base=None):
            if base is None:
                return [path for path in paths if os.path.normpath(path) not in own]
            return [path for path in paths if not os.path.isfile(os.path.join(base, path))]

        self.modules = {
            "gradescope_utils": {"__path__": []},
            PACKAGE: {"__path__": []},
            f"{PACKAGE}.decorators": DECORATORS,
            f"{PACKAGE}.files": {
                "check_submitted_files": check_submitted_files,
                "SUBMISSION_BASE": os.path.abspath(".casegrade/autograder/submission"),
            },
            f"{PACKAGE}.json_test_runner": {"JSONTestRunner": JSONTestRunner},
            BACKPORT: {},
        }

    def find_spec(self, name, path=None, target=None):
        return ModuleSpec(name, self) if name in self.modules else None

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        vars(module).update(self.modules[module.__name__])
        if module.__name__ == BACKPORT:
            sys.modules[BACKPORT] = __import__("subprocess")


def install(own):
    sys.meta_path.insert(0, StandIn(own))


class Decorated:
    """One run of a test's function. It is made after the test's start is reported."""

    def __init__(self, function, report):
        self.function, self.report = getattr(function, "__func__", function), report
        self.message = getattr(function, "__hide_errors__", None)
        # A function that is inherited, or has parameters, runs more than once.
        getattr(self.function, "__dict__", {}).pop("__score__", None)
        if self.message:
            report.mute()

    def finish(self, name, status, details):
        if self.message:
            self.report.unmute()
        score, weight = (getattr(self.function, name, None) for name in ("__score__", "__weight__"))
        if score is None and status == "passed" and BONUS_SCORE:
            score = weight or 0
        # Gradescope has no result for a test that is skipped, or has a subtest that fails.
        if score is not None and status != "skipped" and "subtest" not in details:
            status, details = scored(score, weight, status, details)
        if self.message and status != "passed":
            details = {"message": str(self.message), "credit": details.get("credit")}
        elif status == "failed" and self.report.setup_failure:
            details = {**details, "message": f"{details.get('message', '')}\n{self.report.setup_failure}"}
        self.report.result(name, status, **details)


def scored(score, weight, status, details):
    """A score that was set stands, even if the test fails later."""
    try:
        score, weight = float(score), float(weight or 0)
    except (TypeError, ValueError):
        return "failed", {"message": f"The test's score is {score!r}, which is not a number."}
    low, high = (weight, float(BONUS_SCORE)) if BONUS_SCORE else (0, weight)
    if high <= low:
        return (status, details) if score >= high else ("failed", details)
    # Ten times 0.1 is full marks.
    if score >= high * (1 - 1e-9):
        return "passed", {}
    tally = f"The test gave {score:g} of {high:g} points."
    message = "\n".join(filter(None, [details.get("message"), tally]))
    credit = (score - low) / (high - low) if score > low else 0
    return "failed", {**details, "message": message, "credit": credit}
