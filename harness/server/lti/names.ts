// The names that LTI 1.3 gives to things.
export const spec = "https://purl.imsglobal.org/spec";

export const scopes = {
  roster: `${spec}/lti-nrps/scope/contextmembership.readonly`,
  scores: `${spec}/lti-ags/scope/score`,
  lineItems: `${spec}/lti-ags/scope/lineitem`,
  readLineItems: `${spec}/lti-ags/scope/lineitem.readonly`,
} as const;

export const ltiVersion = "1.3.0";

/** The full name of a claim, by the part of LTI that defines it. */
export function claim<Name extends string, Part extends string = "lti">(
  name: Name,
  part = "lti" as Part,
): `${typeof spec}/${Part}/claim/${Name}` {
  return `${spec}/${part}/claim/${name}`;
}
