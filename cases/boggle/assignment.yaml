# The Ruby class BoggleBoard, which is made from a square grid of letters.
# Each case loads my_solution.rb, makes a board and calls it. Nobody writes a driver.

name: boggle
reference: ../../reference/boggle.ts
program: my_solution.rb

anchors:
  - &board
    new: BoggleBoard
    args:
      - - [b, r, a, e]
        - [i, o, d, t]
        - [e, c, l, r]
        - [t, a, k, e]
  - &one_cell { new: BoggleBoard, args: [[[q]]] }
  - &nil_or_error { anyOf: [{ returns: null }, { raises: true }] }
  # A case that expects an error first makes an ordinary call, such as these. An error in that call
  # fails the case, so code that raises for everything passes nothing.
  - &diagonal { method: get_diagonal, args: [[0, 0], [1, 1]] }
  - &as_text { method: create_word, args: ["(1, 2)", "[1, 1]", "{2, 1}", "(3, 2)"] }

# A method that always returns one value can pass a written case, so those weigh little.
groups:
  - name: create_word
    points: 40
    tip: >-
      create_word takes any number of [row, column] pairs, and returns one String.
      Each board keeps its own grid, in an instance variable.
    cases:
      - name: dock
        points: 3
        call: [*board, { method: create_word, args: [[1, 2], [1, 1], [2, 1], [3, 2]] }]
        expect: { returns: dock }
      - name: a word from one cell
        points: 3
        call: [*one_cell, { method: create_word, args: [[0, 0]] }]
        expect: { returns: q }
      - name: a second word
        points: 3
        call:
          - *board
          - { method: create_word, args: [[0, 0], [0, 1], [0, 2]] }
          - { method: create_word, args: [[2, 1], [3, 1], [3, 2], [3, 3]] }
        expect: { returns: cake }
      - name: two boards share nothing
        points: 3
        call:
          - { new: BoggleBoard, args: [[[h, i], [n, o]]], as: first }
          - { new: BoggleBoard, args: [[[w, e], [u, s]]], as: second }
          - { method: create_word, args: [[0, 0], [0, 1]], on: first }
        expect: { returns: hi }
      - { name: words on other boards, generate: words, count: 10, points: 28 }

  - name: get_row
    points: 30
    tip: get_row returns an Array of the row's letters, from left to right. The top row is 0.
    cases:
      - name: row 1
        points: 3
        call: [*board, { method: get_row, args: [1] }]
        expect: { returns: [i, o, d, t] }
      - name: the only row
        points: 3
        call: [*one_cell, { method: get_row, args: [0] }]
        expect: { returns: [q] }
      - { name: rows of other boards, generate: rows, count: 8, points: 24 }

  - name: get_col
    points: 30
    tip: get_col returns an Array of the column's letters, from the top down, on a board of any size.
    cases:
      - name: column 1
        points: 3
        call: [*board, { method: get_col, args: [1] }]
        expect: { returns: [r, o, c, a] }
      - name: the only column
        points: 3
        call: [*one_cell, { method: get_col, args: [0] }]
        expect: { returns: [q] }
      - name: a second column
        points: 3
        call: [*board, { method: get_col, args: [0] }, { method: get_col, args: [3] }]
        expect: { returns: [e, t, r, e] }
      - { name: columns of other boards, generate: columns, count: 8, points: 21 }

  - name: get_diagonal
    bonus: true
    points: 10
    scoring: all # Or a method that always returns nil would earn something.
    tip: get_diagonal returns the whole diagonal through two cells, from one edge to the other.
    cases:
      - name: down to the right
        call: [*board, *diagonal]
        expect: { returns: [b, o, l, e] }
      - name: up to the right
        call: [*board, { method: get_diagonal, args: [[2, 1], [3, 0]] }]
        expect: { returns: [t, c, d, e] }
      - name: a short diagonal, by cells that are apart
        call: [*board, { method: get_diagonal, args: [[0, 1], [2, 3]] }]
        expect: { returns: [r, d, r] }
      - name: two cells in one row
        call: [*board, *diagonal, { method: get_diagonal, args: [[1, 0], [1, 2]] }]
        expect: *nil_or_error
      - name: a knight's move apart
        call: [*board, *diagonal, { method: get_diagonal, args: [[0, 0], [1, 2]] }]
        expect: *nil_or_error

  - name: validation
    bonus: true
    points: 5
    tip: >-
      BoggleBoard.new raises TypeError for what is not an Array, and ArgumentError for an Array
      that is not a square grid of Strings.
    cases:
      - name: not an array
        call: [*board, { new: BoggleBoard, args: [brae] }]
        expect: { raises: TypeError }
      - name: empty
        call: [*board, { new: BoggleBoard, args: [[]] }]
        expect: { raises: ArgumentError }
      - name: one dimension
        call: [*board, { new: BoggleBoard, args: [[ab, cd]] }]
        expect: { raises: ArgumentError }
      - name: wider than tall
        call: [*board, { new: BoggleBoard, args: [[[a, b, c], [d, e, f]]] }]
        expect: { raises: ArgumentError }
      - name: a short last row
        call: [*board, { new: BoggleBoard, args: [[[a, b], [c]]] }]
        expect: { raises: ArgumentError }
      - name: a number among the letters
        call: [*board, { new: BoggleBoard, args: [[[a, b], [c, 4]]] }]
        expect: { raises: ArgumentError }

  - name: coordinates as text
    bonus: true
    points: 5
    scoring: all
    tip: >-
      create_word also takes a cell as "(1, 2)", "[1, 2]" or "{1, 2}".
      It raises an error for other text, and for a cell that is off the board.
    cases:
      - name: each kind of bracket
        call: [*board, *as_text]
        expect: { returns: dock }
      - name: mixed brackets
        call: [*board, *as_text, { method: create_word, args: ["(1, 2]"] }]
        expect: { raises: true }
      - name: no comma
        call: [*board, *as_text, { method: create_word, args: ["(1 2)"] }]
        expect: { raises: true }
      - name: below the board
        call: [*board, *as_text, { method: create_word, args: ["(4, 0)"] }]
        expect: { raises: true }
      - name: right of the board
        call: [*board, *as_text, { method: create_word, args: ["(0, 4)"] }]
        expect: { raises: true }

solutions:
  - path: solutions/correct
  - path: solutions/noisy-driver # Prints, defines `assert`, and raises after the class. No bonus.
  - path: solutions/joined-letters
    fails: [get_row, get_col]
  - path: solutions/renamed-method
    fails: [get_col]
  - path: solutions/board-as-argument
    fails: [create_word, get_row]
  - path: solutions/prints-row
    fails: [get_row]
  - path: solutions/shared-grid
    fails: [create_word]
  - path: solutions/column-then-row
    fails: [create_word]
  - path: solutions/always-four-rows
    fails: [get_col]
  - path: solutions/no-class
    fails: [create_word, get_row, get_col]
  - path: solutions/careless-bonus
    fails: [get_diagonal, validation, coordinates as text]
  - path: solutions/fixed-answers
    fails: [create_word, get_row, get_col, get_diagonal, validation, coordinates as text]
  - path: solutions/always-raises
    fails: [create_word, get_row, get_col, get_diagonal, validation, coordinates as text]
