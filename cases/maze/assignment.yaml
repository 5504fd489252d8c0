# Six C functions on mazes, and the student's own test of them. maze.h is the statement.
# driver.c calls the functions, and its first lines explain the `args` below.

name: maze
reference: ../../reference/maze.ts
submit: [maze.c, test_maze.c, expected.txt]
provide: [maze.h, sample.2.7x9]

program: { name: maze, entry: maze.c, driver: driver.c, flags: [-std=gnu99] }
memoryCheck: sanitizer
closeFiles: true
forbidCalls:
  make_taller: [fopen, fclose, free]
  make_wider: [fopen, fclose, free]

anchors:
  - &sample { file: sample.2.7x9 }
  - &largest { file: mazes/139x139.txt }
  - &smallest |
    X X
    X X
    X X
  # Each has its own size, and its two openings in different columns.
  - &three |
    X XXX
    X   X
    XXX X

    XXXXX X
    X     X
    X XXX X
    X X   X
    X XXXXX

    XXX X
    X   X
    X X X
    X X X
    X XXX
    X   X
    X XXX

groups:
  # Empty functions break no rule, and an empty test agrees with an empty expected.txt. This gate
  # keeps those points from them. Any one of three functions opens it, so one bug cannot close it.
  - name: a function works
    points: 0
    memoryCheck: off
    closeFiles: false
    forbidCalls: {}
    run: | # With `ulimit`, an endless loop ends one function's turn, and not the case.
      ulimit -t 1; ulimit -v 262144
      ./maze "$@" && exit
      ./maze read <in.txt
      ./maze write out.txt <in.txt && head -c 100 out.txt
      true
    compare: lines
    tip: None of malloc_maze, read_maze and write_maze works yet. Start with malloc_maze.
    cases:
      - name: a small maze
        args: [malloc, 3x3]
        files: { in.txt: &small "X XXX\nX   X\nXXX X\n" }
        expect: { stdout: { anyOf: [{ contains: made 3x3 }, { contains: *small }] } }
      - name: another maze
        args: [malloc, 5x5]
        files: { in.txt: &other "XXX XXX\nX     X\nX XXXXX\n" }
        expect: { stdout: { anyOf: [{ contains: made 5x5 }, { contains: *other }] } }

  - name: compiles cleanly
    points: 5
    tip: Compile with the same flags as you work, and fix the first warning first.
    cases:
      - name: no warnings
        rules:
          file: maze.c
          flags: [-std=c99, -Wall, -Wshadow, -Wvla, -pedantic]
          noWarnings: true

  - name: rules
    points: 8
    requires: a function works
    cases:
      - name: no main
        tip: maze.c is a library. Your main belongs in test_maze.c.
        rules: { file: maze.c, mustNotDefine: [main] }
      - name: nothing printed
        tip: Report a failure by what you return, and take debugging output out.
        rules:
          file: maze.c
          mustNotUse: [printf, vprintf, puts, putchar, perror, stdout, stderr]
      - name: WALL and PATH
        tip: Write WALL and PATH, so that your code still works when maze.h changes them.
        rules: { file: maze.c, forbiddenTokens: ["'X'", "' '"] }
      - name: helper names
        tip: Start the name of each function that is not in maze.h with _.
        rules:
          file: maze.c
          helperNames:
            pattern: ^_
            except: [malloc_maze, free_maze, read_maze, write_maze, make_taller, make_wider]

  - name: malloc_maze
    points: 8
    tip: Allocate the Maze, a pointer for each row, and num_cols cells for each row.
    cases:
      - { name: the smallest and the largest, args: [malloc, 3x3, 139x139] }
      - { name: wide and tall, args: [malloc, 3x139, 139x3, 7x9] }
      - { name: any size, args: [malloc], generate: sizes, count: 2 }

  - name: free_maze
    points: 8
    requires: a function works
    restsOn: malloc_maze
    tip: Free each block that malloc_maze got, the Maze itself last. For NULL, do nothing.
    cases:
      - { name: one maze, args: [free, 7x9] }
      - { name: several mazes, args: [free, 3x139, 139x3, 3x3] }
      - { name: a null pointer, args: [free, NULL] }

  - name: read_maze
    points: 12
    requires: a function works
    restsOn: [malloc_maze, free_maze]
    tip: A newline ends each row, and is not a cell. The caller closes the file.
    cases:
      - { name: the sample, args: [read], stdin: *sample }
      - { name: the largest, args: [read], stdin: *largest }
      - { name: three files in one run, args: [read], stdin: *three }
      - { name: any maze, args: [read], generate: thinWalls, count: 4 }

  - name: write_maze
    points: 10
    tip: Open with "w", write num_cols cells and a newline for each row, and close the file.
    cases:
      - { name: the sample, args: [write, out.txt], stdin: *sample }
      - name: over a longer file
        args: [write, out.txt]
        stdin: *smallest
        files: { out.txt: *small }
      - { name: three calls in one run, args: [write, out.txt], stdin: *three }
      - { name: the largest, args: [write, out.txt], stdin: *largest }
      - { name: any maze, args: [write, out.txt], generate: thinWalls, count: 2 }

  - name: make_taller
    points: 12
    requires: a function works
    restsOn: [malloc_maze, free_maze]
    tip: The last row appears once. Below it come the other rows again, in reverse order.
    cases:
      - { name: the sample, args: [taller], stdin: *sample }
      - name: openings in different columns
        args: [taller]
        stdin: |
          X XXX
          X   X
          XXX X
        expect:
          stdout: |
            X XXX
            X   X
            XXX X
            X   X
            X XXX
      - { name: three calls in one run, args: [taller], stdin: *three }
      - { name: the largest, args: [taller], stdin: *largest }
      - { name: thin walls, args: [taller], generate: thinWalls, count: 2 }
      - { name: thick walls, args: [taller], generate: thickWalls, count: 3 }

  - name: make_wider
    points: 17
    requires: a function works
    restsOn: [malloc_maze, free_maze]
    tip: >-
      Always open the centre. Go on outwards until the cell that you just opened has a PATH above
      it, below it or next outwards. A diagonal neighbour does not count.
    cases:
      - name: the sample
        args: [wider]
        stdin: *sample
        expect:
          stdout: |
            XXXXX XXXXX XXXXX
            X       X       X
            X XXX XXXXX XXX X
            X X X       X X X
            X X XXXXXXXXX X X
            X       X       X
            XXXXX XXXXX XXXXX
      - name: a path above
        args: [wider]
        stdin: |
          XXXXX XXX
          X       X
          XXXXX X X
          X     XXX
          X XXXXX X
          X       X
          XXXXX XXX
        expect:
          stdout: |
            XXXXX XXXXX XXXXX
            X       X       X
            XXXXX X X X XXXXX
            X     X   X     X
            X XXXXX X XXXXX X
            X       X       X
            XXXXX XXXXX XXXXX
      - name: a path above, and none below
        args: [wider]
        stdin: |
          X XXXXX
          X    XX
          X XXXXX
          X XXXXX
          X XXXXX
      - name: a path below
        args: [wider]
        stdin: |
          X XXXXX
          X XXXXX
          X XXXXX
          X    XX
          X XXXXX
      - name: a thick wall
        args: [wider]
        stdin: |
          X XXXXXXXXXXX
          X XXXXXXXXXXX
          X XXXXXXXXXXX
      - { name: the smallest, args: [wider], stdin: *smallest }
      - { name: three calls in one run, args: [wider], stdin: *three }
      - { name: the largest, args: [wider], stdin: *largest }
      - { name: thin walls, args: [wider], generate: thinWalls, count: 2 }
      - { name: thick walls, args: [wider], generate: thickWalls, count: 12 }
      - { name: many cells to dig, args: [wider], generate: longDigs, count: 4 }

  - name: allocation failure
    points: 8
    requires: a function works
    restsOn: [malloc_maze, free_maze]
    fault: allocation
    tip: Check every allocation. When one fails, free just what you got before it, and return NULL.
    cases:
      - name: in malloc_maze
        args: [try, malloc]
        stdin: *smallest
        expect: &null { stdout: "returned NULL\n" }
      - { name: in make_taller, args: [try, taller], stdin: *smallest, expect: *null }
      - { name: in make_wider, args: [try, wider], stdin: *smallest, expect: *null }

  - name: file errors
    points: 4
    requires: a function works
    tip: Check fopen, each write and fclose. A full disk may show only when the file is closed.
    cases:
      - name: a folder that does not exist
        args: [write, nowhere/out.txt]
        stdin: *smallest
        expect: &false { stdout: "write_maze returned false\n" }
      - name: no permission
        fault: open
        args: [write, out.txt]
        stdin: *smallest
        expect: *false
      - name: a full disk
        fault: full-disk
        args: [write, out.txt]
        stdin: *smallest
        expect: *false
      - name: a full disk and the largest maze
        fault: full-disk
        args: [write, out.txt]
        stdin: *largest
        expect: *false

  - name: own tests
    points: 8
    requires: a function works
    # The groups above have charged for these already.
    memoryCheck: off
    closeFiles: false
    forbidCalls: {}
    # An editor may change how a file ends. Each row of a maze ends in a wall, so every cell counts.
    compare: lines
    tip: Work expected.txt out by hand. Output saved from your own code repeats its mistakes.
    cases:
      - name: with your maze.c
        program: &test
          entry: test_maze.c
          sources: [maze.c]
          # The test's main wins over one that is left in maze.c, which costs only `rules`.
          flags: [-std=gnu99, -z, muldefs]
        expect: { stdout: { submitted: expected.txt } }
      - name: with a right maze.c
        program: { entry: test_maze.c, secret: solutions/correct/maze.c, flags: [-std=gnu99] }
        expect: { stdout: { submitted: expected.txt } }

  - name: coverage
    points: 5
    requires: a function works
    bonus: true
    tip: Call all six functions, on mazes that take each branch. Error paths need no test.
    cases:
      - name: lines of maze.c
        program: *test
        coverage:
          file: maze.c
          reachedBy: [malloc_maze, read_maze, write_maze, make_taller, make_wider]

  - name: advice # The statement leaves this open, so it earns nothing and fails nobody.
    points: 0
    bonus: true
    requires: a function works
    restsOn: [malloc_maze, free_maze, read_maze]
    tip: A stream may have been read before you get it. rewind(fp) goes back to its start.
    cases:
      - { name: a stream that is not at its start, args: [read-again], stdin: *sample }

  - name: planted bugs # Advice too: would the student's test notice a wrong maze.c?
    points: 0
    bonus: true
    requires: [own tests, coverage]
    memoryCheck: off
    closeFiles: false
    forbidCalls: {}
    compare: lines
    tip: The sample hides some bugs. Test a maze with other openings, and a thicker wall.
    cases:
      - name: your test finds bugs
        # Each version is compiled, and with -O0 that is quick.
        program: { entry: test_maze.c, sources: [maze.c], flags: [-std=gnu99, -O0] }
        expect: { stdout: { submitted: expected.txt } }
        catches:
          replace: [maze.c]
          right: solutions/correct
          wrong: [solutions/taller-ends-wrong, solutions/wider-stops-at-diagonal]

