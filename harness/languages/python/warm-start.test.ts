import { describe, expect, test } from "vitest";
import { MB } from "../../model/limits.ts";
import { canSandbox } from "../../sandbox/fixtures/back-ends.ts";
import { testWithPythonModule } from "../../testing/tools.ts";
import { useWarmRuns } from "../../testing/warm-runs.ts";
import { preloadable } from "./warm-start.ts";

const testWithNumpy = testWithPythonModule("numpy");

test.each([
  [
    '"""A\\tB\nimport csv"""\n# note\nimport os, re as r\nfrom math import (e,\n pi)',
    ["re", "math"],
  ],
  ["import numpy.linalg as la  # why\nx = 1\nimport json", ["numpy.linalg"]],
  ["import re\nimport helper\nimport numpy", ["re"]],
  ["from . import helper\nimport numpy", []],
  ["import os; os.environ['A'] = '1'\nimport numpy", []],
  ["if False:\n    import numpy", []],
])("only the imports before any code are made ahead: %j", (source, modules) => {
  expect(preloadable(source, ["helper"])).toEqual(modules);
});

describe.runIf(canSandbox)("a copy of a warm Python", () => {
  const { prepare, sameBothWays } = useWarmRuns(
    ["python3", "main.py"],
    'print("fork-server" in open("/proc/self/maps").read())',
  );

  test("sees what a plain run sees", async () => {
    const { stdout } = await sameBothWays(
      `import atexit, gc, os, signal, sys, threading, traceback
print(__name__, __file__, sorted(globals()), sys.argv, getattr(sys, "orig_argv", 0), sys.path, sys.flags)
print(os.environ, os.getcwd(), os.listdir(), os.listdir("/tmp"), os.listdir("/proc/self/fd"))
print(os.getppid(), os.getsid(0) == os.getpid(), signal.pthread_sigmask(0, []), gc.isenabled())
print(sys.stdin.read(), sys.stdin.seekable(), sys.stdout.line_buffering, len(sys.path_hooks))
print(traceback.format_stack(), threading.current_thread().name, set("hash order"))
sys.stdout.flush()
os.system("env; ls /proc/self/fd")`,
      { args: ["a b", "", "é", "-x"], stdin: "typed" },
    );
    expect(stdout).toContain("['main.py', 'a b', '', 'é', '-x']");
  });

  test.each([
    ["an exception", "def f():\n    1 / 0\nprint('before')\nf()"],
    ["endless recursion", "def f(): f()\nf()"],
    ["an exit code", "import sys\nprint('a')\nsys.exit(3)"],
    [
      "an exit code, with its globals gone",
      "import sys\ne = sys.exit\n(lambda e, g: (g.clear(), e(3)))(e, globals())",
    ],
    ["an exit message", "raise SystemExit('no')"],
    ["its own excepthook", "import sys\nsys.excepthook = lambda *_: print('oops')\n[][0]"],
    ["an interrupt", "raise KeyboardInterrupt"],
    ["an abort", "import os\nos.abort()"],
    ["a syntax error", "print(("],
    ["exit handlers", "import atexit\natexit.register(print, 1)\natexit.register(print, 2)"],
    [
      "a thread that outlives the last line",
      "import threading\nthreading.Timer(0.02, print, [1]).start()",
    ],
    ["a file that is left open", "def f(): pass\nout = open('out.txt', 'w')\nout.write('kept')"],
    ["a finalizer", "class A:\n    __slots__ = ()\n    def __del__(self): print('gone')\na = A()"],
    [
      "a generator's finally",
      "def g():\n    try: yield\n    finally: print('closed')\nit = g()\nnext(it)",
    ],
    ["a closed standard output", "import os\nprint('lost')\nos.close(1)"],
    ["another standard output", "import sys\nprint(1)\nsys.stdout = sys.stderr\nprint(2)"],
    ["a buffer of the C library", "import ctypes\nctypes.CDLL(None).printf(b'from C')"],
    [
      "a pool of processes",
      "import multiprocessing as m\nwith m.Pool(2) as p: print(p.map(abs, [-1, -2]))",
    ],
    [
      "a signal from a thread",
      `import signal, threading, time
signal.signal(signal.SIGUSR1, lambda *_: exit(4))
threading.Timer(0.01, signal.pthread_kill, [threading.get_ident(), signal.SIGUSR1]).start()
time.sleep(9)`,
    ],
  ])("ends as a plain run does with %s", async (_, source) => {
    await sameBothWays(source);
  });

  test("writes an open file that a module of Python's own still refers to", async () => {
    const source = `from typing import List
class Node:
    def next(self) -> List["Node"]: pass
nodes: List[Node] = [[] for _ in range(50_000)]
out = open("out.txt", "w")
out.write("kept")`;
    expect((await sameBothWays(source)).written).toBe("kept");
  });

  test("imports the student's own module of a standard name, also on behalf of another module", async () => {
    const files = { "fractions.py": "print('mine')\nFraction = None" };
    const direct = await sameBothWays({ ...files, "main.py": "import fractions" });
    const indirect = await sameBothWays({ ...files, "main.py": "import statistics" }, {}, false);
    expect([direct.stdout, indirect.stdout]).toEqual(["mine\n", "mine\n"]);
  });

  testWithNumpy("has random states of its own", async () => {
    const program = prepare(
      "import random, numpy\nprint(random.random())\nprint(numpy.random.rand())",
    );
    expect(await program.startsWarm()).toBe(true);
    const printed = `${(await program.warm()).stdout}${(await program.warm()).stdout}`;
    expect(new Set(printed.trim().split("\n")).size).toBe(4);
  });

  test.each([
    ["time", "while True: pass", { time: 100 }],
    ["memory", "a = b'x' * 200_000_000", { memory: 64 * MB }],
    // The copy alone stays below this. With the interpreter's code, a plain run does not.
    ["memory", "a = b'x' * (58 << 20)", { memory: 64 * MB }],
    ["output", "while True: print('x' * 1000)", { output: 10_000 }],
  ])("is held to the %s limit", async (limit, source, limits) => {
    expect((await prepare(source, { limits }).warm()).ending).toEqual({ kind: "limit", limit });
  });

  test("may start as many threads as a plain run", async () => {
    const source = `import threading, time
try:
    while True: threading.Thread(target=time.sleep, args=[9], daemon=True).start()
except RuntimeError: print(threading.active_count())`;
    const program = prepare(source, { limits: { processes: 5 } });
    expect([(await program.warm()).stdout, (await program.plain()).stdout]).toEqual(["5\n", "5\n"]);
  });

  test.each([
    ["kills it", "os.kill(other, signal.SIGKILL)"],
    ["stops it", "os.kill(other, signal.SIGSTOP)"],
    ["interrupts it", "os.kill(other, signal.SIGINT)"],
    ["lowers a limit of its", "resource.prlimit(other, resource.RLIMIT_NOFILE, (99, 99))"],
    ["lowers its priority", "os.setpriority(os.PRIO_PROCESS, other, 5)"],
    ["changes its scheduling", "os.sched_setscheduler(other, os.SCHED_BATCH, os.sched_param(0))"],
    ["leaves a process", "os.fork() or signal.pause()"],
    ["leaves files", "open('/tmp/note', 'w'), open('note', 'w')"],
  ])("is clean after a run that %s", async (_, deed) => {
    const imports = "import os, resource, signal\n";
    const others =
      "[int(id) for id in os.listdir('/proc') if id.isdigit() and int(id) not in (1, os.getpid())]";
    const witness =
      prepare(`${imports}print(len(${others}), os.listdir(), os.listdir("/tmp"), os.nice(0),
      os.sched_getscheduler(0), resource.getrlimit(resource.RLIMIT_NOFILE), signal.sigpending())`);
    const before = await witness.warm();
    const done = await prepare(`${imports}[other] = ${others}\n${deed}`).warm();
    expect(done.ending, done.stderr).toEqual({ kind: "exited", code: 0 });
    // The first may be a plain run, while the interpreter is replaced.
    expect((await witness.warm()).stdout.slice(1)).toBe(before.stdout.slice(1));
    expect(await witness.warm()).toEqual(before);
  });

  test("cannot read or change the interpreter's memory", async () => {
    const { stderr } = await prepare(`import os
[other] = [id for id in os.listdir("/proc") if id.isdigit() and int(id) not in (1, os.getpid())]
open(f"/proc/{other}/mem", "rb")`).warm();
    expect(stderr).toContain("PermissionError");
  });

  test.each([
    ["an unusual flag", { start: ["python3", "-S", "main.py"] }],
    ["a path of the assignment's", { env: { PYTHONPATH: "." } }],
    ["very long arguments", { args: ["x".repeat(70_000)] }],
  ])("is not used with %s", async (_, options) => {
    await sameBothWays("import sys\nprint(len(str(sys.argv)))", options, false);
  });
});
