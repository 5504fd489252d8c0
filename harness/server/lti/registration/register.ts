import type { Context } from "hono";
import { html } from "hono/html";
import type { KnownPlatform } from "../../../store/lms/platforms.ts";
import { linkDays } from "../../../store/lms/registration-links.ts";
import type { Admitted } from "../../http/access.ts";
import { Refusal } from "../../refusal.ts";
import type { Services } from "../../services.ts";
import { namedBy } from "../exchange.ts";
import { type FramePage, sendFramePage } from "../frame-page.ts";
import { errorOf, isSuccess, LmsError } from "../lms-error.ts";
import { ownUrl, quoted } from "../request.ts";
import { fetchConfiguration, type Invitation } from "./configuration.ts";
import { descriptionOf, toolConfiguration } from "./description.ts";

/** `underWay` has the links that are in use this moment. Only a registration that succeeds spends one. */
export async function register(c: Context<Admitted>, underWay: Set<string>): Promise<Response> {
  const { services } = c.var;
  const { registrationLinks, platforms } = services.store.lms;
  const { key = "", openid_configuration: configurationUrl } = c.req.query();
  const requireOpenLink = (): void => {
    if (registrationLinks.isOpen(key, services.now())) return;
    throw new Refusal(
      403,
      `This link is not valid. A link works once, and for ${linkDays} days.`,
      "Ask the course's staff for a new one. `casegrade lti` makes it.",
    );
  };
  requireOpenLink();
  // So a mail program's preview, or a curious click, does no harm.
  if (!configurationUrl || c.req.method === "HEAD") return sendFramePage(c, instructions);
  if (underWay.has(key)) throw new Refusal(409, "This link is being used at this moment.");
  underWay.add(key);
  try {
    const headers = headersFor(c.req.query("registration_token"));
    const platform = await enrol(services, { configurationUrl, headers, ownUrl: ownUrl(c) });
    requireOpenLink();
    registrationLinks.spend(key);
    platforms.add(platform);
    const { issuer, clientId } = platform;
    services.log(`The LMS ${quoted(issuer)} has registered, as client ${quoted(clientId)}.`);
    return sendFramePage(c, registered);
  } catch (error) {
    if (!(error instanceof LmsError)) throw error;
    const hint = "The link still works. Begin again in the LMS, or register by hand.";
    throw new Refusal(error.isTemporary ? 503 : 400, error.message, hint);
  } finally {
    underWay.delete(key);
  }
}

function headersFor(token: string | undefined): Record<string, string> {
  if (token && !/^[!-~]+$/.test(token))
    throw new LmsError("The LMS's registration token cannot be read.");
  return { accept: "application/json", ...(token && { authorization: `Bearer ${token}` }) };
}

async function enrol({ lti, live, now }: Services, invitation: Invitation): Promise<KnownPlatform> {
  const configuration = await fetchConfiguration(lti.client, invitation, now());
  const { issuer, scopes_supported: offered } = configuration;
  const reply = await lti.client.send({
    url: configuration.registration_endpoint,
    method: "POST",
    headers: { ...invitation.headers, "content-type": "application/json" },
    body: JSON.stringify(descriptionOf(invitation.ownUrl, live.course.name, offered)),
    objection: namedBy([issuer]),
  });
  if (!isSuccess(reply)) throw errorOf(reply, "the registration", now());
  const answer = Object(reply.json);
  const clientId = idOf(answer.client_id);
  if (!clientId) throw new LmsError('The LMS\'s answer has no "client_id".');
  return {
    issuer,
    clientId,
    deployment: idOf(answer[toolConfiguration]?.deployment_id ?? answer.deployment_id),
    authUrl: configuration.authorization_endpoint,
    tokenUrl: configuration.token_endpoint,
    keysUrl: configuration.jwks_uri,
  };
}

function idOf(given: unknown): string | undefined {
  const id = Number.isSafeInteger(given) ? String(given) : given;
  return typeof id === "string" && id !== "" && id.length <= 255 ? id : undefined;
}

const instructions: FramePage = {
  title: "This link is for the LMS",
  framedBy: "anyone",
  body: html`<p>An administrator pastes it into the LMS, which then registers casegrade. Opening it here has not used it up.</p>
<p><b>Canvas:</b> Admin, Developer Keys, + Developer Key, LTI Registration.</p>
<p><b>Moodle:</b> Site administration, Plugins, External tool, Manage tools, Add LTI Advantage.</p>`,
};

const registered: FramePage = {
  title: "casegrade is registered",
  framedBy: "anyone",
  script: "close-registration.js",
  body: html`<p>You can close this. Turn the tool on in the LMS, and open it from the course.</p>`,
};
