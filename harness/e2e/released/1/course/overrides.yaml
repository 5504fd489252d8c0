format: 1
overrides:
  - { student: s1, add: -5, reason: Handed in by email }
  - { student: s2, group: partly, set: 15, reason: The statement was unclear }
  - { student: s3, set: 80, reason: Graded from a printout }
