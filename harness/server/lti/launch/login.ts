import type { Context } from "hono";
import { html } from "hono/html";
import type { KnownPlatform } from "../../../store/lms/platforms.ts";
import type { Admitted } from "../../http/access.ts";
import { Refusal } from "../../refusal.ts";
import { type FramePage, isInFrame, sendFramePage } from "../frame-page.ts";
import { isDeepLinkingAddress, ltiPaths, toolAddresses } from "../paths.ts";
import { fieldsOf, ownUrl, quoted } from "../request.ts";
import { beginLogin, hasProbeCookie, setProbeCookie } from "./login-cookies.ts";
import { notRegistered } from "./refusals.ts";

const deploymentFields = ["lti_deployment_id", "deployment_id"];
const repeatedFields = ["iss", "client_id", "login_hint", "lti_message_hint", ...deploymentFields];

/** The first step of a launch. Anyone can send it, so it stores nothing and calls nobody. */
export async function login(c: Context<Admitted>): Promise<Response> {
  const fields = await fieldsOf(c);
  const missing = ["iss", "login_hint"].find((name) => !fields.get(name));
  if (missing) {
    throw new Refusal(
      400,
      `This is not a login from an LMS: it has no "${missing}".`,
      "Open the course from its link in the LMS.",
    );
  }
  const platform = platformOf(c, fields);
  if (!isInFrame(c)) return c.redirect(authorizationUrl(c, platform, fields), 303);

  // The message hint works once, so the LMS is not asked until we know that its answer can be taken.
  const again = new URLSearchParams([...fields].filter(([name]) => repeatedFields.includes(name)));
  const target = fields.get("target_link_uri") ?? "";
  if (isDeepLinkingAddress(target)) {
    if (hasProbeCookie(c)) return c.redirect(authorizationUrl(c, platform, fields), 303);
    if (!fields.has("probed")) {
      setProbeCookie(c);
      const probe = new URLSearchParams({ target_link_uri: target, probed: "1" });
      return c.redirect(`${ltiPaths.login}?${again}&${probe}`, 303);
    }
  }
  return sendFramePage(c, windowOffer(`${ltiPaths.login}?${again}`));
}

function platformOf(c: Context<Admitted>, fields: URLSearchParams): KnownPlatform {
  const [issuer, clientId] = [fields.get("iss"), fields.get("client_id")];
  const known = c.var.services.lti
    .platforms()
    .filter((each) => each.issuer === issuer && (!clientId || each.clientId === clientId));
  const deployments = deploymentFields.map((name) => fields.get(name));
  const named = known.filter(({ deployment = "" }) => deployments.includes(deployment));
  const [first, ...others] = named.length > 0 ? named : known;
  if (!first) throw notRegistered(issuer, clientId);
  if (others.every((each) => each.clientId === first.clientId)) return first;
  throw new Refusal(
    400,
    `The LMS ${quoted(issuer)} is registered more than once, and its login does not say which is meant.`,
    "Staff: remove the registrations that are not in use. `casegrade lti` lists them.",
  );
}

// `target_link_uri` goes nowhere: anyone can write it, and the signed launch says where to land.
function authorizationUrl(
  c: Context<Admitted>,
  platform: KnownPlatform,
  fields: URLSearchParams,
): string {
  const begun = beginLogin(c);
  const url = new URL(platform.authUrl);
  const parameters = {
    scope: "openid",
    response_type: "id_token",
    response_mode: "form_post",
    prompt: "none",
    client_id: platform.clientId,
    redirect_uri: toolAddresses(ownUrl(c)).launch,
    login_hint: fields.get("login_hint"),
    lti_message_hint: fields.get("lti_message_hint"),
    state: begun.state,
    nonce: begun.nonceFor(platform),
  };
  for (const [name, value] of Object.entries(parameters))
    if (value !== null) url.searchParams.set(name, value);
  return url.href;
}

// A link, because a form's policy would have to name every origin through which the LMS redirects.
// If the window turns out to be deep linking, it hands its answer back through the empty form.
function windowOffer(address: string): FramePage {
  return {
    title: "This opens in a window of its own",
    framedBy: "anyone",
    body: html`<div class="actions"><a class="button primary" href="${address}" target="_blank" rel="opener">Open in a new window</a></div>
<p class="muted">The button works once, and only for a few minutes. To use it again, reload this page of the LMS.</p>
<form id="hand-back" method="post" action="${ltiPaths.pick}" hidden></form>`,
  };
}
