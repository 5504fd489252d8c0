"""What checks import as check50. It runs nothing, and notes each step in the current path."""
import base64
import functools
import hashlib
import importlib.util
import numbers
import os
import re
import shlex
import shutil
import sys
import types

from check50_paths import Path, Unsupported
from check50_patterns import translate
from check50_results import ExitCode, Output

checks = {}
contents = {}
suite_folder = os.path.abspath(sys.argv[1])


class Failure(Exception):
    def __init__(self, *_, **__):
        pass


class EOF(Exception):
    pass


class Absent(types.ModuleType):
    """A module of which nothing can be followed, though checks that do not use it can."""

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return Absent(f"{self.__name__}.{name}")

    def __call__(self, *_, **__):
        raise Unsupported(f"it uses {self.__name__}")

    def __mro_entries__(self, _):
        return (type("Absent", (), {"__init__": self}),)


def check(dependency=None, timeout=60, max_log_lines=100):
    def register(function):
        function.dependency = dependency
        checks[function.__name__] = function
        return function

    return register


def hidden(failure_rationale):
    def hide(function):
        @functools.wraps(function)
        def wrapper(*args):
            Path.current.tip = failure_rationale
            return function(*args)

        return wrapper

    return hide


def add_step(command, **more):
    files = {}
    for folder, _, names in os.walk("."):
        for path in (os.path.normpath(os.path.join(folder, name)) for name in sorted(names)):
            with open(path, "rb") as file:
                content = file.read()
            files[path] = hashlib.sha256(content).hexdigest()
            contents[files[path]] = base64.b64encode(content).decode()
    step = {"command": command, "files": files, "actions": [], "tests": [[]], "exits": None, **more}
    Path.current.steps.append(step)
    return step


class run:
    def __init__(self, command, env={}):
        self.step = add_step(command, env={name: str(value) for name, value in env.items()})

    def act(self, **action):
        if self.step is not Path.current.steps[-1]:
            raise Unsupported("it has two programs running at once")
        self.step["actions"].append(action)
        return self

    def stdin(self, line, str_line=None, prompt=True, timeout=3):
        return self.act(kind="send", line=None if line is EOF else line + "", prompt=bool(prompt))

    def stdout(self, output=None, str_output=None, regex=True, timeout=3, show_timeout=False):
        if output is None:
            self.exit(timeout=timeout)
            return Output(self.step)
        if output is EOF:
            self.exit(timeout=timeout)
            return self.act(kind="expect", pattern=translate(r"\A\Z"))
        output = output.read() if hasattr(output, "read") else output
        shown = output if str_output is None and isinstance(output, numbers.Number) else str_output
        if isinstance(output, numbers.Number):
            output = decimal(output)
        elif not regex:
            output = re.escape(str(output))
        self.lasts(timeout)
        pattern = translate(str(output), re.S)
        return self.act(kind="expect", pattern=pattern, shown=None if shown is None else str(shown))

    def reject(self, timeout=1):
        return self.act(kind="reject")

    def exit(self, code=None, timeout=5):
        self.lasts(timeout)
        if self.step["exits"] is None:
            self.step["exits"] = list(range(256))
        if code is None:
            return self.exitcode
        self.step["exits"] = [code]
        return self

    def kill(self):
        return self

    def lasts(self, seconds):
        self.step["seconds"] = max(self.step.get("seconds", 0), seconds)

    @property
    def exitcode(self):
        return ExitCode(self.step)


def decimal(number):
    sign = r"(?<![\d\-])" if number >= 0 else ""
    return rf"{sign}{re.escape(str(number))}(?!\.?\d)"


def include(*paths):
    for source in (os.path.join(suite_folder, path) for path in paths):
        name = os.path.basename(os.path.normpath(source))
        if not os.path.exists(source):
            raise Unsupported(f"it includes {name}, which is not in the suite")
        copy = shutil.copytree if os.path.isdir(source) else shutil.copy
        copy(source, name)


def exists(*paths):
    add_step(shlex.join(["ls", "-d", *map(str, paths)]), exits=[0], role="look")


def hash(file):
    command = f"sha256sum < {shlex.quote(file)} | head -c 64"
    return Output(add_step(command, exits=[0], role="look"))


def compile_c(*files, exe_name=None, cc="cc", max_log_lines=50, **cflags):
    if exe_name is None and files[0].endswith(".c"):
        exe_name = os.path.basename(files[0])[:-2]
    flags = [
        f"-{flag}{'' if value is True else f'={value}'}".replace("_", "-")
        for flag, value in {"std": "c11", "ggdb": True, "lm": True, **cflags}.items()
        if value
    ]
    # So that only a program that uses CS50's library needs it on the machine.
    flags = ["$(grep -rqs cs50.h . && echo -lcs50)" if each == "-lcs50" else each for each in flags]
    output = ["-o", exe_name] if exe_name else []
    add_step(" ".join([cc, *files, *output, *flags]), exits=[0], role="build")


def valgrind(command, env={}):
    process = run(command, env)
    process.step["valgrind"] = True
    return process


def compile_python(file):
    add_step(shlex.join(["python3", "-m", "py_compile", file]), exits=[0], role="build")


def append_code(original, codefile):
    command = f"{{ echo; cat {shlex.quote(codefile)}; }} >> {shlex.quote(original)}"
    add_step(command, exits=[0], role="build")


def load(name, path):
    spec = importlib.util.spec_from_file_location(name, path)
    sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[name])
    return sys.modules[name]


def import_checks(path):
    folder = os.path.normpath(os.path.join(suite_folder, path))
    return load(os.path.basename(folder), os.path.join(folder, "__init__.py"))


def install():
    def module(name, **members):
        made = sys.modules[name] = Absent(name)
        vars(made).update(members, __path__=[])
        return made

    def ignore(*_, **__):
        pass

    module("pexpect", EOF=EOF, exceptions=module("pexpect.exceptions", EOF=EOF))
    module(
        "check50",
        c=module("check50.c", compile=compile_c, valgrind=valgrind, run=run),
        py=module("check50.py", compile=compile_python, append_code=append_code),
        regex=module("check50.regex", decimal=decimal),
        **{each.__name__: each for each in (check, hidden, run, include, exists, hash, EOF)},
        **dict.fromkeys(("Failure", "Mismatch", "Missing"), Failure),
        import_checks=import_checks,
        log=ignore,
        data=ignore,
        _log=[],
    )
