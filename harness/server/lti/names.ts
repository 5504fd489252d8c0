// The names that LTI 1.3 gives to things.
export const spec = "https://purl.imsglobal.org/spec";

export const scopes = {
  roster: `${spec}/lti-nrps/scope/contextmembership.readonly`,
  scores: `${spec}/lti-ags/scope/score`,
  lineItems: `${spec}/lti-ags/scope/lineitem`,
  readLineItems: `${spec}/lti-ags/scope/lineitem.readonly`,
} as const;
