# Loads a student's file, plays a call's steps and writes a CallReport. See compile/execute-call.ts.
# It imports only what is built in: anything else is slow to load, and a student's file can shadow it.
import gc
import io
import os
import sys

FOLDER = os.path.dirname(os.path.abspath(__file__))
HAS_REST = 4
MAX_MESSAGE = 100_000
NOTICED = {"leading": ""}

values = type(sys)("values")
with open(FOLDER + "/call-values.py", "rb") as part:
    exec(part.read(), vars(values))


class Refusal(BaseException):
    """A step cannot be made. Its argument is the outcome."""


def main():
    if os.path.exists(FOLDER + "/warm-start.py"):
        with open(FOLDER + "/warm-start.py", "rb") as script:
            code = script.read()
        exec(code, {"__name__": "warm_start"})
    report = open(FOLDER + "/report.json", "w", encoding="utf-8", errors="backslashreplace")
    steps = read_steps()
    streams = {1: os.dup(1), 2: os.dup(2)}
    module, load_error = load(sys.argv[1])
    start_steps(streams)
    step, outcome = play(module, steps)
    _, name, args, _, _, is_checked = steps[step] if steps else [""] * 6
    facts = {
        "step": step,
        "outcome": outcome,
        "arguments": [values.encode(arg) for arg in args] if is_checked else None,
        "loadError": load_error or cell_error(module, name, outcome),
        "leadingParameter": NOTICED["leading"],
    }
    report.write(values.json(facts))
    report.flush()
    flush([*gc.get_objects(), sys.__stdout__, sys.__stderr__])
    # The student's threads and atexit functions are no part of the call.
    os._exit(0)


def read_steps():
    with open(FOLDER + "/steps", encoding="utf-8") as file:
        code = compile(file.read(), "steps", "eval")
    return eval(code, {"np": standard_module("numpy")} if "np" in code.co_names else {})


def load(start):
    """Takes a file's path, or "-m" and the name of a module in a package."""
    package, entry = "", os.path.abspath(start)
    if start.startswith("-m"):
        package = start[2:].rpartition(".")[0]
        entry = os.path.abspath(os.path.join(os.environ["PYTHONPATH"], *start[2:].split(".")) + ".py")
    folder, name = os.path.split(entry)
    name = os.path.splitext(name)[0].replace("__main__", "main")
    module = type(sys)(package + "." + name if package else name)
    module.__file__, module.__package__ = entry, package or None
    sys.modules.setdefault(module.__name__, module)
    sys.path[0], sys.argv = os.getcwd() if package else folder, sys.argv[1:]
    try:
        with open(entry, "rb") as file:
            exec(compile(file.read(), entry, "exec"), vars(module))
        return module, None
    except BaseException as error:
        return module, describe(error)


def cell_error(module, name, outcome):
    """Of a notebook's cells that failed, the first that has the name which the call missed."""
    error = outcome.get("error", {})
    if "NameError" in error.get("classes", []):
        name = error["message"].partition("'")[2].partition("'")[0]
    elif outcome["kind"] == "returned" or outcome["kind"] == "raised":
        name = "def " + name
    for source, failure in vars(module).get("__failed_cells__", []):
        words = "".join(letter if letter.isalnum() or letter == "_" else " " for letter in source)
        if " %s " % name.split(".")[0] in " %s " % words:
            return describe(failure)
    return None


def start_steps(streams):
    flush([sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__])
    for number, original in streams.items():
        os.dup2(original, number)
        os.write(number, b"\0casegrade: loaded\0")
    os.dup2(os.open(FOLDER + "/stdin", os.O_RDONLY), 0)
    # Python's exit() closes standard input.
    if getattr(sys.stdin, "closed", False):
        sys.stdin = open(0, closefd=False)


def flush(candidates):
    for candidate in candidates:
        if issubclass(type(candidate), io._io._IOBase):
            try:
                candidate.flush()
            except Exception:
                pass


def play(module, steps):
    objects, result = {}, None
    for step, (kind, name, args, label, kwargs, _) in enumerate(steps):
        NOTICED["leading"] = ""
        try:
            owner = objects[label] if kind == "method" else module
            *path, last = name.split(".")
            for part in path:
                owner = member(module, owner, part)
            target = member(module, owner, last)
            NOTICED["leading"] = leading_parameter(target, owner) if kind == "method" else ""
            result = call(kind, target, last, args, kwargs)
            if kind == "new":
                objects[""], objects[label], result = result, result, None
        except Refusal as refusal:
            return step, refusal.args[0]
        except BaseException as error:
            ending = "aborted" if isinstance(error, SystemExit) else "raised"
            return step, {"kind": ending, "error": describe(error)}
    return len(steps) - 1, {"kind": "returned", "value": values.encode(result)}


