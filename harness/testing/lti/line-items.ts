import type { Context } from "hono";
import { z } from "zod";
import { type Access, refuse } from "./access.ts";
import { itemUrl } from "./dialect.ts";
import { MEDIA, SCOPES } from "./names.ts";
import { linkHeader, pageOf } from "./paging.ts";
import type { Course, Json, LineItem } from "./records.ts";
import type { School } from "./school.ts";

const READING = [SCOPES.lineItems, SCOPES.readLineItems];

const description = z.object({
  label: z.string().min(1),
  scoreMaximum: z.number().nonnegative(),
  tag: z.string().optional(),
  resourceId: z.string().optional(),
  resourceLinkId: z.string().optional(),
});

/** The gradebook's columns. */
export class LineItems {
  constructor(
    private readonly school: School,
    private readonly access: Access,
  ) {}

  list(c: Context): Response {
    const course = this.#course(c, READING, MEDIA.lineItems);
    const matches = (name: string, value?: string) =>
      [undefined, value].includes(c.req.query(name));
    const found = this.school.lineItems.filter(
      (item) =>
        item.course === course &&
        matches("tag", item.tag) &&
        matches("resource_id", item.resourceId) &&
        matches("resource_link_id", item.resourceLinkId),
    );
    const { entries, links } = pageOf(this.school, c, found, { usual: 10, most: 100 });
    const headers = linkHeader(links);
    if (headers.link && this.school.dialect.kind === "moodle") {
      // Moodle escapes these URLs as HTML, and puts curly quotes in UTF-8 around the relation.
      const spoilt = headers.link.replaceAll("&", "&amp;").replace(/"(\w+)"/g, "“$1”");
      headers.link = Buffer.from(spoilt).toString("latin1");
    }
    const body = entries.map((item) => this.#describe(item));
    return c.json(body, 200, { "content-type": MEDIA.lineItems, ...headers });
  }

  async create(c: Context): Promise<Response> {
    const course = this.#course(c, [SCOPES.lineItems], MEDIA.lineItem);
    const given = await this.#read(c, description);
    const { resourceLinkId } = given;
    if (
      resourceLinkId &&
      !this.school.links.some((link) => link.id === resourceLinkId && link.course === course)
    ) {
      refuse(
        this.school,
        this.school.dialect.kind === "canvas" ? 404 : 403,
        "No such resource link",
      );
    }
    const item = this.school.addLineItem({ ...given, course });
    return c.json(this.#describe(item), 201, { "content-type": MEDIA.lineItem });
  }

  show(c: Context): Response {
    const item = this.find(c, READING, MEDIA.lineItem);
    return c.json(this.#describe(item), 200, { "content-type": MEDIA.lineItem });
  }

  async update(c: Context): Promise<Response> {
    const item = this.find(c, [SCOPES.lineItems], MEDIA.lineItem);
    Object.assign(item, await this.#read(c, description.omit({ resourceLinkId: true }).partial()));
    return c.json(this.#describe(item), 200, { "content-type": MEDIA.lineItem });
  }

  find(c: Context, scopes: string[], media: string): LineItem {
    const course = this.#course(c, scopes, media);
    const item = this.school.lineItems.find(({ id }) => String(id) === c.req.param("item"));
    return item?.course === course
      ? item
      : refuse(this.school, 404, "The line item does not exist");
  }

  #course(c: Context, scopes: string[], media: string): Course {
    const course = this.access.admit(c, scopes, media);
    if (course.ended && this.school.dialect.kind === "canvas") {
      // Which of the two depends on a setting of the site, so a tool meets both here.
      if (c.req.method === "GET")
        refuse(this.school, 404, "The specified resource does not exist.");
      refuse(this.school, 422, "This course has concluded.");
    }
    return course;
  }

  async #read<T>(c: Context, schema: z.ZodType<T>): Promise<T> {
    const { data, error } = schema.safeParse(await c.req.json().catch(() => null));
    return error ? refuse(this.school, 400, z.prettifyError(error)) : data;
  }

  #describe(item: LineItem): Json {
    const { label, scoreMaximum, tag, resourceId, resourceLinkId } = item;
    const common = { id: itemUrl(this.school, item), label, scoreMaximum, resourceLinkId };
    if (this.school.dialect.kind === "canvas") return { ...common, resourceId, tag };
    return { ...common, resourceId: resourceId ?? "", tag: tag ?? "", ltiLinkId: resourceLinkId };
  }
}
