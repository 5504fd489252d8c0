// The refusals that more than one step of a launch gives.
import { Refusal } from "../../refusal.ts";
import { quoted, tryAgain } from "../request.ts";

export function notRegistered(issuer: unknown, clientId: unknown): Refusal {
  const client = clientId ? ` with the client id ${quoted(clientId)}` : "";
  return new Refusal(
    403,
    `The LMS ${quoted(issuer)}${client} is not registered with this course.`,
    "Tell the staff. `casegrade lti` shows them how to register it.",
  );
}

export function usedBefore(): Refusal {
  return new Refusal(403, "This launch has been used before, and each works once.", tryAgain);
}
