# Five programs, ./quadA WIDTH HEIGHT to ./quadE WIDTH HEIGHT, each of which draws a rectangle:
#
#   quadA    quadB    quadC    quadD    quadE
#   o---o    /***\    ABBBA    ABBBC    ABBBC
#   |   |    *   *    B   B    B   B    B   B
#   o---o    \***/    CBBBC    ABBBC    CBBBA

name: quad
reference: ../../reference/quad.ts

tip: >-
  At height 1 only the top row is left, and at width 1 only the left column.
  A size of 0 or less prints nothing. Every row ends in a newline.

# Each group builds its own program, so a file that does not compile costs one group.
# The arguments do not say which quad is meant, so a file tells the reference.
groups:
  - name: quadA
    points: 20
    program: quadA.go
    files: { quad: quadA }
    cases: &sizes # No case has `expect`, so the reference gives every answer.
      - { name: wider than tall, args: [5, 3] }
      - { name: taller than wide, args: [4, 12] }
      - { name: corners only, args: [2, 2] }
      - { name: one cell, args: [1, 1] }
      - { name: a row of two, args: [2, 1] }
      - { name: a column of two, args: [1, 2] }
      - { name: one row, args: [5, 1] }
      - { name: one column, args: [1, 5] }
      # These four weigh as much as one drawing, because a program that prints nothing passes them.
      - { name: no width, args: [0, 3], points: 0.25 }
      - { name: no height, args: [3, 0], points: 0.25 }
      - { name: negative width, args: [-1, 6], points: 0.25 }
      - { name: negative height, args: [6, -1], points: 0.25 }
      - { name: small sizes, generate: smallSizes, count: 15 }
      - { name: large sizes, generate: largeSizes, count: 5 }

  - name: quadB
    points: 20
    program: quadB.go
    files: { quad: quadB }
    cases: *sizes

  - name: quadC
    points: 20
    program: quadC.go
    files: { quad: quadC }
    cases: *sizes

  - name: quadD
    points: 20
    program: quadD.go
    files: { quad: quadD }
    cases: *sizes

  - name: quadE
    points: 20
    program: quadE.go
    files: { quad: quadE }
    cases: *sizes

solutions:
  - path: solutions/correct
  - path: solutions/bottom-right-wins
    fails: [quadB, quadE]
  - path: solutions/rows-without-width
    fails: [quadD]
  - path: solutions/prints-nothing
    fails: [quadA, quadB, quadC, quadD, quadE]
