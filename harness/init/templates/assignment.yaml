# The task: read whole numbers from standard input, and print the largest, or "none".
# Change it into your own, and run `casegrade verify .` after each step.

# Knows the right answers, and makes random inputs.
reference: reference/largest.ts

# The file that students hand in. Its ending decides how it is built and run.
program: ENTRY

limits: { time: 5s, memory: 512MB }

groups:
  - name: basics
    points: 60
    cases:
      # Output must match byte for byte. `compare: lines` or `tokens` is more lenient.
      - name: three numbers
        stdin: "3 9 4\n"
        expect: { stdout: "9\n" }
      # Without `expect`, the reference gives the answer.
      - name: one number on each line
        stdin: |
          12
          7
      - name: no numbers
        stdin: ""

  - name: any numbers
    points: 40
    # Students see how many of these passed, and the tip, but no input.
    feedback: limited
    tip: What does your program print when every number is negative?
    cases:
      - name: all negative
        stdin: "-5 -2 -8\n"
      # A failing input is shrunk to the smallest that still fails.
      - name: random lists
        generate: lists
        count: 20

# `casegrade verify` checks that each of these fails exactly the groups that it lists.
solutions:
  - path: solutions/correct
  - path: solutions/starts-at-zero
    fails: [any numbers]
