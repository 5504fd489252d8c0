"""Gives casegrade the tests that the autograder's own script would have run."""
import os
import runpy
import sys

from casegrade_gradescope import SuiteFound

COMMAND = []


def load_tests(loader, tests, pattern):
    sys.argv = COMMAND
    sys.path.insert(0, os.path.dirname(os.path.abspath(COMMAND[0])))
    try:
        runpy.run_path(COMMAND[0], run_name="__main__")
    except SuiteFound as found:
        return found.args[0]
    raise RuntimeError(f"{COMMAND[0]} ended before it came to the tests")
