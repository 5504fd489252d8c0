format: 1
name: every key
reference: reference.ts
submit: [twice.c, test_twice.c, expected.txt, "*.py", "*.sh"]
provide: [twice.h, { file: data/words.txt, as: list.txt, raw: true }]
readable: [/usr/share]
seed: 7
anchors:
  - &counter { new: Counter, args: [1], as: counter }
limits: { time: 20s, wall: 60s, memory: 1GB, output: 1MB, processes: 32, disk: 8MB }
buildLimits: { time: 100s }
solutions:
  - path: right
  - { path: ../work, over: right, fails: [commands, calls] }
groups:
  - name: commands
    points: 30
    build: cp echo.sh built.sh
    run: [sh, built.sh]
    env: { GREETING: hello }
    files: { input.txt: "1 2" }
    tip: Copy the input.
    cases:
      - { name: answered by the reference, stdin: { file: data/words.txt }, points: 2 }
      - { name: generated, generate: words, count: 3, repeat: 2 }
      - { name: lines, stdin: "a  \n\n", compare: lines, expect: { stdout: a } }
      - { name: unordered, stdin: "a\nb\n", compare: unordered, expect: { stdout: "b\na\n" } }
      - { name: json, stdin: '{"a": 1}', compare: json, expect: { stdout: '{"a":1}' } }
      - name: tokens
        stdin: A 1.001
        compare: { mode: tokens, ignoreCase: true, tolerance: { absolute: 0.01, relative: 0 } }
        expect: { stdout: a 1.0 }
      - { name: checker, stdin: abc, compare: { checker: sameLength } }
      - name: texts
        run: echo "$GREETING $1"; cat list.txt >&2; cp input.txt out.txt; exit 3
        args: [you]
        expect:
          stdout: { anyOf: [{ regex: "^hello \\w+" }, other] }
          stderr: { contains: two }
          files: { out.txt: "1 2" }
          exit: 3
      - { name: wrong, stdin: "a\nb\n", expect: { stdout: "a\nc\n" } }
      - { name: limited, feedback: limited, stdin: x }
      - { name: hidden, feedback: none, stdin: y }
  - name: calls
    scoring: all
    restsOn: [commands]
    program: counter.py
    cases:
      - { name: returns, call: [*counter, { method: add, args: [2], on: counter }], expect: { returns: 3 } }
      - { name: raises, call: { function: fail }, expect: { anyOf: [{ raises: ValueError }, { returns: 0 }] } }
      - { name: crashes, call: { function: fail }, expect: { returns: 1 } }
  - name: library
    program: { name: app, entry: [twice.c], driver: driver.c, flags: [-std=c11] }
    cases:
      - name: checked
        memoryCheck: true
        closeFiles: true
        forbidCalls: { twice: [printf] }
        expect: { stdout: "4\n" }
      - { name: fault, fault: allocation, expect: { stdout: "none\n" } }
  - name: style
    bonus: true
    cases:
      - name: rules
        rules:
          file: twice.c
          flags: [-Wall]
          noWarnings: true
          mustNotDefine: [main]
          mustNotUse: [printf]
          forbiddenTokens: [goto]
          helperNames: { pattern: ^_, except: [twice] }
  - name: own tests
    program: { entry: test_twice.c, sources: [twice.c] }
    cases:
      - name: with a right library
        program: { entry: test_twice.c, secret: right/twice.c }
        expect: { stdout: { submitted: expected.txt } }
      - { name: coverage, coverage: { file: twice.c, reachedBy: [library] } }
