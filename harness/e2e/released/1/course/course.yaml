format: 1
name: Testing 101
timezone: America/New_York
roster: roster.csv
late: { percentPerDay: 10, maxDays: 3 }
limits: { upload: 1MB, files: 20, storage: 8MB, requestsPerMinute: 5000 }
assignments:
  HW1:
    path: hw1
    due: 2025-10-01 23:59
    extensions: { s3: "Oct 9, 2025" }
    late: { percentPerDay: 20 }
    pretest: open
    pretestLimit: 5
    scores: released
    overrides: overrides.yaml
    gradebook: gradebook.csv
    column: Homework