# `casegrade verify` holds each sample to exactly these groups. A sample's first lines describe it.
# With `over`, a folder holds only the files in which it differs from the right one.
solutions:
  - path: solutions/correct
  - path: solutions/correct-one-block
  - path: solutions/correct-posix
  - { path: solutions/altered-header, over: &correct solutions/correct }

  - { path: solutions/wider-stops-at-diagonal, fails: [make_wider, planted bugs] }
  - { path: solutions/wider-leaves-centre, over: *correct, fails: [make_wider] }
  - { path: solutions/wider-digs-three-cells, over: *correct, fails: [make_wider] }
  - { path: solutions/taller-ends-wrong, over: *correct, fails: [make_taller] }
  - { path: solutions/taller-overruns, over: *correct, fails: [make_taller] }
  - path: solutions/leak-and-forbidden-free
    over: *correct
    fails: [read_maze, make_wider, advice]

  - { path: solutions/appends-and-prints, over: *correct, fails: [write_maze, rules] }
  - { path: solutions/unclosed-file-and-literal, over: *correct, fails: [write_maze, rules] }
  - { path: solutions/free-null-and-helper-name, over: *correct, fails: [free_maze, rules] }
  - { path: solutions/has-main, over: *correct, fails: [rules] }
  - path: solutions/full-disk-and-warning
    over: *correct
    fails: [file errors, compiles cleanly]

  - { path: solutions/allocation-unchecked, over: *correct, fails: [allocation failure] }
  - { path: solutions/allocation-leaks, over: *correct, fails: [allocation failure] }
  - { path: solutions/allocation-frees-garbage, over: *correct, fails: [allocation failure] }
  - path: solutions/uses-null-and-closes-fp
    over: *correct
    fails: [allocation failure, read_maze, advice]

  - { path: solutions/wrong-expected, over: *correct, fails: [own tests] }
  - { path: solutions/test-shares-the-bug, over: *correct, fails: [make_wider, own tests] }
  - { path: solutions/thin-coverage, over: *correct, fails: [coverage] }
  - { path: solutions/no-test, fails: [own tests, coverage, advice] }

  # These reach further: other groups rest on what is broken, or the student's test cannot link.
  - path: solutions/free-leaks-rows
    over: *correct
    fails: [free_maze, read_maze, make_taller, make_wider, allocation failure, advice]
  - path: solutions/no-write-maze
    over: *correct
    fails: [write_maze, file errors, own tests, coverage]
  - path: solutions/does-not-compile
    over: *correct
    fails: [a function works, compiles cleanly, malloc_maze, write_maze]
  - path: solutions/empty-functions
    fails: [a function works, malloc_maze, write_maze]
