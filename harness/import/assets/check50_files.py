"""Stand-ins for a student's files that a check reads, and for those that it makes from them."""
import os
import shlex

from check50_api import add_step
from check50_results import Output, Result


class Text(Result):
    """`source` is Python that gives this text in the student's folder."""

    def __init__(self, source):
        self.source, self.printed = source, None

    def __add__(self, other):
        return Text(f"{self.source} + {source_of(other)}")

    def __radd__(self, other):
        return Text(f"{source_of(other)} + {self.source}")

    def replace(self, *args):
        return Text(f"({self.source}).replace({', '.join(map(source_of, args))})")

    def substituted(self, pattern, replacement, count, flags):
        words = [source_of(pattern), source_of(replacement), self.source]
        return Text(f"re.sub({', '.join(words)}, count={count}, flags={int(flags)})")

    def output(self):
        if self.printed is None:
            command = python(f"print({self.source}, end='')")
            self.printed = Output(add_step(command, exits=[0], role="look"), before="")
        return self.printed

    def __eq__(self, other):
        return self.output() == other

    def __ne__(self, other):
        return self.output() != other

    def __contains__(self, part):
        return part in self.output()

    def matches(self, *args):
        return self.output().matches(*args)

    __hash__ = Result.refuse


def source_of(value):
    if isinstance(value, Text):
        return value.source
    if not isinstance(value, (str, int)):
        Result.refuse(value)
    for name in sorted(filter(os.path.isfile, os.listdir())):
        with open(name, errors="replace") as file:
            if value and file.read() == value:
                return f"open({name!r}).read()"
    return repr(value)


def python(code):
    # Double quotes need no escapes in the shell's single ones.
    if '"' not in code and "\\'" not in code:
        code = code.replace("'", '"')
    return shlex.join(["python3", "-I", "-c", f"import re; {code}"])


class File(Result):
    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        pass


class StudentFile(File):
    def __init__(self, name):
        self.name = name

    def read(self):
        return Text(f"open({self.name!r}).read()")


class NewFile(File):
    """A real file, until it gets some of a student's text. From then on, a step writes it."""

    def __init__(self, name, real):
        self.name, self.real, self.parts, self.step = name, real, [], None

    def write(self, text):
        self.parts.append(text)
        if self.step is None and not isinstance(text, Text):
            self.real.write(text)
            return self.real.flush()
        if self.step is None:
            os.remove(self.name)
            self.step = add_step("", exits=[0], role="build")
        source = " + ".join(map(source_of, self.parts))
        self.step["command"] = python(f"text = {source}; open({self.name!r}, 'w').write(text)")

    def writelines(self, lines):
        for line in lines:
            self.write(line)

    def flush(self):
        pass

    def close(self):
        self.real.close()
