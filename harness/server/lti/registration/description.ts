import { scopes, spec } from "../names.ts";
import { toolAddresses } from "../paths.ts";

export const toolConfiguration = `${spec}/lti-tool-configuration`;

/** What we tell an LMS of ourselves. It asks for names and not for email addresses, which we never use. */
export function descriptionOf(ownUrl: string, name: string, offered?: readonly string[]): object {
  const { login, launch, deepLinking, keys } = toolAddresses(ownUrl);
  return {
    application_type: "web",
    grant_types: ["client_credentials", "implicit"],
    response_types: ["id_token"],
    token_endpoint_auth_method: "private_key_jwt",
    client_name: `casegrade: ${name}`,
    initiate_login_uri: login,
    redirect_uris: [launch],
    jwks_uri: keys,
    scope: Object.values(scopes)
      .filter((scope) => offered?.includes(scope) ?? true)
      .join(" "),
    [toolConfiguration]: {
      // With its port, or Moodle refuses it.
      domain: new URL(ownUrl).host,
      target_link_uri: launch,
      claims: ["iss", "sub", "name", "given_name", "family_name"],
      // Canvas otherwise gives neither names nor the ids of a roster file.
      "https://canvas.instructure.com/lti/privacy_level": "name_only",
      messages: [
        {
          type: "LtiDeepLinkingRequest",
          target_link_uri: deepLinking,
          placements: ["assignment_selection", "link_selection"],
        },
        { type: "LtiResourceLinkRequest", placements: ["course_navigation"] },
      ],
    },
  };
}
