"""A check runs without a submission. At each test of a result it goes one way, and later the other."""
import ast
import linecache
import traceback


class Unsupported(BaseException):
    """No Exception, so that a check's own `except` does not catch it."""


class Path:
    """One run of a check, and of those that it depends on."""

    current = None

    def __init__(self, choices):
        self.choices = list(choices)
        self.taken = 0
        self.steps = []
        self.tip = None
        self.has_quoted = False
        Path.current = self

    def choose(self):
        if self.taken == len(self.choices):
            self.choices.append(True)
        self.taken += 1
        return self.choices[self.taken - 1]

    def next_choices(self):
        """The choices of the next path, or None after the last one."""
        choices = self.choices[: self.taken]
        while choices and not choices[-1]:
            choices.pop()
        return choices[:-1] + [False] if choices else None


def frames_in(error, root):
    frames = traceback.extract_tb(error.__traceback__)
    return [frame for frame in frames if frame.filename.startswith(root)]


def must_raise(frame):
    """Whether this function can only go on to raise. What it does until then just words the failure."""
    tree = ast.parse("".join(linecache.getlines(frame.filename)))
    for node in ast.walk(tree):
        if not isinstance(node, (ast.FunctionDef, ast.If)):
            continue
        for block in (node.body, getattr(node, "orelse", [])):
            if not block or not block[0].lineno <= frame.lineno <= block[-1].end_lineno:
                continue
            later = [each for top in block if top.end_lineno >= frame.lineno for each in ast.walk(top)]
            leaves = any(isinstance(each, (ast.Return, ast.Break, ast.Continue)) for each in later)
            if isinstance(block[-1], ast.Raise) and not leaves:
                return True
    return False


def merged(paths):
    """The steps of the paths that pass, as one list. They may differ in what one result must be."""
    first = paths[0].steps
    differing = {
        (at, key)
        for path in paths
        for at, (step, other) in enumerate(zip(first, path.steps))
        for key in {*step, *other}
        if step.get(key) != other.get(key)
    }
    is_simple = len(differing) <= 1 and all(key in ("exits", "tests") for _, key in differing)
    if not is_simple or any(len(path.steps) != len(first) for path in paths):
        raise Unsupported("there are several ways to pass it")
    for at, key in differing:
        first[at][key] = [each for path in paths for each in path.steps[at][key]]
    return first
