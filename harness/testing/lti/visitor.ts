import type { Fields, Form } from "./pages.ts";

export interface Page {
  url: string;
  status: number;
  headers: Headers;
  text: string;
}

interface Cookie {
  host: string;
  name: string;
  value: string;
  /** By lower-case name. */
  attributes: Map<string, string>;
}

interface Step {
  /** The URL of the page that the request comes from. */
  from?: string;
  /** Stops at a form of the platform's for which this is true, instead of sending it. */
  stopAt?: (form: Form) => boolean;
}

/**
 * A browser without scripts or layout. It keeps cookies as Chromium does, follows redirects,
 * and sends the platform's automatic forms.
 */
export class Visitor {
  /** The host of the page around the frame that the visitor is in. Unset it to go on in a window. */
  framedBy?: string;
  readonly #cookies = new Map<string, Cookie & { partition?: string }>();

  open(url: string, step: Step = {}): Promise<Page> {
    return this.#request(new URL(url), undefined, step);
  }

  send({ action, method, fields }: Form, step: Step = {}): Promise<Page> {
    const url = new URL(action);
    const body = new URLSearchParams(
      Object.entries(fields).filter((field): field is [string, string] => field[1] !== undefined),
    );
    if (method === "GET") url.search = String(body);
    return this.#request(url, method === "POST" ? body : undefined, step);
  }

  /** Sends one of a page's forms, with its hidden fields and these. */
  submit(page: Page, fields: Fields = {}, index = 0): Promise<Page> {
    const form = formsOf(page)[index];
    if (!form) throw new Error(`${page.url} has no form ${index}:\n${page.text}`);
    return this.#follow(form, { ...form.fields, ...fields }, { from: page.url });
  }

  #follow(form: PageForm, fields: Fields, step: Step): Promise<Page> {
    if (form.target === "tool" && step.from) this.framedBy = new URL(step.from).hostname;
    if (form.target === "_blank" || form.target === "_top") this.framedBy = undefined;
    return this.send({ ...form, fields }, step);
  }

  async #request(url: URL, body: URLSearchParams | undefined, step: Step): Promise<Page> {
    const from = step.from === undefined ? undefined : new URL(step.from);
    const crossSite = from !== undefined && from.hostname !== url.hostname;
    const nearSite = from?.origin === url.origin ? "same-origin" : "same-site";
    const reply = await fetch(url, {
      method: body ? "POST" : "GET",
      body,
      redirect: "manual",
      headers: {
        accept: "text/html",
        cookie: this.#cookieHeader(url, crossSite, body !== undefined),
        "sec-fetch-dest": this.framedBy ? "iframe" : "document",
        "sec-fetch-site": from ? (crossSite ? "cross-site" : nearSite) : "none",
        ...(body && from && { origin: from.origin }),
      },
    });
    for (const line of reply.headers.getSetCookie()) this.#keep(url, line);
    const page = {
      url: url.href,
      status: reply.status,
      headers: reply.headers,
      text: await reply.text(),
    };

    const location = reply.headers.get("location");
    if (location)
      return this.#request(new URL(location, url), reply.status >= 307 ? body : undefined, step);
    const form = formsOf(page).find(({ automatic }) => automatic);
    if (!form || step.stopAt?.(form)) return page;
    return this.#follow(form, form.fields, { ...step, from: page.url });
  }

  #keep(url: URL, line: string): void {
    const [[name, value] = ["", ""], ...rest] = line.split(";").map(splitPair);
    const attributes = new Map(rest.map(([key, text]) => [key.toLowerCase(), text]));
    const top = this.framedBy ?? url.hostname;
    const partition = attributes.has("partitioned") ? top : undefined;
    if (top !== url.hostname && !partition) return;
    const needsSecure =
      partition || sameSite(attributes) === "none" || /^__(Host|Secure)-/.test(name);
    if (needsSecure && !attributes.has("secure")) return;

    const key = [url.hostname, partition, name, attributes.get("path")].join();
    const gone =
      Number(attributes.get("max-age")) <= 0 ||
      Date.parse(attributes.get("expires") ?? "") < Date.now();
    if (gone) this.#cookies.delete(key);
    else this.#cookies.set(key, { host: url.hostname, name, value, attributes, partition });
  }

  #cookieHeader(url: URL, crossSite: boolean, isPost: boolean): string {
    const top = this.framedBy ?? url.hostname;
    const allowed = ["none"];
    if (top === url.hostname && !crossSite) allowed.push("lax", "strict");
    else if (!this.framedBy && !isPost) allowed.push("lax");
    return [...this.#cookies.values()]
      .filter(({ host, partition }) => host === url.hostname && (partition ?? host) === top)
      .filter(({ attributes }) => url.pathname.startsWith(attributes.get("path") ?? "/"))
      .filter(({ attributes }) => allowed.includes(sameSite(attributes)))
      .map(({ name, value }) => `${name}=${value}`)
      .join("; ");
  }
}

const sameSite = (attributes: Map<string, string>) =>
  attributes.get("samesite")?.toLowerCase() ?? "lax";

function splitPair(text: string): [string, string] {
  const [name = "", ...value] = text.trim().split("=");
  return [name, value.join("=")];
}

type PageForm = Form & { target?: string; automatic: boolean };

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" };

function attribute(tag: string, name: string): string | undefined {
  const value = new RegExp(`\\s${name}="([^"]*)"`).exec(tag)?.[1];
  return value?.replace(/&(#?\w+);/g, (whole, entity: string) => ENTITIES[entity] ?? whole);
}

/** The forms of a page whose attributes are in double quotes, with their hidden fields. */
export function formsOf(page: Page): PageForm[] {
  return [...page.text.matchAll(/(<form[^>]*>)(.*?)<\/form>/gs)].map(
    ([, tag = "", inside = ""]) => ({
      action: new URL(attribute(tag, "action") ?? "", page.url).href,
      method: attribute(tag, "method")?.toUpperCase() === "POST" ? "POST" : "GET",
      target: attribute(tag, "target"),
      automatic: tag.includes(" data-automatic"),
      fields: Object.fromEntries(
        [...inside.matchAll(/<input[^>]*>/g)]
          .filter(([input]) => attribute(input, "type") === "hidden")
          .map(([input]) => [attribute(input, "name"), attribute(input, "value")]),
      ),
    }),
  );
}
