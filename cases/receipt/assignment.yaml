# Python functions for a shop's receipt. README.md has the task.

name: receipt
reference: ../../reference/receipt.ts
submit: [receipt.py, test_receipt.py]
program: receipt.py

groups:
  - name: parse
    points: 20
    cases:
      - name: one item
        call: { function: parse, args: ["2 x green apple @ 0.50"] }
        expect: { returns: !tuple [2, green apple, 50] }
      - name: a quantity of 0
        call:
          - { function: parse, args: ["1 x tea @ 1.00"] }
          - { function: parse, args: ["0 x tea @ 1.00"] }
        expect: { raises: ValueError, message: { contains: quantity } }
      - { name: other lines, generate: lines, count: 6, points: 6 }

  - name: total
    points: 20
    cases:
      - name: half a cent of tax
        call: { function: total, args: [[!tuple [1, tea, 50]]], kwargs: { tax: 5 } }
        expect: { returns: 53 }
      - name: tax is on the sum
        call:
          {
            function: total,
            args: [[!tuple [1, tea, 10], !tuple [1, egg, 10]]],
            kwargs: { tax: 5 },
          }
        expect: { returns: 21 }
      - { name: other baskets, generate: totals, count: 6, points: 6 }

  - name: lists
    points: 15
    cases:
      - name: each name once
        call:
          {
            function: names,
            args: [[!tuple [1, tea, 50], !tuple [3, egg, 20], !tuple [1, tea, 90]]],
          }
        expect: { returns: !set [tea, egg] }
      - { name: other names, generate: names, count: 4, points: 2 }
      - name: sorts the list itself
        points: 3
        call: { function: sort_by_cost, args: [[!tuple [1, tea, 50], !tuple [3, egg, 20]]] }
        expect: { arguments: [[!tuple [3, egg, 20], !tuple [1, tea, 50]]] }

  - name: render
    points: 30
    env: { PYTEST_DISABLE_PLUGIN_AUTOLOAD: 1 } # These tests need no plug-in, and start sooner.
    cases:
      - name: layout
        points: 2
        tests: { framework: pytest, files: [tests/layout_test.py, tests/conftest.py, tests/data] }
      - name: other widths
        feedback: limited
        tests: { framework: pytest, files: [tests/widths_test.py, tests/conftest.py] }

  - name: your tests
    points: 15
    cases:
      - name: they find bugs in total
        run: python3 -m unittest test_receipt
        catches:
          replace: receipt.py
          right: solutions/correct
          wrong: [solutions/rounds-tax-down, solutions/tax-for-each-item]

solutions:
  - path: solutions/correct
  - { path: solutions/list-for-tuple, over: solutions/correct, fails: [parse] }
  - { path: solutions/rounds-tax-down, over: solutions/correct, fails: [total] }
  - { path: solutions/tax-for-each-item, over: solutions/correct, fails: [total] }
  - { path: solutions/sorts-a-copy, over: solutions/correct, fails: [lists] }
  - { path: solutions/narrow-rule, over: solutions/correct, fails: [render] }
  - { path: solutions/tests-no-tax, over: solutions/correct, fails: [your tests] }
