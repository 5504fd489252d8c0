export type ExpectedText =
  | { kind: "equals"; bytes: Buffer; submittedAs?: string }
  | { kind: "contains"; bytes: Buffer }
  | { kind: "regex"; pattern: string }
  | { kind: "anyOf" | "allOf"; options: ExpectedText[] }
  | { kind: "not"; text: ExpectedText }
  /** A file of the submission. grade/ turns this into `equals` before anything is compared. */
  | { kind: "submitted"; path: string };
