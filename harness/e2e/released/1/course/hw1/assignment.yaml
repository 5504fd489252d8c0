format: 1
submit: [main.sh]
run: sh main.sh
groups:
  - name: open
    points: 50
    cases: [{ name: echoes, stdin: hello, expect: { stdout: hello } }]
  - name: partly
    points: 30
    feedback: limited
    tip: Copy all of the input.
    cases: [{ name: second, stdin: second, expect: { stdout: second } }]
  - name: hidden
    points: 20
    feedback: none
    cases: [{ name: third, stdin: third, expect: { stdout: third } }]
