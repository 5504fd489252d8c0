"""Loads a Python suite without running its tests, and writes down what they are. See list-tests.ts."""
import json
import os
import re
import runpy
import sys
import traceback
import unittest

import casegrade_gradescope
from casegrade_setup import set_up
from casegrade_tests import load_framework
from casegrade_unittest import named
from list_facts import facts_of, file_of
from list_placeholders import MARK, Absent, Placeholder

ROOT = os.getcwd()
ANSWER = os.path.abspath(".casegrade/listing.json")


class Unloadable(Exception):
    """Its text is a traceback."""


def list_unittest(request):
    modules = {}
    load_module = unittest.TestLoader.loadTestsFromModule

    # A class that is imported has its tests in each file that imports it.
    def remember_module(loader, module, *args, **kwargs):
        suite = load_module(loader, module, *args, **kwargs)
        for name, test in named(file_of(module), suite).items():
            modules[id(test)] = test, file_of(module) and name
        return suite

    unittest.TestLoader.loadTestsFromModule = remember_module
    suite, runner = find_suite(request)
    tests = []
    for script_name, test in named("", suite).items():
        if type(test).__module__ == "unittest.loader":
            raise Unloadable(str(getattr(test, "_exception", f"{test._testMethodName} skips all its tests")))
        name = modules[id(test)][1] if id(test) in modules else name_by_class(test)
        tests.append({**facts_of(test), "name": name, "nameInScript": script_name})
    options = [name for name in ("failfast", "post_processor") if getattr(runner, name)]
    return {"tests": tests, "visibility": runner.visibility, "options": options}


def find_suite(request):
    try:
        if request["mode"] == "script":
            sys.argv = request["args"]
            sys.path.insert(0, os.path.dirname(os.path.abspath(sys.argv[0])))
            runpy.run_path(sys.argv[0], run_name="__main__")
        else:
            sys.path.insert(0, ROOT)
            runner = casegrade_gradescope.JSONTestRunner()
            unittest.main(None, argv=["unittest", *request["args"]], testRunner=runner)
    except casegrade_gradescope.SuiteFound as found:
        return found.args
    raise Unloadable("the script ends without giving tests to JSONTestRunner")


def name_by_class(test):
    module = sys.modules.get(type(test).__module__)
    file, is_plain = file_of(module), test._testMethodName.startswith("test")
    is_there = getattr(module, type(test).__qualname__, None) is type(test)
    return next(iter(named(file, [test]))) if file and is_plain and is_there else None


def list_pytest(request):
    import pytest

    tests, problems = [], []

    class Plugin:
        def pytest_exception_interact(self, call):
            error = call.excinfo.value
            problems.append(text_of(error.__cause__ or error.__context__ or error))

        def pytest_collection_finish(self, session):
            for item in session.items:
                for value in getattr(getattr(item, "callspec", None), "params", {}).values():
                    # Its id would have been the name of the student's function or class.
                    if isinstance(value, Placeholder):
                        problems.append(f"the name of {item.nodeid} depends on {value.casegrade_module}")
                marks = {mark.name for mark in item.iter_markers()}
                is_skipped = "skip" in marks or getattr(getattr(item, "obj", None), "__unittest_skip__", False)
                why = "skipped" if is_skipped else "expected to fail" if "xfail" in marks else None
                tests.append({"name": item.nodeid, "label": item.name, "uncounted": why})

    sys.path.insert(0, ROOT)
    options = ["--collect-only", "-qq", "--rootdir", ROOT, "-pno:cacheprovider"]
    code = pytest.main([*options, *request["args"]], [Plugin()])
    if problems or code not in (0, 5):
        raise Unloadable(problems[0] if problems else "")
    return {"tests": tests}


def text_of(error):
    return "".join(traceback.format_exception(type(error), error, error.__traceback__))


def problem_in(text):
    places = [
        {"file": os.path.relpath(os.path.realpath(file), ROOT), "line": int(line)}
        for file, line in re.findall(r'File "([^"<]+)", line (\d+)', text)
    ]
    own = [place for place in places if not place["file"].startswith(("..", ".casegrade"))]
    cause = text.strip().split("\n")[-1].replace("list_placeholders.NeedsModule: ", "")
    cause = cause.replace(ROOT + os.sep, "").replace(".casegrade/autograder", "/autograder")
    return {"problem": cause, "place": own[-1] if own else None}


def main():
    with open(".casegrade/request.json", encoding="utf-8") as file:
        request = json.load(file)
    absent = Absent()
    try:
        if request["mode"] == "pytest":
            load_framework({"framework": "pytest", "roots": []})
        casegrade_gradescope.install(set(request["own"]))
        set_up(request["namingAutograder"], request["own"], request.get("setup", ""))
        sys.meta_path.append(absent)
        answer = (list_pytest if request["mode"] == "pytest" else list_unittest)(request)
        for test in answer["tests"]:
            if MARK in f"{test['name']} {test['label']}":
                raise Unloadable(f"the name of {test['label']} depends on a module that is not here")
    except BaseException as error:
        answer = problem_in(str(error) if isinstance(error, Unloadable) else text_of(error))
    with open(ANSWER, "w", encoding="utf-8") as file:
        json.dump({**answer, "absent": sorted(absent.names)}, file)
    sys.stderr.flush()
    # A thread that the suite has started must not keep this process alive.
    os._exit(0)


main()
