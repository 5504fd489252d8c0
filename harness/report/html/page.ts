import { createHash } from "node:crypto";
import { html, raw } from "hono/html";
import { harmlessLine } from "../../model/harmless.ts";
import { baseStyles } from "./base-styles.ts";

export type Markup = ReturnType<typeof html>;

/**
 * Makes the shell of one kind of page, with its own CSS on top of the shared look. Such a page runs
 * no script and loads nothing: its policy allows that one style sheet, and forms to its own site.
 */
export function pageShell(styles: string): (title: string, body: Markup) => Promise<string> {
  const css = baseStyles + styles;
  const hash = createHash("sha256").update(css).digest("base64");
  const policy = `default-src 'none'; style-src 'sha256-${hash}'; base-uri 'none'; form-action 'self'`;
  return async (title, body) =>
    String(
      await html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${raw(policy)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${harmlessLine(title)}</title>
<style>${raw(css)}</style>
</head>
<body><main>${body}</main></body>
</html>
`,
    );
}