def member(module, owner, name):
    try:
        return getattr(owner, name)
    except AttributeError:
        # A property that is there has raised this itself.
        if name in dir(owner):
            raise
    known, found = dir(owner), None
    if owner is module:
        known = [each for each in known if not isinstance(vars(module).get(each), type(sys))]
        if any(isinstance(each, type) and name in vars(each) for each in vars(module).values()):
            found = "instance"
    elif any(each == "_" + name or each.endswith("__" + name) for each in known):
        found = "private"
    elif callable(vars(module).get(name)):
        found = "top-level"
    known = [each for each in known if not each.startswith("__")]
    raise Refusal({"kind": "missing", "known": known[:200], "found": found})


def call(kind, target, name, args, kwargs):
    if not callable(target):
        if kind == "method" and not args and not kwargs:
            return target
        raise Refusal({"kind": "missing", "known": [], "found": "other-kind"})
    try:
        result = target(*args, **kwargs)
    except TypeError as error:
        never_began = error.__traceback__.tb_next is None
        function = target.__init__ if isinstance(target, type) else target
        # Behind a decorator, the mismatch shows a frame further in.
        cause, _, complaint = str(error).partition("() ")
        is_about_target = never_began or cause.split(".")[-1] == name
        is_bound = kind == "new" or hasattr(function, "__self__")
        refused = [key for key in kwargs if complaint.startswith("got ") and key in complaint.replace(", ", "'").split("'")]
        if is_about_target and refused:
            raise Refusal(keyword(function, is_bound, refused[0]))
        if is_about_target and complaint.startswith(("takes ", "missing ")):
            raise Refusal(arity(function, is_bound))
        if never_began and kind == "new":
            raise Refusal({"kind": "aborted", "error": describe(error)})
        raise
    if type(result).__name__ == "coroutine":
        return standard_module("asyncio").run(result)
    return result


def leading_parameter(method, owner):
    """*rest hides a parameter too many. Only a name for what the object has already, or is, counts."""
    # Asked by their types, as a student's __getattr__ may do anything.
    is_plain = type(method).__name__ == "method" and type(method.__func__) is type(call)
    code = method.__func__.__code__ if is_plain else None
    if not code or code.co_argcount != 2 or not code.co_flags & HAS_REST:
        return ""
    name = code.co_varnames[1]
    class_words = "".join("_" + letter.lower() if letter.isupper() else letter for letter in type(owner).__name__)
    fields = object.__getattribute__(owner, "__dict__") if type(owner).__dictoffset__ else {}
    known = [str(each).split("_")[-1] for each in [class_words, *fields]]
    return name if name.split("_")[-1] in known else ""


def standard_module(name):
    """Imports with the student's folder off the path, where a queue.py or a token.py may lie."""
    own = os.path.dirname(FOLDER) + os.sep
    path, sys.path = sys.path, [each for each in sys.path if not (os.path.abspath(each) + os.sep).startswith(own)]
    theirs = {key: each for key, each in sys.modules.items() if str(getattr(each, "__file__", "")).startswith(own)}
    for key in theirs:
        del sys.modules[key]
    try:
        return __import__(name)
    finally:
        sys.path = path
        sys.modules.update(theirs)


def unwrapped(function):
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    return function


def keyword(function, is_bound, name):
    code = getattr(unwrapped(function), "__code__", None)
    known = code.co_varnames[is_bound : code.co_argcount + code.co_kwonlyargcount] if code else []
    return {"kind": "keyword", "name": name, "known": list(known), "stack": frame(code, code.co_firstlineno) if code else ""}


def arity(function, is_bound):
    function = unwrapped(function)
    code = getattr(function, "__code__", None)
    if code is None:
        return {"kind": "arity", "least": 0, "most": 0, "stack": ""}
    most = max(0, code.co_argcount - is_bound)
    has_rest = code.co_flags & 4
    return {
        "kind": "arity",
        "least": max(0, most - len(function.__defaults__ or ())),
        "most": None if has_rest else most,
        "keywords": code.co_kwonlyargcount - len(function.__kwdefaults__ or ()),
        "stack": frame(code, code.co_firstlineno),
        "lacksSelf": is_bound and not has_rest and code.co_varnames[:1] not in [("self",), ("cls",)],
    }


def describe(error):
    frames, traceback = [], error.__traceback__
    while traceback:
        frames.append(frame(traceback.tb_frame.f_code, traceback.tb_lineno))
        traceback = traceback.tb_next
    classes = [each.__name__ for each in type(error).__mro__[:-1]]
    if isinstance(error, SyntaxError):
        frames.append('  File "%s", line %s' % (error.filename, error.lineno))
    is_quoted = isinstance(error, KeyError) and len(error.args) == 1 and isinstance(error.args[0], str)
    return {
        "classes": classes,
        "message": values.shown(str, error, MAX_MESSAGE),
        "given": error.args[0][:MAX_MESSAGE] if is_quoted else None,
        "stack": "\n".join(frames[-100:]),
    }


def frame(code, line):
    return '  File "%s", line %s, in %s' % (code.co_filename, line, code.co_name)


main()
