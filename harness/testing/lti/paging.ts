import type { Context } from "hono";
import type { School } from "./school.ts";

interface Page<T> {
  entries: T[];
  /** By relation, such as `next`. */
  links: Record<string, string>;
}

/** Canvas always pages, and never gives more than `most`. Moodle pages only when asked. */
export function pageOf<T>(
  school: School,
  c: Context,
  all: T[],
  canvas: { usual: number; most: number },
): Page<T> {
  const asked = Number(c.req.query("limit") ?? c.req.query("per_page")) || undefined;
  const at = (name: string, value: number) => {
    const url = new URL(c.req.url);
    url.searchParams.set(name, String(value));
    return url.href;
  };
  if (school.dialect.kind === "moodle") {
    const from = asked ? Number(c.req.query("from") ?? 0) : 0;
    const end = from + (asked ?? all.length);
    return {
      entries: all.slice(from, end),
      links: end < all.length ? { next: at("from", end) } : {},
    };
  }
  const size = Math.min(asked ?? canvas.usual, canvas.most);
  const page = Number(c.req.query("page") ?? 1);
  const last = Math.max(1, Math.ceil(all.length / size));
  return {
    entries: all.slice((page - 1) * size, page * size),
    links: {
      current: at("page", page),
      ...(page < last && { next: at("page", page + 1) }),
      first: at("page", 1),
      last: at("page", last),
    },
  };
}

export function linkHeader(links: Record<string, string>): Record<string, string> {
  const parts = Object.entries(links).map(([relation, url]) => `<${url}>; rel="${relation}"`);
  return parts.length > 0 ? { link: parts.join(",") } : {};
}
