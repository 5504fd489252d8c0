# Runs a notebook's cells in one namespace. notebook/notebook-source.ts gives it `namespace`, `path`
# and `cells`. As a program, it stops at the first cell that fails. As a module, it goes on with the next.
import builtins
import os
import sys

ALLOW_TOP_LEVEL_AWAIT = 0x2000
FUTURE_ANNOTATIONS = 0x1000000
SHOWN_BY_IPYTHON = "display clear_output Audio HTML IFrame Image JSON Latex Markdown Math SVG Video YouTubeVideo"


class Screen:
    """Stands in for all that only draws in a browser. It takes any call, and shows nothing."""

    __all__ = SHOWN_BY_IPYTHON.split()

    def __init__(self, *args, **kwargs):
        pass

    def __call__(self, *args, **kwargs):
        return self

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return display if name == "display" else self


def display(*args, **kwargs):
    return Screen() if kwargs.get("display_id") else None


# Also where IPython is installed, so that each machine gives the same output. Libraries get the real one.
def import_for_cells(name, globals=None, locals=None, fromlist=(), level=0, original=builtins.__import__):
    is_screen = (name + ".").startswith(("IPython.", "google.colab.")) or name == "google" and "colab" in (fromlist or ())
    return Screen() if is_screen and globals is namespace else original(name, globals, locals, fromlist, level)


def keep_tracing():
    """Writes the stack to standard error at intervals, even from within a library's C code."""
    import faulthandler
    import signal

    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    faulthandler.register(signal.SIGALRM, 2, all_threads=False)
    signal.setitimer(signal.ITIMER_REAL, 0.05, 0.05)


def run_cells():
    flags = ALLOW_TOP_LEVEL_AWAIT
    for number, source, is_silent, may_raise in cells:
        name = "%s, cell %d" % (path, number)
        if keeps_lines:
            __import__("linecache").cache[name] = (len(source), None, source.splitlines(True), name)
        streams = sys.stdout, sys.stderr
        try:
            if is_silent:
                sys.stdout = sys.stderr = open(os.devnull, "w")
            code = compile(source, name, "exec", flags)
            flags |= code.co_flags & FUTURE_ANNOTATIONS
            pending = eval(code, namespace)
            if pending is not None:
                __import__("asyncio").run(pending)
        except BaseException as error:
            error.__traceback__ = error.__traceback__.tb_next
            if is_program and not may_raise:
                return error
            # call-runner.py shows the one that explains a failed call.
            namespace["__failed_cells__"].append((source, error))
        finally:
            if is_silent:
                sys.stdout, sys.stderr = streams
    return None


is_program = namespace["__name__"] == "__main__"
# What shows a function's source asks linecache, which is slow to load.
keeps_lines = "linecache" in sys.modules or any("inspect" in source for _, source, _, _ in cells)
namespace.update(__file__=os.path.abspath(path), __failed_cells__=[])
if "CASEGRADE_TRACE" in os.environ:
    keep_tracing()
sys.path.insert(0, os.path.dirname(namespace["__file__"]))
builtins.display, builtins.get_ipython = display, Screen
if any("IPython" in source or "colab" in source for _, source, _, _ in cells):
    builtins.__import__ = import_for_cells
failure = run_cells()
if isinstance(failure, SystemExit):
    raise failure
if failure is not None:
    sys.excepthook(type(failure), failure, failure.__traceback__)
    sys.exit(1)
