# Loads a student's file, plays a call's steps and writes a CallReport. See compile/execute-call.ts.
# It imports only what is built in: anything else is slow to load, and a student's file can shadow it.
import gc
import io
import os
import sys

FOLDER = os.path.dirname(os.path.abspath(__file__))
HAS_REST = 4
MAX_DEPTH = 100
MAX_SIZE = 32_000_000
ESCAPES = {code: "\\u%04x" % code for code in [*range(32), 34, 92]}
NOTICED = {"leading": ""}


class Refusal(BaseException):
    """A step cannot be made. Its argument is the outcome."""


class Json(str):
    """JSON that is ready. A large result is mostly integers and strings, and counts against the time limit."""


def main():
    with open(FOLDER + "/steps", encoding="utf-8") as file:
        steps = eval(file.read())
    report = open(FOLDER + "/report.json", "w", encoding="utf-8", errors="backslashreplace")
    streams = {1: os.dup(1), 2: os.dup(2)}
    module, load_error = load(sys.argv[1])
    start_steps(streams)
    step, outcome = play(module, steps)
    report.write(json({"step": step, "outcome": outcome, "loadError": load_error, "leadingParameter": NOTICED["leading"]}))
    report.flush()
    flush(gc.get_objects())
    # The student's threads and atexit functions are no part of the call.
    os._exit(0)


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
    for step, (kind, name, args, label, _, _) in enumerate(steps):
        NOTICED["leading"] = ""
        try:
            owner = objects[label] if kind == "method" else module
            *path, last = name.split(".")
            for part in path:
                owner = member(module, owner, part)
            target = member(module, owner, last)
            NOTICED["leading"] = leading_parameter(target, owner) if kind == "method" else ""
            result = call(kind, target, last, args)
            if kind == "new":
                objects[""], objects[label], result = result, result, None
        except Refusal as refusal:
            return step, refusal.args[0]
        except BaseException as error:
            ending = "aborted" if isinstance(error, SystemExit) else "raised"
            return step, {"kind": ending, "error": describe(error)}
    return len(steps) - 1, {"kind": "returned", "value": Encoder().encode(result, [])}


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


def call(kind, target, name, args):
    if not callable(target):
        if kind == "method" and not args:
            return target
        raise Refusal({"kind": "missing", "known": [], "found": "other-kind"})
    try:
        result = target(*args)
    except TypeError as error:
        never_began = error.__traceback__.tb_next is None
        function = target.__init__ if isinstance(target, type) else target
        # Behind a decorator, the mismatch shows a frame further in.
        cause, _, complaint = str(error).partition("() ")
        is_about_target = never_began or cause.split(".")[-1] == name
        if is_about_target and complaint.startswith(("takes ", "missing ")):
            raise Refusal(arity(function, kind == "new" or hasattr(function, "__self__")))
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


def arity(function, is_bound):
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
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
    return {"classes": classes, "message": shown(str, error), "stack": "\n".join(frames[-100:])}


def frame(code, line):
    return '  File "%s", line %s, in %s' % (code.co_filename, line, code.co_name)


def shown(show, value):
    try:
        return show(value)[:500]
    except Exception:
        return "<%s>" % type(value).__name__


class Encoder:
    def __init__(self):
        self.size = 0
        if hasattr(sys, "set_int_max_str_digits"):
            sys.set_int_max_str_digits(0)

    def encode(self, value, parents):
        self.size += 32 + (len(value) if isinstance(value, str) else 0)
        if self.size > MAX_SIZE or len(parents) > MAX_DEPTH:
            return other(value, "(too large)")
        if value is None:
            return {"type": "null"}
        if isinstance(value, bool):
            return {"type": "boolean", "value": value}
        if isinstance(value, int):
            return Json('{"type":"integer","digits":"%d"}' % value)
        if isinstance(value, float):
            digits = float.__repr__(value).replace("inf", "Infinity").replace("nan", "NaN")
            return {"type": "float", "digits": digits}
        if isinstance(value, str):
            return Json('{"type":"string","value":"%s"}' % value.translate(ESCAPES))
        if not isinstance(value, (list, tuple, dict)):
            return other(value, shown(repr, value))
        if id(value) in parents:
            return other(value, "(itself)")
        within = [*parents, id(value)]
        # What is taken before the size runs out ends in a value that equals nothing.
        if isinstance(value, dict):
            pairs = (pair for pair in value.items() if self.size <= MAX_SIZE)
            return {"type": "map", "entries": [[self.encode(part, within) for part in pair] for pair in pairs]}
        return {"type": "list", "items": [self.encode(item, within) for item in value if self.size <= MAX_SIZE]}


def other(value, text):
    return {"type": "other", "typeName": type(value).__name__, "shown": text}


def json(data):
    if type(data) is Json:
        return data
    if isinstance(data, dict):
        return "{%s}" % ",".join('"%s":%s' % (key, json(item)) for key, item in data.items() if item is not None)
    if isinstance(data, list):
        return "[%s]" % ",".join(map(json, data))
    if isinstance(data, str):
        return '"%s"' % data.translate(ESCAPES)
    return str(data).lower()


main()
