import { createHash } from "node:crypto";
import { html, raw } from "hono/html";
import { harmlessLine } from "../../support/harmless.ts";
import { baseStyles } from "./base-styles.ts";

export type Markup = ReturnType<typeof html>;

/**
 * Makes the shell of one kind of page, with its own CSS on top of the shared look. Such a page loads
 * nothing: its policy allows that one style sheet, the one script if any, and forms to its own site.
 */
export function pageShell(
  styles: string,
  script?: string,
): (title: string, body: Markup) => string {
  const css = baseStyles + styles;
  const policy = [
    "default-src 'none'",
    `style-src ${hashSource(css)}`,
    ...(script ? [`script-src ${hashSource(script)}`] : []),
    "base-uri 'none'",
    "form-action 'self'",
  ].join("; ");
  return (title, body) =>
    String(html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${raw(policy)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${harmlessLine(title)}</title>
<style>${raw(css)}</style>
</head>
<body><main>${body}</main>${script && html`<script type="module">${raw(script)}</script>`}</body>
</html>
`);
}

function hashSource(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}
