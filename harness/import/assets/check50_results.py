"""Stand-ins for what a student's program gives. Each test of one is noted in its step."""
import operator
import re

from check50_paths import Path, Unsupported
from check50_patterns import translate


class Result:
    """All that is not defined here cannot be followed."""

    def refuse(self, *_):
        raise Unsupported("it works on the student's output or files in Python")

    __getattr__ = __iter__ = __len__ = __getitem__ = __hash__ = __bool__ = refuse
    __int__ = __float__ = __index__ = __add__ = __radd__ = __sub__ = __mod__ = refuse

    def __format__(self, _=""):
        # That is harmless only on the way to a failure.
        Path.current.has_quoted = True
        return "…"

    __str__ = __repr__ = __format__


def comparison(compare):
    def test(self, other):
        if isinstance(other, Result):
            self.refuse()
        fitting = [code for code in self.step["exits"] if compare(code, other)]
        others = [code for code in self.step["exits"] if code not in fitting]
        holds = Path.current.choose() if fitting and others else bool(fitting)
        self.step["exits"] = fitting if holds else others
        return holds

    return test


class ExitCode(Result):
    def __init__(self, step):
        self.step = step

    __eq__, __ne__ = comparison(operator.eq), comparison(operator.ne)
    __lt__, __le__ = comparison(operator.lt), comparison(operator.le)
    __gt__, __ge__ = comparison(operator.gt), comparison(operator.ge)
    __hash__ = Result.refuse

    def __bool__(self):
        return self != 0


class Output(Result):
    """`before` and `after` match what was stripped from its ends."""

    def __init__(self, step, before=r"\n*", after=""):
        self.step, self.before, self.after = step, before, after

    def strip(self, *letters):
        return self.refuse() if letters else Output(self.step, r"\s*", r"\s*")

    def rstrip(self, *letters):
        return self.refuse() if letters else Output(self.step, self.before, r"\s*")

    def __eq__(self, text):
        pattern = rf"\A{self.before}{re.escape(self.plain(text))}{self.after}\Z"
        # check50 drops the newlines at the start of the output. More than one is rare.
        texts = {"": [text], r"\n*": [text, f"\n{text}"]}.get(self.before + self.after, [])
        return self.test({**translate(pattern), "whole": texts})

    def __ne__(self, text):
        return not self == text

    def __contains__(self, text):
        return self.test(translate(re.escape(self.plain(text))))

    def __bool__(self):
        return self != ""

    __hash__ = Result.refuse

    def matches(self, how, pattern, flags):
        found = translate(getattr(pattern, "pattern", pattern), getattr(pattern, "flags", flags))
        if found["start"] or how != "search":
            end = f"{self.after}$" if how == "fullmatch" else ""
            found.update(start=True, text=None)
            found.update({key: self.before + found[key] + end for key in ("source", "bothCases")})
        if self.after and "$" in found["source"] and how != "fullmatch":
            self.refuse()
        return Match() if self.test(found) else None

    def plain(self, text):
        return text if isinstance(text, str) else self.refuse()

    def test(self, pattern):
        holds = Path.current.choose()
        self.step["tests"][0].append({**pattern, "holds": holds})
        return holds


class Match(Result):
    def __bool__(self):
        return True


def follow_patterns():
    """Lets `re.search` and its kin take a Result."""

    def following(how, original):
        def search(pattern, string, flags=0):
            if isinstance(string, Result):
                return string.matches(how, pattern, flags)
            return original(pattern, string, flags)

        return search

    def sub(pattern, repl, string, count=0, flags=0, original=re.sub):
        if isinstance(string, Result):
            return string.substituted(pattern, repl, count, flags)
        return original(pattern, repl, string, count=count, flags=flags)

    re.sub = sub
    for how in ("search", "match", "fullmatch"):
        setattr(re, how, following(how, getattr(re, how)))
