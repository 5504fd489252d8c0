const SPEC = "https://purl.imsglobal.org/spec";

/** The full name of a core claim, such as `roles`. */
export const claim = (name: string) => `${SPEC}/lti/claim/${name}`;
export const deepLinkingClaim = (name: string) => `${SPEC}/lti-dl/claim/${name}`;
export const GRADES_CLAIM = `${SPEC}/lti-ags/claim/endpoint`;
export const ROSTER_CLAIM = `${SPEC}/lti-nrps/claim/namesroleservice`;
export const TOOL_CONFIGURATION = `${SPEC}/lti-tool-configuration`;
export const PLATFORM_CONFIGURATION = `${SPEC}/lti-platform-configuration`;
export const CANVAS_PRIVACY = "https://canvas.instructure.com/lti/privacy_level";
export const CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission";
export const ASSERTION_TYPE = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer";
export const ROLES = "http://purl.imsglobal.org/vocab/lis/v2";

export const SCOPES = {
  lineItems: `${SPEC}/lti-ags/scope/lineitem`,
  readLineItems: `${SPEC}/lti-ags/scope/lineitem.readonly`,
  results: `${SPEC}/lti-ags/scope/result.readonly`,
  scores: `${SPEC}/lti-ags/scope/score`,
  roster: `${SPEC}/lti-nrps/scope/contextmembership.readonly`,
};

export const MEDIA = {
  roster: "application/vnd.ims.lti-nrps.v2.membershipcontainer+json",
  lineItems: "application/vnd.ims.lis.v2.lineitemcontainer+json",
  lineItem: "application/vnd.ims.lis.v2.lineitem+json",
  score: "application/vnd.ims.lis.v1.score+json",
};
