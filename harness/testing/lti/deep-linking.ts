import type { Hono } from "hono";
import { z } from "zod";
import { verifyToolToken } from "./keys.ts";
import type { Launch, Launches } from "./launches.ts";
import { claim, deepLinkingClaim } from "./names.ts";
import { textPage } from "./pages.ts";
import type { School } from "./school.ts";

const contentItem = z.object({
  type: z.literal("ltiResourceLink"),
  title: z.string().default("Tool"),
  url: z.url().optional(),
  custom: z.record(z.string(), z.string()).default({}),
  iframe: z.object({}).optional(),
  window: z.object({ targetName: z.string().optional() }).optional(),
  lineItem: z
    .object({
      scoreMaximum: z.number().positive(),
      label: z.string().optional(),
      tag: z.string().optional(),
      resourceId: z.string().optional(),
    })
    .optional(),
});
type ContentItem = z.infer<typeof contentItem>;

/** Takes the tool's reply, and does what the instructor's saving of the form would do. */
export function serveDeepLinking(app: Hono, school: School, launches: Launches): void {
  const nonces = new Set<unknown>();

  async function readReply(token: string, launch: Launch): Promise<ContentItem[]> {
    const { dialect, settings } = school;
    const reply = await verifyToolToken(school, token, {
      required: ["nonce"],
      audience: settings.issuer,
    });
    const expected = {
      iss: settings.clientId,
      [claim("message_type")]: "LtiDeepLinkingResponse",
      [claim("version")]: "1.3.0",
      [claim("deployment_id")]: settings.deployment,
      [deepLinkingClaim("data")]: launch.data,
    };
    for (const [name, value] of Object.entries(expected)) {
      if (reply[name] !== value) throw new Error(`${name} must be ${value}`);
    }
    if (dialect.kind === "canvas" && nonces.has(reply.nonce))
      throw new Error("the nonce was used before");
    nonces.add(reply.nonce);
    const items = z.array(contentItem).parse(reply[deepLinkingClaim("content_items")] ?? []);
    if (items.length > 1 && !dialect.deepLinkingSettings.accept_multiple)
      throw new Error("only one item is accepted");
    const maxima = items.flatMap(({ lineItem }) => lineItem?.scoreMaximum ?? []);
    if (dialect.kind === "moodle" && maxima.some((most) => !Number.isInteger(most) || most > 100)) {
      throw new Error("Invalid grade value. This must be an integer between 1 and 100");
    }
    return items;
  }

  app.post(school.dialect.paths.deepLinking, async (c) => {
    const launch = launches.pages.get(c.req.query("pick") ?? "");
    if (!launch?.deepLinking || !launches.isSignedIn(c, launch.person)) {
      return c.html(textPage("This reply answers no request of yours."), 403);
    }
    // The real page hands the items to the course page around it. In a window there is none.
    if (c.req.header("sec-fetch-dest") === "document" && launch.opensIn === "frame") {
      return c.html(textPage("The reply must arrive in the frame that asked for it."), 400);
    }
    try {
      const items = await readReply(String((await c.req.parseBody()).JWT), launch);
      for (const item of items) addLink(school, launch, item);
      return c.html(textPage(`Links added: ${items.length}`));
    } catch (error) {
      return c.html(textPage(`Refused: ${error}`), 400);
    }
  });
}

function addLink(school: School, { course }: Launch, item: ContentItem): void {
  const { url, custom, lineItem } = item;
  const isCanvas = school.dialect.kind === "canvas";
  // Canvas names the assignment after the label. Moodle names the column after the title.
  const title = (isCanvas && lineItem?.label) || item.title;
  const inWindow = isCanvas ? item.window?.targetName === "_blank" : item.window && !item.iframe;
  school.addLink({
    course,
    title,
    url,
    custom,
    opensIn: inWindow ? "window" : "frame",
    lineItem: lineItem && { ...lineItem, label: title, published: !isCanvas },
  });
}
