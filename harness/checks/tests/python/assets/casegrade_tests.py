"""Runs the instructor's tests with pytest or unittest. runner-protocol.ts has the protocol."""
import json
import os
import sys

HERE = os.path.dirname(os.path.abspath(__file__))
SYSTEM_PYTHON = "/usr/bin/python3"


def load_framework(plan):
    """Before the student's folder is on the path, so that none of their files can stand in for it."""
    if plan["framework"] == "unittest":
        import casegrade_unittest

        return casegrade_unittest
    sys.path += [os.path.abspath(root) for root in plan["roots"] if root.startswith("test-libraries/")]
    try:
        import casegrade_pytest
    except ModuleNotFoundError as error:
        # A version manager's Python does not see Debian's packages.
        if error.name != "pytest" or sys.executable == SYSTEM_PYTHON:
            raise
        os.execv(SYSTEM_PYTHON, [SYSTEM_PYTHON, *sys.argv])
    return casegrade_pytest


def enable_disabled_tests():
    """A skip with a condition stays: it says that the test cannot run here."""
    import unittest

    unittest.skip = lambda reason: reason if callable(reason) else lambda test: test


def main():
    with open(os.path.join(HERE, "tests-plan.json"), encoding="utf-8") as file:
        plan = json.load(file)
    framework = load_framework(plan)
    import casegrade_gradescope
    import casegrade_setup
    from casegrade_report import Report

    report = Report(HERE, plan)
    casegrade_gradescope.install(report.own)
    casegrade_setup.prepare(plan, report)
    if plan["runDisabled"]:
        enable_disabled_tests()
    sys.argv = sys.argv[:1]
    framework.run(plan, report)
    report.finish()


# multiprocessing imports this file again in each child that it spawns.
if __name__ == "__main__":
    main()
