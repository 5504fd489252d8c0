"""Reads which tests to run, and writes how each went."""
import os
import signal
import sys
from json import dumps
from os import _exit, getpid, write

START_MARK = b"\0casegrade\0"


class Report:
    def __init__(self, folder, plan):
        request = os.path.join(folder, "tests-request")
        with open(request, encoding="utf-8", newline="") as file:
            self.token, mode, *names = file.read().split("\0")[:-1]
        os.remove(request)
        self.is_only = mode == "only"
        self.names = set(names)
        self.file = os.open(os.path.join(folder, "tests-report"), os.O_WRONLY | os.O_APPEND)
        self.pid = getpid()
        self.root = os.path.dirname(folder) + os.sep
        self.own = set(plan["own"])
        self.setup_failure = None
        self.is_muted = False
        self.streams = [(sys.stdout, os.dup(1)), (sys.stderr, os.dup(2))]
        # What a test printed before it hung would otherwise be lost.
        sys.stdout.reconfigure(line_buffering=True)
        signal.signal(signal.SIGPROF, self.say_where)
        signal.setitimer(signal.ITIMER_PROF, plan["cpuSeconds"] / 5, plan["cpuSeconds"] / 5)

    def wants_file(self, path):
        if not self.is_only:
            return path not in self.names
        return any(name.startswith(path + "::") for name in self.names)

    def wants(self, name):
        return (name in self.names) == self.is_only

    def path_of(self, file):
        """Its path in the case's folder, or None for a library's or our own."""
        path = os.path.realpath(os.path.join(self.root, file))
        inner = path[len(self.root) :] if path.startswith(self.root) else "<"
        inner = inner.replace(".casegrade/autograder/submission/", "", 1)
        return None if inner.startswith((".casegrade/", "test-libraries/", "<")) else inner

    def is_instructors(self, file):
        path = self.path_of(file)
        return path is not None and path.partition(", cell ")[0] not in self.own

    def frames(self, places):
        """`places` are pairs of a frame and its line, the innermost first."""
        found = {}
        for code, line in dict.fromkeys((frame.f_code, line) for frame, line in places):
            file, _, cell = code.co_filename.partition(".ipynb, cell ")
            path = self.path_of(file + ".ipynb" if cell else file)
            name = None if code.co_name == "<module>" else code.co_name
            if path:
                found[path, cell, line] = {"file": path, "cell": int(cell or 0), "line": line, "function": name}
        return list(found.values())

    def start(self, name, is_group=False):
        self.flush()
        for _, descriptor in self.streams:
            write(descriptor, START_MARK)
        self.say(event="start", name=name, isGroup=is_group)

    def result(self, name, status, is_group=False, **details):
        self.flush()
        self.say(event="result", name=name, status=status, isGroup=is_group, **details)

    def mute(self):
        """Until `unmute`, nothing tells what the test prints or where it is, even if it dies."""
        self.is_muted = True
        with open(os.devnull, "w") as nowhere:
            for number in (1, 2):
                os.dup2(nowhere.fileno(), number)

    def unmute(self):
        self.flush()
        self.is_muted = False
        for number, (_, descriptor) in enumerate(self.streams, 1):
            os.dup2(descriptor, number)

    def finish(self):
        """Ends at once: a thread that the student left running is no test's failure."""
        self.say(event="end")
        _exit(0)

    def say_where(self, _signal, frame):
        places = []
        while frame and not self.is_muted:
            places.append((frame, frame.f_lineno))
            frame = frame.f_back
        self.say(event="seen", frames=self.frames(places))

    def say(self, **event):
        # A child that the student forked would go on to run the other tests a second time.
        if getpid() != self.pid:
            if event["event"] == "seen":
                return
            _exit(0)
        write(self.file, f"\n{self.token}{dumps(event)}\n".encode())

    def flush(self):
        for stream, _ in self.streams:
            if not stream.closed:
                stream.flush()
