import { itemUrl, serviceUrl, type Visit } from "./dialect.ts";
import { claim, deepLinkingClaim, GRADES_CLAIM, ROSTER_CLAIM, SCOPES } from "./names.ts";
import { identity, type Json } from "./records.ts";
import type { School } from "./school.ts";

export function targetUrl({ installed }: School, { link, deepLinking }: Visit): string {
  return (deepLinking ? installed.deepLinkingUrl : link?.url) ?? installed.launchUrl;
}

/** Every claim of a launch but the nonce. `pick` names the deep-linking request that a reply answers. */
export function launchClaims(school: School, visit: Visit, pick: string): Json {
  const { dialect, settings, installed } = school;
  const { person, course, link } = visit;
  const iat = Math.floor(school.now() / 1000);
  const gradeScopes = installed.scopes.filter((scope) => scope.includes("lti-ags"));
  const isMoodle = dialect.kind === "moodle";
  // Moodle offers the roster only once the course has an activity of the tool's.
  const isUnused =
    isMoodle && visit.deepLinking && !school.links.some((one) => one.course === course);
  const hasRoster = installed.scopes.includes(SCOPES.roster) && !isUnused;
  const roster = hasRoster ? serviceUrl(school, "roster", course) : undefined;
  return {
    iss: settings.issuer,
    aud: settings.clientId,
    sub: person.id,
    iat,
    exp: iat + dialect.launchSeconds,
    ...identity(person, installed),
    [claim("version")]: "1.3.0",
    [claim("deployment_id")]: settings.deployment,
    [claim("target_link_uri")]: targetUrl(school, visit),
    [claim("custom")]: {
      ...installed.custom,
      ...link?.custom,
      context_memberships_url: isMoodle ? roster : undefined,
    },
    [claim("launch_presentation")]: {
      locale: "en",
      // Moodle leaves this out of a deep-linking request, although that is always in a frame.
      document_target:
        visit.deepLinking && isMoodle
          ? undefined
          : { frame: "iframe", window: "window" }[visit.opensIn],
    },
    ...(gradeScopes.length > 0 && {
      [GRADES_CLAIM]: {
        scope: gradeScopes,
        lineitems: serviceUrl(school, "lineItems", course),
        lineitem: link?.item && itemUrl(school, link.item),
      },
    }),
    ...(roster && {
      [ROSTER_CLAIM]: {
        context_memberships_url: roster,
        service_versions: isMoodle ? ["1.0", "2.0"] : ["2.0"],
      },
    }),
    ...messageClaims(school, visit, pick),
    ...dialect.claims(school, visit),
  };
}

function messageClaims(
  school: School,
  { course, link, deepLinking, data }: Visit,
  pick: string,
): Json {
  if (!deepLinking) {
    return {
      [claim("message_type")]: "LtiResourceLinkRequest",
      [claim("resource_link")]: {
        id: (link ?? course).id,
        title: (link ?? course).title,
        description: "",
      },
    };
  }
  return {
    [claim("message_type")]: "LtiDeepLinkingRequest",
    [deepLinkingClaim("deep_linking_settings")]: {
      ...school.dialect.deepLinkingSettings,
      data,
      deep_link_return_url: `${serviceUrl(school, "deepLinking", course)}?course=${course.number}&pick=${pick}`,
    },
  };
}
