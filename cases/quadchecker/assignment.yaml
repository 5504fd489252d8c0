# The checker reads a drawing, and prints every quad that draws it, or "Not a quad function".
# ../quad shows the five quads.

name: quadchecker
reference: ../../reference/quadchecker.ts

program:
  name: quadchecker
  entry: # The first that exists is built. Beside the first two, a main.go only starts the checker.
    - quadchecker.go
    - quadchecker/main.go
    - main.go
    - quadchecker.c
    - main.c
    - quadchecker.py
    - main.py
    - quadchecker.ts
    - main.ts
    - quadchecker.js
    - main.js

# Many checkers run the five programs and compare what they print.
provide:
  - { file: helpers/quad, as: quadA }
  - { file: helpers/quad, as: quadB }
  - { file: helpers/quad, as: quadC }
  - { file: helpers/quad, as: quadD }
  - { file: helpers/quad, as: quadE }

groups:
  # Without this gate, a program that rejects everything would earn 47 points. It asks for very
  # little, so that one bug cannot close it: a name or a size, for any one of the five quads.
  - name: recognises a quad
    points: 0
    tip: Your program rejects all five quads, or prints nothing. Start with the failures in "shapes".
    cases:
      - name: at least one of the five
        run: | # With `ulimit`, an endless loop ends one of the five runs, and not the case.
          ulimit -t 5
          ./quadchecker
          for quad in B C D E; do ./quad$quad 4 3 | ./quadchecker; done
          true
        stdin: "o-o\n| |\no-o\n"
        limits: { time: 30s }
        compare: { ignoreCase: true }
        expect: { stdout: { regex: "quad[A-E]|[0-9]" } }

  - name: audit # The course's own checklist.
    points: 40
    requires: recognises a quad
    tip: Print every quad that fits, in alphabetical order, on every run. A Go map has no order.
    cases:
      - name: quadA 3 3
        stdin: |
          o-o
          | |
          o-o
        expect: { stdout: "[quadA] [3] [3]\n" }
      - name: quadB 3 3
        stdin: |
          /*\
          * *
          \*/
        expect: { stdout: "[quadB] [3] [3]\n" }
      - name: quadC 2 1
        stdin: "AA\n"
        expect: { stdout: "[quadC] [2] [1]\n" }
      - name: quadD 1 2
        stdin: "A\nA\n"
        expect: { stdout: "[quadD] [1] [2]\n" }

      # Matches in random order are right in three runs of four. They get through these hundred
      # runs less than once in a billion.
      - name: quadC 1 1
        stdin: "A\n"
        expect: { stdout: "[quadC] [1] [1] || [quadD] [1] [1] || [quadE] [1] [1]\n" }
        repeat: 25
      - name: quadE 1 1
        stdin: "A\n"
        expect: { stdout: "[quadC] [1] [1] || [quadD] [1] [1] || [quadE] [1] [1]\n" }
        repeat: 25
      - name: quadE 1 2
        stdin: "A\nC\n"
        expect: { stdout: "[quadC] [1] [2] || [quadE] [1] [2]\n" }
        repeat: 25
      - name: quadE 2 1
        stdin: "AC\n"
        expect: { stdout: "[quadD] [2] [1] || [quadE] [2] [1]\n" }
        repeat: 25

      - name: two numbers
        stdin: "0 0\n"
        expect: &no { stdout: "Not a quad function\n" }
      - { name: part of quadA, stdin: "o--", expect: *no }
      - { name: part of quadB, stdin: "/****", expect: *no }
      - { name: part of quadC, stdin: "ABBB", expect: *no }
      - { name: quadC with rows cut off, stdin: "ABBBA\nB\nB", expect: *no }
      - { name: quadA with rows cut off, stdin: "o--o\n|\no", expect: *no }

  - name: shapes
    points: 30
    tip: >-
      At height 1 only the top row is left, and at width 1 only the left column.
      A drawing can have any size, so read to the end of the input.
    cases:
      # A case without `expect` is held to the reference's answer.
      - { name: quadA 1 1, stdin: "o\n" }
      - { name: quadB 1 1, stdin: "/\n" }
      - { name: quadA 2 1, stdin: "oo\n" }
      - { name: quadA 1 2, stdin: "o\no\n" }
      - { name: quadB 2 1, stdin: "/\\\n" }
      - { name: quadB 1 2, stdin: "/\n\\\n" }
      - { name: quadA 5 1, stdin: "o---o\n" }
      - { name: quadB 5 1, stdin: "/***\\\n" }
      - { name: quadC 5 1, stdin: "ABBBA\n" }
      - { name: quadA 1 4, stdin: "o\n|\n|\no\n" }
      - { name: quadB 1 4, stdin: "/\n*\n*\n\\\n" }
      - { name: quadD 1 4, stdin: "A\nB\nB\nA\n" }
      - { name: quadA 2 2, stdin: "oo\noo\n" }
      - { name: quadB 2 2, stdin: "/\\\n\\/\n" }
      - { name: quadC 2 2, stdin: "AA\nCC\n" }
      - { name: quadD 2 2, stdin: "AC\nAC\n" }
      - { name: quadE 2 2, stdin: "AC\nCA\n" }
      - { name: quadA 5 2, stdin: "o---o\no---o\n" }
      - { name: quadB 2 4, stdin: "/\\\n**\n**\n\\/\n" }
      - { name: quadC 5 3, stdin: "ABBBA\nB   B\nCBBBC\n" }
      - { name: quadD 4 5, stdin: "ABBC\nB  B\nB  B\nB  B\nABBC\n" }
      - { name: quadE 5 4, stdin: "ABBBC\nB   B\nB   B\nCBBBA\n" }

      # The order of the matches is the audit's business, so that one bug costs one group.
      - name: a row that two quads draw
        stdin: "ABBBC\n"
        expect:
          stdout:
            anyOf:
              - "[quadD] [5] [1] || [quadE] [5] [1]\n"
              - "[quadE] [5] [1] || [quadD] [5] [1]\n"
      - name: a column that two quads draw
        stdin: "A\nB\nB\nC\n"
        expect:
          stdout:
            anyOf:
              - "[quadC] [1] [4] || [quadE] [1] [4]\n"
              - "[quadE] [1] [4] || [quadC] [1] [4]\n"

      - name: long rows
        stdin: { file: drawings/quadB-5000x2.txt }
        expect: { stdout: "[quadB] [5000] [2]\n" }
      - name: many rows
        stdin: { file: drawings/quadE-3x1100.txt }
        expect: { stdout: "[quadE] [3] [1100]\n" }
      # Past the usual fixed buffers. Speed is not asked for, and a right checker that builds its
      # strings a character at a time needs seconds for this, and would need minutes for a megabyte.
      - name: over 100 KB
        stdin: { file: drawings/quadA-350x300.txt }
        expect: { stdout: "[quadA] [350] [300]\n" }
        limits: { time: 60s }

      - { name: small drawings, generate: smallDrawings, count: 25 }
      - { name: large drawings, generate: largeDrawings, count: 5 }

  - name: rejections
    points: 30
    requires: recognises a quad
    tip: >-
      One wrong character is enough to make a drawing no quad. Try drawing each quad at the size
      of the input, and comparing the two.
    cases:
      # One character is wrong. Many checkers have a function for each quad, so each is tried.
      - { name: quadA top left, stdin: "---o\n|  |\n|  |\no--o\n", expect: *no }
      - { name: quadA top right, stdin: "o---\n|  |\n|  |\no--o\n", expect: *no }
      - { name: quadA bottom left, stdin: "o--o\n|  |\n|  |\n---o\n", expect: *no }
      - { name: quadA bottom right, stdin: "o--o\n|  |\n|  |\no---\n", expect: *no }
      - { name: quadA top edge, stdin: "o|-o\n|  |\n|  |\no--o\n", expect: *no }
      - { name: quadA bottom edge, stdin: "o--o\n|  |\n|  |\no-|o\n", expect: *no }
      - { name: quadA left edge, stdin: "o--o\n-  |\n|  |\no--o\n", expect: *no }
      - { name: quadA right edge, stdin: "o--o\n|  |\n|  -\no--o\n", expect: *no }
      - { name: quadA inside, stdin: "o--o\n|- |\n|  |\no--o\n", expect: *no }

      - { name: quadB top left, stdin: "\\**\\\n*  *\n*  *\n\\**/\n", expect: *no }
      - { name: quadB top right, stdin: "/**/\n*  *\n*  *\n\\**/\n", expect: *no }
      - { name: quadB bottom left, stdin: "/**\\\n*  *\n*  *\n/**/\n", expect: *no }
      - { name: quadB bottom right, stdin: "/**\\\n*  *\n*  *\n\\**\\\n", expect: *no }
      - { name: quadB top edge, stdin: "/*/\\\n*  *\n*  *\n\\**/\n", expect: *no }
      - { name: quadB bottom edge, stdin: "/**\\\n*  *\n*  *\n\\/*/\n", expect: *no }
      - { name: quadB left edge, stdin: "/**\\\n*  *\n/  *\n\\**/\n", expect: *no }
      - { name: quadB right edge, stdin: "/**\\\n*  /\n*  *\n\\**/\n", expect: *no }
      - { name: quadB inside, stdin: "/**\\\n* **\n*  *\n\\**/\n", expect: *no }

      - { name: quadC top left, stdin: "CBBA\nB  B\nB  B\nCBBC\n", expect: *no }
      - { name: quadC top right, stdin: "ABBC\nB  B\nB  B\nCBBC\n", expect: *no }
      - { name: quadC bottom left, stdin: "ABBA\nB  B\nB  B\nABBC\n", expect: *no }
      - { name: quadC bottom right, stdin: "ABBA\nB  B\nB  B\nCBBA\n", expect: *no }
      - { name: quadC top edge, stdin: "AABA\nB  B\nB  B\nCBBC\n", expect: *no }
      - { name: quadC bottom edge, stdin: "ABBA\nB  B\nB  B\nCBAC\n", expect: *no }
      - { name: quadC left edge, stdin: "ABBA\nA  B\nB  B\nCBBC\n", expect: *no }
      - { name: quadC right edge, stdin: "ABBA\nB  B\nB  A\nCBBC\n", expect: *no }
      - { name: quadC inside, stdin: "ABBA\nB  B\nBB B\nCBBC\n", expect: *no }

      - { name: quadD top left, stdin: "CBBC\nB  B\nB  B\nABBC\n", expect: *no }
      - { name: quadD top right, stdin: "ABBA\nB  B\nB  B\nABBC\n", expect: *no }
      - { name: quadD bottom left, stdin: "ABBC\nB  B\nB  B\nCBBC\n", expect: *no }
      - { name: quadD bottom right, stdin: "ABBC\nB  B\nB  B\nABBA\n", expect: *no }
      - { name: quadD top edge, stdin: "ABAC\nB  B\nB  B\nABBC\n", expect: *no }
      - { name: quadD bottom edge, stdin: "ABBC\nB  B\nB  B\nAABC\n", expect: *no }
      - { name: quadD left edge, stdin: "ABBC\nB  B\nA  B\nABBC\n", expect: *no }
      - { name: quadD right edge, stdin: "ABBC\nB  A\nB  B\nABBC\n", expect: *no }
      - { name: quadD inside, stdin: "ABBC\nB  B\nB BB\nABBC\n", expect: *no }

      - { name: quadE top left, stdin: "CBBC\nB  B\nB  B\nCBBA\n", expect: *no }
      - { name: quadE top right, stdin: "ABBA\nB  B\nB  B\nCBBA\n", expect: *no }
      - { name: quadE bottom left, stdin: "ABBC\nB  B\nB  B\nABBA\n", expect: *no }
      - { name: quadE bottom right, stdin: "ABBC\nB  B\nB  B\nCBBC\n", expect: *no }
      - { name: quadE top edge, stdin: "AABC\nB  B\nB  B\nCBBA\n", expect: *no }
      - { name: quadE bottom edge, stdin: "ABBC\nB  B\nB  B\nCBAA\n", expect: *no }
      - { name: quadE left edge, stdin: "ABBC\nA  B\nB  B\nCBBA\n", expect: *no }
      - { name: quadE right edge, stdin: "ABBC\nB  B\nB  A\nCBBA\n", expect: *no }
      - { name: quadE inside, stdin: "ABBC\nBB B\nB  B\nCBBA\n", expect: *no }

      # Rows of different lengths.
      - { name: a short middle row, stdin: "o--o\n| |\no--o\n", expect: *no }
      - { name: a long middle row, stdin: "o--o\n|   |\no--o\n", expect: *no }
      - { name: more after a middle row, stdin: "o--o\n|  ||\no--o\n", expect: *no }
      - { name: a middle row cut off, stdin: "o--o\n|  |\n|\no--o\n", expect: *no }
      - { name: a short last row, stdin: "ABBC\nB  B\nABC\n", expect: *no }
      - { name: a long last row, stdin: "ABBC\nB  B\nABBBC\n", expect: *no }
      - { name: more after the last row, stdin: "ABBC\nB  B\nABBCC\n", expect: *no }
      - { name: a short row and a long one, stdin: "o--o\n| |\n|   |\no--o\n", expect: *no }

      # Rectangles that are no quad.
      - { name: one unknown character, stdin: "x\n", expect: *no }
      - { name: unknown characters, stdin: "xxx\nx x\nxxx\n", expect: *no }
      - { name: lower case, stdin: "abba\nb  b\ncbbc\n", expect: *no }
      - { name: a gap in an edge, stdin: "o- -o\n|   |\no---o\n", expect: *no }
      - { name: edges of another quad, stdin: "o**o\n*  *\no**o\n", expect: *no }
      - { name: no bottom row, stdin: "o--o\n|  |\n", expect: *no }
      - { name: two drawings, stdin: "o-o\no-o\no-o\no-o\n", expect: *no }
      - { name: a bottom row alone, stdin: "\\**/\n", expect: *no }
      - { name: a right column alone, stdin: "C\nB\nA\n", expect: *no }
      - { name: a row with a wrong middle, stdin: "o-x-o\n", expect: *no }
      - { name: a row with a wrong end, stdin: "o---\n", expect: *no }
      - { name: a column with a wrong middle, stdin: "o\n-\no\n", expect: *no }
      - { name: a column with a wrong end, stdin: "o\n|\n|\n", expect: *no }

      - { name: one wrong character, generate: oneWrongCharacter, count: 40 }
      - { name: one ragged row, generate: oneRaggedRow, count: 15 }

  - name: advice # The statement leaves these open, so they earn nothing and fail nobody.
    points: 0
    bonus: true
    requires: recognises a quad
    tip: Input can be empty, and its last line may lack a newline.
    cases:
      - { name: empty input, stdin: "", expect: *no }
      - name: no final newline
        stdin: "o-o\n| |\no-o"
        expect: { stdout: "[quadA] [3] [3]\n" }

# `casegrade verify` holds each sample to exactly these groups. A sample's first line describes it.
solutions:
  - path: solutions/correct
  - path: solutions/correct-several-mains
  - path: solutions/correct-subfolder
  - path: solutions/correct-behind-starter
  - path: solutions/correct-runs-quads
  - path: solutions/correct-c
  - path: solutions/correct-python
  - path: solutions/correct-typescript
  - { path: solutions/corner-unchecked, fails: [rejections] }
  - { path: solutions/corner-unchecked-c, fails: [rejections] }
  - { path: solutions/edges-unchecked, fails: [rejections] }
  - { path: solutions/interior-unchecked, fails: [rejections] }
  - { path: solutions/ragged-rows, fails: [rejections] }
  - { path: solutions/blank-line, fails: [rejections] }
  - { path: solutions/fixed-buffer, fails: [shapes] }
  - { path: solutions/random-order, fails: [audit] }
  - { path: solutions/bottom-right-wins, fails: [audit, shapes] }
  - { path: solutions/capital-letter, fails: [audit, shapes] }
  - { path: solutions/always-rejects, fails: [recognises a quad, shapes] }
  - { path: solutions/always-one-cell, fails: [audit, shapes, rejections] }
