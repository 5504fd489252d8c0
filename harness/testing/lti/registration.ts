import { randomUUID } from "node:crypto";
import type { Context } from "hono";
import { z } from "zod";
import { bearer } from "./access.ts";
import { CANVAS_PRIVACY, PLATFORM_CONFIGURATION, SCOPES, TOOL_CONFIGURATION } from "./names.ts";
import { sendingPage } from "./pages.ts";
import type { Tool } from "./records.ts";
import type { School } from "./school.ts";

const TOKEN_MS = 3_600_000;
const holding = (...wanted: string[]) =>
  z
    .array(z.string())
    .refine((list) => wanted.every((one) => list.includes(one)), `must hold ${wanted}`);

const message = z.looseObject({
  type: z.enum(["LtiResourceLinkRequest", "LtiDeepLinkingRequest"]),
  target_link_uri: z.url().optional(),
  placements: z.array(z.string()).optional(),
});
const configuration = z.looseObject({
  domain: z.string().min(1),
  target_link_uri: z.url(),
  custom_parameters: z.record(z.string(), z.string()).optional(),
  claims: z.array(z.string()),
  messages: z.array(message),
});
// What Canvas requires. Moodle would do without a few of these.
const description = z.object({
  application_type: z.literal("web"),
  grant_types: holding("client_credentials", "implicit"),
  response_types: holding("id_token"),
  token_endpoint_auth_method: z.literal("private_key_jwt"),
  client_name: z.string().min(1),
  initiate_login_uri: z.url(),
  redirect_uris: z.array(z.url()).min(1),
  jwks_uri: z.url(),
  scope: z.string(),
  [TOOL_CONFIGURATION]: configuration,
});
type Description = z.infer<typeof description>;

/** Dynamic registration. A new tool takes the place of the old one, under a new client id. */
export class Registration {
  readonly #expiries = new Map<string, number>();

  constructor(
    private readonly school: School,
    private readonly configurationUrl: string,
  ) {}

  /** The administrator's page, which opens the tool's link in a frame. */
  showPage(c: Context) {
    const token = randomUUID();
    this.#expiries.set(token, this.school.now() + TOKEN_MS);
    const link = new URL(c.req.query("url") ?? "");
    const query = this.school.dialect.kind === "canvas" ? `?registration_token=${token}` : "";
    const fields = {
      ...Object.fromEntries(link.searchParams),
      openid_configuration: this.configurationUrl + query,
      registration_token: token,
    };
    return c.html(
      sendingPage({ action: link.origin + link.pathname, method: "GET", fields }, "frame"),
    );
  }

  describePlatform(c: Context): Response {
    const { settings, dialect, url } = this.school;
    const isCanvas = dialect.kind === "canvas";
    if (isCanvas && !this.#isValid(bearer(c)))
      return c.json({ errorMessage: "No registration token" }, 401);
    return c.json({
      issuer: settings.issuer,
      authorization_endpoint: settings.authUrl,
      token_endpoint: settings.tokenUrl,
      jwks_uri: settings.keysUrl,
      registration_endpoint: url + dialect.paths.registration,
      token_endpoint_auth_methods_supported: ["private_key_jwt"],
      token_endpoint_auth_signing_alg_values_supported: ["RS256"],
      id_token_signing_alg_values_supported: ["RS256"],
      scopes_supported: [...Object.values(SCOPES), "openid"],
      response_types_supported: ["id_token"],
      subject_types_supported: isCanvas ? ["public"] : ["public", "pairwise"],
      claims_supported: ["sub", "iss", "name", "given_name", "family_name", "email"],
      // A bare host name, which will not do as an assertion's audience.
      authorization_server: isCanvas ? new URL(settings.tokenUrl).host : undefined,
      [PLATFORM_CONFIGURATION]: {
        product_family_code: dialect.kind,
        messages_supported: [
          {
            type: "LtiResourceLinkRequest",
            placements: isCanvas ? ["course_navigation"] : undefined,
          },
          {
            type: "LtiDeepLinkingRequest",
            placements: isCanvas ? CANVAS_PICKERS : ["ContentArea"],
          },
        ],
      },
    });
  }

  async register(c: Context): Promise<Response> {
    const { school } = this;
    const isCanvas = school.dialect.kind === "canvas";
    const body: unknown = await c.req.json().catch(() => null);
    if (!this.#isValid(bearer(c))) return c.text("token_already_used", 401);
    const { data, error } = description.safeParse(body);
    if (error) return c.text(z.prettifyError(error), isCanvas ? 422 : 400);
    const given = data[TOOL_CONFIGURATION];
    if (!isCanvas && given.domain !== new URL(given.target_link_uri).host) {
      return c.text("domain_targetlinkuri_mismatch", 400);
    }
    this.#expiries.delete(bearer(c));
    school.tool = toolFrom(data, isCanvas);
    school.settings.clientId = school.dialect.newClientId();
    // In Canvas, a deployment exists only once somebody has added the tool to an account or course.
    const deployment_id = isCanvas ? undefined : school.settings.deployment;
    return c.json({
      ...data,
      client_id: school.settings.clientId,
      [TOOL_CONFIGURATION]: { ...given, deployment_id },
    });
  }

  #isValid(token: string): boolean {
    return (this.#expiries.get(token) ?? 0) > this.school.now();
  }
}

const CANVAS_PICKERS = ["assignment_selection", "link_selection"];

function toolFrom(data: Description, isCanvas: boolean): Tool {
  const given = data[TOOL_CONFIGURATION];
  const isPlaced = (placements: string[] = []) =>
    placements.some((name) => CANVAS_PICKERS.some((picker) => name.endsWith(picker)));
  const picker = given.messages.find(
    ({ type, placements }) =>
      type === "LtiDeepLinkingRequest" && (!isCanvas || isPlaced(placements)),
  );
  const allows = (level: string, claims: string[]) =>
    isCanvas
      ? given[CANVAS_PRIVACY] === "public" || given[CANVAS_PRIVACY] === level
      : claims.some((name) => given.claims.includes(name));
  return {
    loginUrl: data.initiate_login_uri,
    launchUrl: given.target_link_uri,
    deepLinkingUrl: picker && (picker.target_link_uri ?? given.target_link_uri),
    redirectUris: data.redirect_uris,
    keysUrl: data.jwks_uri,
    scopes: data.scope.split(" "),
    custom: given.custom_parameters ?? {},
    seesNames: allows("name_only", ["name", "given_name", "family_name"]),
    seesEmail: allows("email_only", ["email"]),
  };
}
