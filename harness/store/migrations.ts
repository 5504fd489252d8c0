/**
 * The database's format is the number of these that have been applied. One that has been released
 * never changes: a new format is a new entry.
 */
export const migrations: readonly string[] = [
  `
  CREATE TABLE tokens (
    person TEXT PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE
  );
  CREATE TABLE contents (
    digest TEXT PRIMARY KEY,
    bytes BLOB NOT NULL
  );
  -- Times are milliseconds since 1970. "files" is JSON: [{ path, size, executable, digest }].
  CREATE TABLE submissions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment TEXT NOT NULL,
    person TEXT NOT NULL,
    time INTEGER NOT NULL,
    digest TEXT NOT NULL,
    size INTEGER NOT NULL,
    files TEXT NOT NULL,
    UNIQUE (assignment, person, time)
  );
  CREATE INDEX submissions_by_person ON submissions (person);
  -- "version" is a digest of the assignment that graded it. "report" is the staff report.
  CREATE TABLE results (
    submission INTEGER PRIMARY KEY REFERENCES submissions,
    version TEXT NOT NULL,
    status TEXT NOT NULL,
    report TEXT NOT NULL
  );
  CREATE TABLE verdicts (
    assignment TEXT NOT NULL,
    key TEXT NOT NULL,
    kept TEXT NOT NULL,
    PRIMARY KEY (assignment, key)
  );
  -- "report" is the student's view, and NULL while it is awaited.
  CREATE TABLE pretests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    submission INTEGER NOT NULL REFERENCES submissions,
    time INTEGER NOT NULL,
    counts INTEGER NOT NULL DEFAULT 1,
    report TEXT
  );
  CREATE INDEX pretests_by_submission ON pretests (submission);
  `,
  `
  -- "hash" is of the id in a browser's cookie. "viewing" is the student whose pages staff look at.
  CREATE TABLE sessions (
    hash TEXT PRIMARY KEY,
    person TEXT NOT NULL,
    started INTEGER NOT NULL,
    seen INTEGER NOT NULL,
    viewing TEXT,
    return_to TEXT
  );
  CREATE INDEX sessions_by_person ON sessions (person);
  -- The key of the team for which it was handed in, if any.
  ALTER TABLE submissions ADD COLUMN team TEXT;
  -- A result's scores, without its cases. A missing row is made again from the result.
  CREATE TABLE totals (
    submission INTEGER PRIMARY KEY REFERENCES results ON DELETE CASCADE,
    version TEXT NOT NULL,
    totals TEXT NOT NULL
  );
  -- Extensions and overrides from the staff's pages. "content" is JSON: { kind: "extension", due }, or
  -- { kind: "set" or "add", amount, group }. "staff" and "removed_by" are ids. No row is ever deleted.
  CREATE TABLE exceptions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment TEXT NOT NULL,
    person TEXT NOT NULL,
    content TEXT NOT NULL,
    reason TEXT NOT NULL,
    staff TEXT NOT NULL,
    time INTEGER NOT NULL,
    removed_by TEXT,
    removed_at INTEGER
  );
  -- The server's keys for LTI. A retired one keeps only its public half, a JSON Web Key.
  CREATE TABLE lms_keys (
    id TEXT PRIMARY KEY,
    private_key TEXT,
    public_key TEXT NOT NULL,
    retired INTEGER
  );
  -- Those that registered by a link. "deployment" is NULL until the platform has named one.
  CREATE TABLE lms_platforms (
    issuer TEXT NOT NULL,
    client_id TEXT NOT NULL,
    deployment TEXT,
    auth_url TEXT NOT NULL,
    token_url TEXT NOT NULL,
    keys_url TEXT NOT NULL,
    PRIMARY KEY (issuer, client_id)
  );
  -- "hash" is of the secret in a link with which an LMS may register.
  CREATE TABLE lms_registration_links (
    hash TEXT PRIMARY KEY,
    expires INTEGER NOT NULL
  );
  CREATE TABLE lms_nonces (
    nonce TEXT PRIMARY KEY,
    time INTEGER NOT NULL
  );
  CREATE INDEX lms_nonces_by_time ON lms_nonces (time);
  -- "content" is JSON, an LmsCourse.
  CREATE TABLE lms_courses (
    key TEXT PRIMARY KEY,
    content TEXT NOT NULL
  );
  -- Marking by hand. Each "content" is JSON, of a type in marks-types.ts. "staff" is an id.
  CREATE TABLE markings (
    submission INTEGER PRIMARY KEY REFERENCES submissions,
    assignment TEXT NOT NULL,
    sequence INTEGER NOT NULL,
    content TEXT NOT NULL
  );
  CREATE INDEX markings_by_assignment ON markings (assignment);
  CREATE TABLE comments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    submission INTEGER NOT NULL REFERENCES submissions,
    assignment TEXT NOT NULL,
    staff TEXT NOT NULL,
    content TEXT NOT NULL
  );
  CREATE INDEX comments_by_submission ON comments (submission);
  CREATE INDEX comments_by_assignment ON comments (assignment);
  CREATE TABLE marking_history (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    submission INTEGER NOT NULL REFERENCES submissions,
    staff TEXT NOT NULL,
    time INTEGER NOT NULL,
    content TEXT NOT NULL
  );
  CREATE INDEX marking_history_by_submission ON marking_history (submission);
  -- Who came through an LMS. "key" is JSON: [issuer, context, sub]. "content" is a Member of lms/members.ts.
  CREATE TABLE lms_members (
    key TEXT PRIMARY KEY,
    content TEXT NOT NULL
  );
  -- The LMS's gradebook columns, and the last try for each of their cells. Each "content" is JSON: a
  -- Column of lms/columns.ts, and a Delivery of lms/deliveries.ts.
  CREATE TABLE lms_columns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    content TEXT NOT NULL
  );
  CREATE TABLE lms_deliveries (
    column_id INTEGER NOT NULL REFERENCES lms_columns,
    sub TEXT NOT NULL,
    content TEXT NOT NULL,
    PRIMARY KEY (column_id, sub)
  );
  `,
];
