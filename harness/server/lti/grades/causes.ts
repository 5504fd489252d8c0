// Why an LMS did not take a grade, and what follows from that.
import type { Cause, Failure } from "../../../store/lms/deliveries.ts";
import type { LmsError } from "../lms-error.ts";

interface Meaning {
  /** The LMS said no, as opposed to "not now". */
  isRefusal: boolean;
  /** The next grade for the column would probably fare no better. */
  pausesColumn: boolean;
  explanation: string;
}

const outage = { isRefusal: false, pausesColumn: true };
const delay = { isRefusal: false, pausesColumn: false };
const refusal = { isRefusal: true, pausesColumn: false };

export const causes: Record<Cause, Meaning> = {
  unreachable: {
    ...outage,
    explanation: "The LMS cannot be reached. If it works in your browser, tell the operator.",
  },
  "lms-failed": {
    ...outage,
    explanation:
      "The LMS failed to store the grade. Moodle does that when the column or the grade is locked: unlock it.",
  },
  "rate-limit": { ...delay, explanation: "The LMS limits how fast grades may come." },
  timestamp: {
    ...delay,
    explanation:
      "The LMS has a grade with a later time. If this lasts, have the operator check the server's clock.",
  },
  access: {
    isRefusal: true,
    pausesColumn: true,
    explanation:
      "casegrade is not allowed to send grades. Ask the LMS's administrator to check that the tool is active, with the service for grades.",
  },
  unpublished: {
    ...refusal,
    explanation: "The assignment is not published in the LMS. Publish it there.",
  },
  "not-student": {
    ...refusal,
    explanation: "The LMS does not have them as a student of this course. Check their enrolment.",
  },
  "not-found": {
    ...refusal,
    explanation:
      "The LMS does not find the column. If it was deleted, add the assignment there again. If the course has ended, open it again.",
  },
  ended: {
    ...refusal,
    explanation: "The course has ended in the LMS. Open it again there, or move its end date.",
  },
  other: {
    ...refusal,
    explanation:
      "The LMS does not accept the grade. Check that they are a student of its course, and that the assignment takes grades.",
  },
};

export function failureOf(error: LmsError): Failure {
  return { cause: causeOf(error), message: error.message };
}

function causeOf({ reply, isTemporary, message }: LmsError): Cause {
  if (!reply) return isTemporary ? "unreachable" : "access";
  const { status } = reply;
  if (isTemporary && (status === 429 || status === 403)) return "rate-limit";
  if (isTemporary || status < 400) return status === 500 ? "lms-failed" : "unreachable";
  if (status === 409 || (status === 400 && /timestamp/i.test(message))) return "timestamp";
  if (status === 401 || status === 403) return "access";
  if (status === 404) return "not-found";
  if (/unpublished/i.test(message)) return "unpublished";
  if (/concluded/i.test(message)) return "ended";
  return /not a student|user not found/i.test(message) ? "not-student" : "other";
}
