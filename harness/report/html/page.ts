import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { html, raw } from "hono/html";
import { packageFile } from "../../host/package-files.ts";
import { cleanText } from "../../support/clean-text.ts";
import { getOrMake } from "../../support/collections.ts";
import { harmlessLine } from "../../support/harmless.ts";
import { baseStyles } from "./base-styles.ts";

export type Markup = ReturnType<typeof html>;

/** A page as plain data, which is written as a file, or sent with the server's navigation. */
export interface PageParts {
  title: string;
  body: string;
  styles: string;
  script: string;
}

/** What the server adds: to the head, and above the content. */
interface Frame {
  head?: Markup;
  above?: Markup;
}

export function pageFile({ title, body, styles, script }: PageParts): string {
  return pageShell(styles, script)(title, raw(body));
}

const scripts = new Map<string, string>();

/** A script for a page, by its path under harness/. Its folder must be in package.json's `files`. */
export function scriptAsset(path: string): string {
  // A browser hashes the script with "\n" line ends, however it was checked out.
  return getOrMake(scripts, path, () =>
    cleanText(readFileSync(packageFile(`harness/${path}`))).toString(),
  );
}

/**
 * Makes the shell of one kind of page, with its own CSS on top of the shared look. Such a page loads
 * nothing: its policy allows that one style sheet, the one script if any, and forms to its own site.
 */
export function pageShell(
  styles: string,
  script?: string,
  { mayFetch = false, formAction = "'self'" } = {},
): (title: string, body: Markup, frame?: Frame) => string {
  const css = baseStyles + styles;
  const policy = [
    "default-src 'none'",
    `style-src ${hashSource(css)}`,
    ...(script ? [`script-src ${hashSource(script)}`] : []),
    ...(script && mayFetch ? ["connect-src 'self'"] : []),
    "base-uri 'none'",
    `form-action ${formAction}`,
  ].join("; ");
  return (title, body, { head, above } = {}) =>
    String(html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${raw(policy)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${harmlessLine(title)}</title>
<style>${raw(css)}</style>${head}
</head>
<body>${above}<main${above && html` id="main" tabindex="-1"`}>${body}</main>${script && html`<script type="module">${raw(script)}</script>`}</body>
</html>
`);
}

function hashSource(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}
