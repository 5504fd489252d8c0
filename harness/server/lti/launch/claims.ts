// What a launch says, once its signature has been checked.
import * as z from "zod";
import { Refusal } from "../../refusal.ts";
import { claim, ltiVersion } from "../names.ts";
import { quoted } from "../request.ts";

const id = z.string().min(1).max(255);
// LMSs write what they do not know as null, or as an empty text or list.
const lenient = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
const text = lenient(z.string());
const texts = lenient(z.array(z.string()));

const deepLinkingSettings = z.object({
  deep_link_return_url: z.string(),
  accept_types: texts,
  accept_presentation_document_targets: texts,
  accept_multiple: lenient(z.union([z.boolean(), z.stringbool()])),
  accept_lineitem: lenient(z.boolean()),
  data: z.unknown().optional(),
});

export type DeepLinkingSettings = z.infer<typeof deepLinkingSettings> & {
  /** Which LMS it says that it is, such as "moodle". */
  product?: string;
};

export interface Claims {
  deployment: string;
  context: { id: string; title: string };
  user: { sub: string; sourcedId?: string; name?: string; roles: string[] };
  /** What the link's custom claim names. */
  assignment?: string;
  rosterUrl?: string;
  grades: { scope?: string[]; lineitems?: string; lineitem?: string };
  /** Only in a request to pick an assignment. */
  deepLinking?: DeepLinkingSettings;
}

export function readClaims(payload: Record<string, unknown>): Claims {
  const read = <Value>(name: string, schema: z.ZodType<Value>, hint?: string): Value => {
    const { success, data } = schema.safeParse(payload[name]);
    if (success) return data;
    const given = payload[name] === undefined ? "is missing" : `cannot be ${quoted(payload[name])}`;
    throw new Refusal(
      400,
      `The launch's "${name.split("/").at(-1)}" ${given}.`,
      hint ?? "Tell the staff: the LMS does not send what LTI 1.3 asks for.",
    );
  };
  const object = <Shape extends z.ZodRawShape>(name: string, shape: Shape) =>
    read(name, lenient(z.object(shape)));
  read(claim("version"), z.literal(ltiVersion));
  const type = read(
    claim("message_type"),
    z.enum(["LtiResourceLinkRequest", "LtiDeepLinkingRequest"]),
  );
  const deployment = read(claim("deployment_id"), id);
  const context = read(
    claim("context"),
    z.object({ id, title: text, label: text }),
    "Open the link from inside a course of the LMS.",
  );
  const nameParts = ["given_name", "family_name"].flatMap((part) => read(part, text) || []);
  return {
    deployment,
    context: { id: context.id, title: (context.title || context.label || "").slice(0, 200) },
    user: {
      sub: read("sub", id, "Sign in to the LMS first."),
      sourcedId: object(claim("lis"), { person_sourcedid: text })?.person_sourcedid,
      name: read("name", text) || nameParts.join(" "),
      roles: read(claim("roles"), z.array(z.string())),
    },
    assignment:
      object(claim("custom"), {
        assignment: z.union([z.string(), z.number()]).transform((name) => String(name).trim()),
      })?.assignment || undefined,
    rosterUrl: object(claim("namesroleservice", "lti-nrps"), { context_memberships_url: text })
      ?.context_memberships_url,
    grades:
      object(claim("endpoint", "lti-ags"), { scope: texts, lineitems: text, lineitem: text }) ?? {},
    deepLinking:
      type === "LtiDeepLinkingRequest"
        ? {
            ...read(claim("deep_linking_settings", "lti-dl"), deepLinkingSettings),
            product: object(claim("tool_platform"), { product_family_code: text })
              ?.product_family_code,
          }
        : undefined,
  };
}
