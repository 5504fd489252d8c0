"""Lists the steps of checks that are written in Python: check50_record.py FOLDER FILE."""
import builtins
import inspect
import json
import os
import random
import re
import shutil
import sys
import tempfile

import check50_api as api
from check50_files import NewFile, StudentFile
from check50_paths import Path, Unsupported, frames_in, merged, must_raise
from check50_results import follow_patterns

MOST_PATHS = 200
root = os.path.abspath("suite")
work = os.path.join(os.path.realpath(tempfile.mkdtemp()), "work")
real_import, real_open, real_stat = builtins.__import__, builtins.open, os.stat


def is_of_suite(frame):
    """Whether the suite's own code is the nearest caller that is not in Python's library."""
    while frame and frame.f_code.co_filename.startswith((sys.base_prefix + "/lib", "<frozen ")):
        if "importlib" in frame.f_code.co_filename:
            return False
        frame = frame.f_back
    return bool(frame) and frame.f_code.co_filename.startswith(root)


def require_known(path):
    """The student's files are not here, so nothing true can be said of an absent one."""
    if isinstance(path, int) or not os.path.abspath(path).startswith(work):
        return
    if not os.access(path, os.F_OK):
        raise Unsupported(f"it works on {os.path.relpath(path)} in Python")


def watch(event, args):
    if not event.startswith(("open", "os.", "subprocess.", "glob.", "socket.")):
        return
    if not Path.current or not is_of_suite(sys._getframe(1)):
        return
    if event == "open":
        return None if args[2] & os.O_TRUNC else require_known(args[0])
    if event in ("os.remove", "os.rename"):
        return require_known(args[0])
    if event != "os.mkdir":
        raise Unsupported(f"it uses {event}")


def watched_stat(path, *args, **options):
    if Path.current and is_of_suite(sys._getframe(1)):
        require_known(path)
    return real_stat(path, *args, **options)


def watched_open(file, mode="r", *args, **options):
    caller = sys._getframe(1).f_code.co_filename
    if not Path.current or not caller.startswith(root):
        return real_open(file, mode, *args, **options)
    # The hook takes this function for the caller, and so lets everything through.
    if mode in ("r", "rt") and not os.access(file, os.F_OK):
        return StudentFile(os.path.relpath(file))
    if "w" not in mode:
        require_known(file)
    opened = real_open(file, mode, *args, **options)
    return NewFile(os.path.relpath(file), opened) if mode in ("w", "wt") else opened


def lenient_import(name, scope=None, names=None, wanted=(), level=0):
    try:
        return real_import(name, scope, names, wanted, level)
    except ModuleNotFoundError:
        if not str((scope or {}).get("__file__")).startswith(root):
            raise
        if Path.current:
            raise Unsupported(f"it imports {name}") from None
        top = name.split(".")[0]
        return api.Absent(name) if wanted else sys.modules.get(top) or api.Absent(top)


def play(check):
    """Runs a check after those that it depends on. Gives what it returns, and its first step."""
    state = play(check.dependency)[0] if check.dependency else None
    path = Path.current
    path.tip, first = None, len(path.steps)
    takes_state = bool(inspect.signature(check).parameters)
    return check(state) if takes_state else check(), first


def record(check, known):
    """`known` has the choices with which each earlier check passes."""
    given = known.get(check.dependency.__name__) if check.dependency else []
    if given is None:
        raise Unsupported(f'it depends on "{title(check.dependency)}"')
    passing, choices = [], given
    for _ in range(MOST_PATHS):
        os.chdir(root)
        shutil.rmtree(work, ignore_errors=True)
        os.mkdir(work)
        os.chdir(work)
        random.seed(0)
        path = Path(choices)
        try:
            _, first = play(check)
            if path.has_quoted:
                raise Unsupported("it works on the student's output or files in Python")
            passing.append(path)
        except api.Failure:
            pass
        except (Unsupported, Exception) as error:
            if path.taken == len(given) or not any(map(must_raise, frames_in(error, root))):
                raise
        finally:
            Path.current = None
        choices = path.next_choices()
        if choices is None or choices[: len(given)] != given:
            break
    else:
        raise Unsupported("it tests the program's result in too many ways")
    if not passing:
        raise Unsupported("no result passes it without a submission")
    steps = merged(passing)
    known[check.__name__] = passing[0].choices
    return {"earlier": steps[:first], "steps": steps[first:], "tip": passing[0].tip}


def title(check):
    return " ".join((check.__doc__ or check.__name__).split())


def place_of(error, check=None):
    frames = frames_in(error, root)
    if frames:
        file, line = frames[-1].filename, frames[-1].lineno
    elif check:
        code = inspect.unwrap(check).__code__
        file, line = code.co_filename, code.co_firstlineno
    else:
        file, line = getattr(error, "filename", None) or main_file, getattr(error, "lineno", 1)
    return {"file": os.path.relpath(file, api.suite_folder), "line": line, "column": 1}


def problem(error, check=None):
    said = str(error) if isinstance(error, Unsupported) else f"it raises {error!r}"
    if isinstance(error, TypeError) and re.search("Output|ExitCode|Text|StudentFile", said):
        said = "it works on the student's output or files in Python"
    return {"problem": said, "place": place_of(error, check)}


def record_all():
    try:
        module = api.load("checks", main_file)
    except BaseException as error:
        return problem(error)
    known, found = {}, []
    # As in check50, a check counts only if the main file has it.
    for name, check in api.checks.items():
        if getattr(module, name, None) is not check:
            continue
        about = {"id": name, "name": title(check), "place": place_of(Exception(), check)}
        about["dependency"] = check.dependency and check.dependency.__name__
        try:
            found.append({**about, **record(check, known)})
        except BaseException as error:
            found.append({**about, **problem(error, check)})
    return {"checks": found, "contents": api.contents}


main_file = os.path.join(api.suite_folder, sys.argv[2])
answer_file = os.path.join(os.path.dirname(os.path.abspath(__file__)), "listing.json")
sys.path.append(api.suite_folder)
api.install()
follow_patterns()
builtins.__import__, builtins.open, os.stat = lenient_import, watched_open, watched_stat
sys.addaudithook(watch)
answer = record_all()
with open(answer_file, "w") as out:
    json.dump(answer, out)
