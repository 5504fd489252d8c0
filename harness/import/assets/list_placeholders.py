"""Lets tests be loaded without the modules that students write, and refuses where that would mislead."""
import os
import sys
from importlib.machinery import ModuleSpec

MARK = "<absent"


class NeedsModule(Exception):
    pass


class Placeholder:
    """Anything from a module that is not here."""

    def __init__(self, module):
        self.casegrade_module = module

    def __repr__(self):
        return f"{MARK} {self.casegrade_module}>"

    def __getattr__(self, name):
        if name.startswith(("__", "_pytest")):
            raise AttributeError(name)
        return self

    def __call__(self, *args, **kwargs):
        is_test = len(args) == 1 and getattr(args[0], "__name__", "").lower().startswith("test")
        # A time limit leaves a test as it is. Another decorator may make any number of tests from it.
        if is_test and "timeout" not in self.casegrade_module:
            self.refuse()
        return args[0] if is_test else self

    def __mro_entries__(self, bases):
        def check(child, **_):
            if any(name.startswith("test") for name in vars(child)):
                self.refuse()

        return (type("Absent", (), {"__init_subclass__": check}),)

    def refuse(self, *_):
        raise NeedsModule(f"which tests there are depends on {self.casegrade_module}, which is not here")

    def same(self, *_):
        return self

    __iter__ = __len__ = __index__ = __float__ = refuse
    __getitem__ = __neg__ = __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = same
    __truediv__ = __rtruediv__ = __or__ = __ror__ = __pow__ = same

    def __bool__(self):
        return True


def fill(names):
    """Makes the module with these globals seem to define everything."""
    anything = Placeholder(names["__name__"].split(".")[0])
    names.update(__getattr__=anything.__getattr__, __dir__=anything.refuse, __all__=[])


class Absent:
    """The last finder that Python asks. A library that tries an import must still see it fail."""

    def __init__(self):
        self.root = os.getcwd() + os.sep
        self.names = set()

    def find_spec(self, name, path=None, target=None):
        frame = sys._getframe(1)
        while "importlib" in frame.f_code.co_filename:
            frame = frame.f_back
        file = os.path.realpath(frame.f_code.co_filename)
        if not file.startswith(self.root) or file.startswith(f"{self.root}.casegrade"):
            return None
        if name.startswith("gradescope_utils"):
            return None
        self.names.add(name.split(".")[0])
        return ModuleSpec(name, self, is_package=True)

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        fill(vars(module))
