# Stops a warm interpreter before it reads the program, and goes on in a copy for each run.
# A run loads this as sitecustomize, so Python itself then runs the file, with no frame of ours
# below it. A call's runner executes it. See warm-start.ts.
#
# A copy pays for each page that it writes to, and Python writes to every object that it uses.
# So as much as possible happens before the fork, and as little as possible after it.
import _weakref
import atexit
import gc
import os
import sys

ARGUMENTS = 63
MOST_BLOCKS_TO_CHECK = 20_000


class ImportLog:
    """Notes each module that is looked for, also in vain."""

    def __init__(self):
        self.names = set()

    def find_spec(self, name, path=None, target=None):
        self.names.add(name.partition(".")[0])


def preload():
    if sys.version_info < (3, 7):
        raise RuntimeError("this Python does not seed `random` again after a fork")
    del os.environ["LD_PRELOAD"]
    modules, own_modules = [os.environ.pop("CASEGRADE_" + name).split() for name in ("IMPORTS", "MODULES")]
    log = ImportLog()
    sys.meta_path.insert(0, log)
    for name in modules:
        __import__(name)
    sys.meta_path.remove(log)
    # In a plain run, the student's random.py would be imported in place of Python's.
    if log.names.intersection(own_modules):
        raise RuntimeError("the program's folder hides a module")
    gc.collect()


def continue_in_copy():
    gc.freeze()
    os.putenv("CASEGRADE_FORK", "1")
    if os.fork():
        os._exit(1)
    packed = os.read(ARGUMENTS, 1 << 16)
    os.close(ARGUMENTS)
    if packed:
        arguments = [os.fsdecode(word) for word in packed.split(b"\0")[:-1]]
        sys.argv += arguments
        getattr(sys, "orig_argv", []).extend(arguments)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()


class Run:
    def __init__(self):
        self.hooks = sys.path_hooks
        # Python holds no reference of its own to the list that it goes through.
        self.hooks_with_ours = sys.path_hooks = [self.before_file_is_read, *self.hooks]

    def before_file_is_read(self, path):
        """Python's last question before it opens the file is whether that is an archive."""
        if os.path.abspath(path) != os.path.abspath(sys.argv[0]):
            raise ImportError
        sys.path_hooks = self.hooks
        self.is_last_handler = atexit._ncallbacks() == 0
        atexit.register(self.at_exit)
        preload()
        self.main = vars(sys.modules["__main__"])
        self.modules = len(sys.modules)
        self.blocks = sys.getallocatedblocks()
        continue_in_copy()

    def at_exit(self):
        """Freeing every object takes longer than most programs do. It is left out where it cannot show."""
        try:
            if self.is_last_handler and self.has_reached_its_end() and not self.freeing_may_show():
                for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
                    stream.flush()
                os._exit(0)
        except Exception:
            pass
        gc.unfreeze()

    def has_reached_its_end(self):
        has_begun = type(self.main.get("__loader__")).__name__ == "SourceFileLoader"
        # Python removes these names after the last line, but not after sys.exit.
        has_ended = "__file__" not in self.main and "__cached__" not in self.main
        return has_begun and has_ended and "last_value" not in vars(sys)

    def freeing_may_show(self):
        # Compiled code may have buffers and handlers of its own.
        added = list(sys.modules)[self.modules :] if len(sys.modules) != self.modules else []
        if "_ctypes" in sys.modules or not all(sys.modules[name].__file__.endswith(".py") for name in added):
            return True
        return sys.getallocatedblocks() > self.blocks + MOST_BLOCKS_TO_CHECK or any(map(has_finalizer, gc.get_objects()))


def has_finalizer(value):
    """An open file has one, and so has a generator."""
    kind = type(value)
    if issubclass(kind, _weakref.ref):
        return value.__callback__ is not None
    return any("__del__" in vars(each) for each in (value if issubclass(kind, type) else kind).__mro__)


def load_real_sitecustomize():
    folder = os.environ.pop("PYTHONPATH")
    sys.path.remove(os.path.abspath(folder))
    for spelling in (folder, os.path.abspath(folder)):
        sys.path_importer_cache.pop(spelling, None)
    del sys.modules["sitecustomize"]
    # Where there is none, `site` takes the ImportError to say so.
    __import__("sitecustomize")


if __name__ == "sitecustomize":
    Run()
    load_real_sitecustomize()
else:
    # Its first use makes a class for each kind of syntax.
    compile("", "", "exec")
    preload()
    continue_in_copy()
