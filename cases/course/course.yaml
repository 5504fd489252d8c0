# An example course over the shipped assignments. docs/course.md explains each key.
#   casegrade token cases/course s001
#   casegrade serve cases/course
name: Example Course
timezone: America/Indiana/Indianapolis
roster: roster.csv
late: { percentPerDay: 10, maxDays: 3 }

assignments:
  quad:
    path: ../quad
    pretest: open
    scores: released
  quadchecker:
    path: ../quadchecker
    pretest: open
    scores: released
  maze:
    path: ../maze
    due: 2037-10-27 23:59
    extensions: { s002: 2037-10-30 23:59 }
    pretest: open
    pretestLimit: 24
  maze-solve:
    path: ../maze-solve
    due: 2037-11-10 23:59
  boggle:
    path: ../boggle
    due: 2037-11-24 23:59
  receipt:
    path: ../receipt
    pretest: open
  bookings:
    path: ../bookings
    pretest: open
  nim:
    path: ../nim
    pretest: open
