"""Runs tests with pytest, as a plug-in of it."""
import os
import sys

import pytest

from casegrade_failures import describe
from casegrade_gradescope import Decorated
from casegrade_imports import Assertions, open_folder

# These shuffle or repeat tests, so that a score would depend on luck.
UNWANTED_PLUGINS = ["randomly", "random_order", "rerunfailures"]
NO_AUTOLOAD = "PYTEST_DISABLE_PLUGIN_AUTOLOAD"


def run(plan, report):
    tests = list(filter(report.wants_file, plan["tests"]))
    if not tests:
        return
    plugin = Plugin(plan, report)
    options = ["-c", plan.get("settings") or os.devnull, "--rootdir", report.root]
    options += ["--confcutdir", report.root, "--continue-on-collection-errors"]
    options += ["--maxfail=0", "--tb=no", "--capture=no", "--color=no"]
    options += [f"-pno:{name}" for name in UNWANTED_PLUGINS]
    plugin.loads_plugins = not os.environ.get(NO_AUTOLOAD)
    os.environ[NO_AUTOLOAD] = "1"
    # pytest's own account goes to the stream that it finds at its start.
    sys.stdout = open(os.devnull, "w")
    code = pytest.main([*plan["flags"], *options, *(f"./{path}" for path in tests)], [plugin])
    if code not in (0, 1, 5):
        # The test that is running, if any, has stopped pytest. The others get a new process.
        report.flush()
        os._exit(int(code))


class Plugin:
    def __init__(self, plan, report):
        self.plan, self.report = plan, report
        self.assertions = Assertions(report.is_instructors)
        self.stdout = sys.stdout
        self.compared = self.outcome = self.decorated = None
        self.has_passed = False
        self.items = {}

    def pytest_addoption(self, pluginmanager):
        """Left to itself, pytest rewrites every plug-in's source on every run, as it cannot cache here."""
        if self.loads_plugins:
            pluginmanager.load_setuptools_entrypoints("pytest11")

    @pytest.hookimpl(hookwrapper=True)
    def pytest_load_initial_conftests(self):
        open_folder(self.plan, self.report)
        error = (yield).excinfo
        if error:
            cause = error[1].__cause__ or error[1].__context__ or error[1]
            self.report.result("", "failed", is_group=True, **describe(cause, self.report))
            self.report.finish()

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self):
        sys.stdout = self.stdout

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector):
        name = collector.nodeid if collector.nodeid != "." else ""
        is_file = isinstance(collector, pytest.Module) and name in self.plan["tests"]
        if is_file:
            self.report.start(name, is_group=True)
        outcome = yield
        self.assertions.restore()
        if outcome.excinfo:
            # Such as SystemExit, which pytest lets through.
            self.report.result(name, "failed", is_group=True, **describe(outcome.excinfo[1], self.report))
            return
        collected = outcome.get_result()
        if collected.skipped:
            self.report.result(name, "skipped", is_group=True, message=reason_of(collected))
        elif collected.failed:
            error = collected.call.excinfo.value
            if isinstance(error, pytest.Collector.CollectError):
                error = error.__cause__ or error
            self.report.result(name, "failed", is_group=True, **describe(error, self.report))
        elif is_file:
            self.report.result(name, "passed", is_group=True)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items):
        items[:] = [item for item in items if self.report.wants(item.nodeid)]
        self.items = {item.nodeid: item for item in items}
        if self.plan["runDisabled"]:
            for node in (node for item in items for node in item.listchain()):
                node.own_markers[:] = [mark for mark in node.own_markers if mark.name != "skip"]

    def pytest_runtest_logstart(self, nodeid):
        self.assertions.restore()
        self.compared = self.outcome = None
        self.has_passed = False
        self.report.start(nodeid)
        self.decorated = Decorated(getattr(self.items.get(nodeid), "function", None), self.report)

    def pytest_assertrepr_compare(self, left, right):
        self.compared = left, right

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call):
        made = (yield).get_result()
        if made.failed and call.excinfo and not self.has_failed():
            error = call.excinfo.value
            is_assertion = isinstance(error, (AssertionError, pytest.fail.Exception))
            self.outcome = "failed", describe(error, self.report, is_assertion, self.compared)

    def pytest_runtest_logreport(self, report):
        subtest = getattr(report, "context", None)
        if report.failed and not self.has_failed():
            self.outcome = "failed", {"message": str(report.longrepr)}
        if report.failed and subtest:
            values = [f"{name}={value}" for name, value in subtest.kwargs.items()]
            self.outcome[1].setdefault("subtest", ", ".join(filter(None, [subtest.msg, *values])))
        if report.skipped and not self.outcome:
            self.outcome = "skipped", {"message": reason_of(report)}
        self.has_passed |= report.passed and report.when == "call" and not subtest

    def pytest_runtest_logfinish(self, nodeid):
        status, details = self.outcome or ("passed" if self.has_passed else "failed", {})
        self.decorated.finish(nodeid, status, details)

    def has_failed(self):
        return self.outcome is not None and self.outcome[0] == "failed"


def reason_of(report):
    if hasattr(report, "wasxfail"):
        return "it is expected to fail"
    return str(report.longrepr[2]).replace("Skipped: ", "", 1) if type(report.longrepr) is tuple else ""
