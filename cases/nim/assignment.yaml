# A game that prompts, reads and asks again, in any language. README.md has the task.

name: nim
reference: ../../reference/nim.ts
program:
  name: nim
  entry: [nim.c, nim.cpp, nim.go, nim.js, nim.py, nim.rb, nim.rs, nim.ts, Nim.java]
prompts: ignore # Students word their prompts as they like.
compare: lines
limits: { output: 64KB }

groups:
  - name: plays
    points: 40
    cases:
      - name: the player takes the last match
        dialogue:
          - { send: 3, expect: "" }
          - { send: 3, expect: "You win.\n" }
      - name: the program takes the last match
        dialogue:
          - { send: 7, expect: "" }
          - { send: 2, expect: "I take 1, which leaves 4.\n" }
          - { send: 1, expect: "I take 3, which leaves 0.\nI win.\n" }
      - { name: other games, generate: games, count: 4, points: 3 }

  - name: any move
    points: 15
    cases:
      # Only the interactor gets `stdin`: here, how many matches to ask for.
      - { name: the player never errs, interactor: bestPlay, stdin: 23, expect: { exit: 0 } }

  - name: asks again
    points: 35
    restsOn: plays
    cases:
      - name: too few or too many matches
        dialogue:
          - { send: 0, expect: "" }
          - { send: 41, expect: "" }
          - { send: 40, expect: "" }
          - { send: 3, expect: "I take 1, which leaves 36.\n", then: waits }
      - name: a line that is no whole number
        dialogue:
          - { send: two, expect: "" }
          - { send: "", expect: "" }
          - { send: 2, expect: "" }
          - { send: 1.5, expect: "" }
          - { send: 1, expect: "I take 1, which leaves 0.\nI win.\n" }
      - name: more than there are
        # With no `expect` and no `then`, the reference gives the answers.
        dialogue: [{ send: 2 }, { send: 3 }, { send: 2 }]
      - { name: other mistakes, generate: gamesWithMistakes, count: 6, points: 3 }

  - name: end of input
    points: 10
    cases:
      - name: at the first question
        dialogue:
          - { send: { eof: true }, expect: "" }
        expect: { exit: 1 }
      - name: during a game
        dialogue:
          - { send: 9, expect: "" }
          - { send: 3, expect: "I take 2, which leaves 4.\n" }
          - { send: { eof: true }, expect: "" }
        expect: { exit: 1 }

solutions:
  - path: solutions/correct-c
  - path: solutions/correct-go
  - path: solutions/correct-java
  - path: solutions/correct-javascript
  - path: solutions/correct-python
  - { path: solutions/crashes-on-words, fails: [asks again] }
  - { path: solutions/gives-up, fails: [asks again] }
  - { path: solutions/takes-too-many, fails: [asks again] }
  - { path: solutions/takes-none, fails: [any move] }
  - { path: solutions/ignores-the-end, fails: [end of input] }
  - { path: solutions/never-closes, fails: [plays, any move, asks again] }
  - { path: solutions/reads-everything, fails: [plays, any move, asks again, end of input] }
  - { path: solutions/always-loses, fails: [plays, any move, asks again, end of input] }
