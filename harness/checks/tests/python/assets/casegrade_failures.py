"""Turns the exception that failed a test into the details of its result."""
import traceback

from casegrade_assertions import Statement, compared_by_unittest, shown_pair

MOST_TEXT = 200_000


def describe(error, report, is_assertion=None, compared=None):
    """`compared` are the two sides of a plain assert, where the framework knows them."""
    places = list(traceback.walk_tb(error.__traceback__))[::-1]
    details = {"message": text_of(error), "frames": report.frames(places)}
    in_tests = [(frame, line) for frame, line in places if report.is_instructors(frame.f_code.co_filename)]
    statements = [Statement(frame.f_code.co_filename, line) for frame, line in in_tests[:1] + in_tests[-1:]]
    if statements:
        details["statement"] = statements[-1].source
    is_students = any(frame["file"] in report.own for frame in details["frames"])
    if is_assertion is None:
        is_assertion = isinstance(error, AssertionError)
    if is_students or not is_assertion:
        details.update(describe_error(error, details["frames"], report))
    elif statements:
        details.update(describe_assertion(details["message"], places, statements[0], compared))
    return {key: value[:MOST_TEXT] for key, value in details.items() if value is not None}


def describe_error(error, frames, report):
    if isinstance(error, SystemExit):
        return {"error": "SystemExit", "message": f"the code called exit({error.code!r}), and did not return"}
    details = {"error": type(error).__name__, "frames": frames}
    if isinstance(error, SyntaxError) and error.lineno and report.path_of(error.filename or "<"):
        place = {"file": report.path_of(error.filename), "line": error.lineno}
        return {**details, "message": str(error.msg), "frames": [place, *frames]}
    cause = error.__cause__ or error.__context__
    if cause and not any(frame["file"] in report.own for frame in frames):
        inner = report.frames(list(traceback.walk_tb(cause.__traceback__))[::-1])
        details["frames"] = [frame for frame in inner if frame["file"] in report.own] + frames
    details["message"] = text_of(error).replace(report.root, "")
    return details


def describe_assertion(message, places, statement, compared):
    by_unittest = compared_by_unittest(places)
    if by_unittest:
        first, second, remark, is_ordered = by_unittest
        expected_at = 1 if is_ordered else statement.expected_side()
    elif compared and statement.is_plain_comparison():
        first, second = compared
        # The instructor's own message comes first, and pytest's account after it.
        remark = ("\n" + message).partition("\nassert ")[0].strip()
        expected_at = statement.expected_side()
    else:
        return {}
    if expected_at is None:
        return {}
    expected, actual = shown_pair(*((first, second) if expected_at == 0 else (second, first)))
    if expected[:MOST_TEXT] == actual[:MOST_TEXT]:
        return {}
    return {"message": remark, "expected": expected, "actual": actual}


def text_of(error):
    try:
        return str(error)
    except Exception:
        return ""
