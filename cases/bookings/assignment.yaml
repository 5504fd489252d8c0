# Java classes that book a room. README.md has the task.

name: bookings
reference: ../../reference/bookings.ts
submit: ["**/*.java"]

groups:
  - name: minutes
    points: 20
    program: src/main/java/rooms/Clock.java
    cases:
      - name: the end of the day
        call: { function: minutes, args: ["23:59"] }
        expect: { returns: 1439 }
      - name: no minute 60
        call:
          - { function: minutes, args: ["09:00"] }
          - { function: minutes, args: ["09:60"] }
        expect: { raises: IllegalArgumentException, message: { contains: "09:60" } }
      - name: no hour 24
        call:
          - { function: minutes, args: ["00:00"] }
          - { function: minutes, args: ["24:00"] }
        expect: { raises: IllegalArgumentException, message: { contains: "24:00" } }
      - { name: other times, generate: times, count: 3, points: 3 }

  - name: book
    points: 30
    cases:
      - name: BookTest
        tests: { framework: junit, files: src/test/java/rooms/BookTest.java }

  - name: firstFree
    points: 30
    feedback: limited
    tip: A gap that is exactly long enough is free.
    cases:
      - name: FirstFreeTest
        tests:
          framework: junit
          files: [src/test/java/rooms/FirstFreeTest.java, src/test/resources]

  - name: your tests
    points: 20
    requires: [minutes, book]
    cases:
      - name: they find bugs in Room
        program: { entry: src/test/java/rooms/RoomCheck.java, flags: [-J-ea] }
        catches:
          replace: src/main/java/rooms/Room.java
          right: solutions/correct
          wrong: [solutions/touching-is-a-clash, solutions/skips-an-exact-gap]

solutions:
  - path: solutions/correct
  - { path: solutions/accepts-minute-60, over: solutions/correct, fails: [minutes, your tests] }
  - { path: solutions/touching-is-a-clash, over: solutions/correct, fails: [book, your tests] }
  - { path: solutions/skips-an-exact-gap, over: solutions/correct, fails: [firstFree, your tests] }
