# ./maze -m MAZE DIRECTIONS ROW COL ROW COL
#
# Writes a shortest way from the first cell to the second to the file DIRECTIONS, as the letters
# N, S, E and W with no newline, and prints its length. Rows and columns count from 0, from the top
# left. ../maze/maze.h describes the mazes.

name: maze-solve
reference: ../../reference/maze-solve.ts
program: { name: maze, entry: [maze.c, main.c, maze.py, main.py] }

# There can be many shortest ways, so a checker walks the one that it is given. It has a file of its
# own, which `casegrade export student --checkers` hands out.
compare: { checker: { file: ../../reference/maze-solve-checker.ts } }

anchors:
  - &sample { maze.txt: { file: ../maze/sample.2.7x9 } }
  - &winding
    maze.txt: |
      X XXXXX
      X X   X
      X X X X
      X   X X
      XXXXX X
  - &ring
    maze.txt: |
      XXX XXX
      X     X
      X XXX X
      X     X
      XXX XXX
  - &room
    maze.txt: |
      X XXXXX
      X     X
      X     X
      X     X
      XXXXX X

groups:
  - name: one way
    points: 50
    tip: N is one row up and E one column right. The length counts steps, not cells.
    cases:
      - name: from opening to opening
        files: *winding
        args: [-m, maze.txt, directions.txt, 0, 1, 4, 5]
        expect: { stdout: "12\n", files: { directions.txt: SSSEENNEESSS } }
      - name: and back, with other file names
        files: { other.txt: "X XXX\nX   X\nXXX X\n" }
        args: [-m, other.txt, way.txt, 2, 3, 0, 1]
      - { name: one step, files: *winding, args: [-m, maze.txt, directions.txt, 1, 3, 1, 4] }
      - { name: already there, files: *winding, args: [-m, maze.txt, directions.txt, 3, 2, 3, 2] }
      - name: over an older file
        files: { <<: *winding, directions.txt: NNNNNNNNNNNNNNNN }
        args: [-m, maze.txt, directions.txt, 3, 1, 3, 3]
      - name: across the largest maze
        files: { maze.txt: { file: ../maze/mazes/139x139.txt } }
        args: [-m, maze.txt, directions.txt, 1, 1, 137, 137]
      - { name: small mazes, generate: smallWithoutLoops, count: 10 }
      - { name: large mazes, generate: largeWithoutLoops, count: 4 }

  - name: several ways
    points: 50
    tip: The first way that you find need not be a shortest. Visit cells in order of distance.
    cases:
      - { name: the sample, files: *sample, args: [-m, maze.txt, directions.txt, 0, 5, 6, 5] }
      - { name: two equal ways, files: *ring, args: [-m, maze.txt, directions.txt, 0, 3, 4, 3] }
      - { name: west is shorter, files: *ring, args: [-m, maze.txt, directions.txt, 0, 3, 3, 2] }
      - { name: east is shorter, files: *ring, args: [-m, maze.txt, directions.txt, 0, 3, 3, 4] }
      - { name: north is shorter, files: *ring, args: [-m, maze.txt, directions.txt, 2, 1, 1, 5] }
      - { name: south is shorter, files: *ring, args: [-m, maze.txt, directions.txt, 2, 1, 3, 5] }
      - { name: an open room, files: *room, args: [-m, maze.txt, directions.txt, 0, 1, 4, 5] }
      - { name: loops and rooms, generate: loopsAndRooms, count: 20 }

# `casegrade verify` holds each sample to exactly these groups. A sample's first line describes it.
solutions:
  - path: solutions/correct
  - path: solutions/correct-python
  - { path: solutions/depth-first, fails: [several ways] }
  - { path: solutions/east-for-west, fails: [one way, several ways] }
  - { path: solutions/stops-short, fails: [one way, several ways] }
  - { path: solutions/trailing-newline, fails: [one way, several ways] }
  - { path: solutions/counts-cells, fails: [one way, several ways] }
  - { path: solutions/never-moves, fails: [one way, several ways] }
