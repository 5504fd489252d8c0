// A version's source, and what changed between two versions.
import type { StructuredPatchHunk } from "diff";
import { html } from "hono/html";
import type { Markup } from "../../../report/html/page.ts";
import { harmless, harmlessLine } from "../../../support/harmless.ts";
import { count } from "../../../support/text.ts";
import { paced } from "../../paced.ts";
import type { Services } from "../../services.ts";
import { readSource } from "../../source/read-source.ts";
import { sourceMarkup } from "../../source/source-markup.ts";
import { sourceStyles } from "../../source/styles.ts";
import type { StudentStatus } from "../../status/student-status.ts";
import { knownToCount } from "../../status/wording.ts";
import type { Page } from "../../web/layout.ts";
import { badge, callouts } from "../../web/parts.ts";
import { factList, nameMarkup } from "../parts.ts";
import { workPath } from "../paths.ts";
import { changeStyles, staffStyles } from "../styles.ts";
import { changesBetween, type FileChange } from "./changes.ts";
import { compareForm, type Version, versionsOf, versionText } from "./versions.ts";

const tones = { added: "passed", removed: "failed", changed: "" };

export async function sourcePage(
  { live, store }: Services,
  student: StudentStatus,
  shown: Version,
): Promise<Page> {
  const { assignment, person } = student;
  const { id } = shown.submission;
  const { version } = await live.require(assignment);
  const source = await readSource(version, store.submissions.content(shown.submission));
  return {
    title: `${assignment.name}: ${person.name}, version ${shown.number}`,
    back: backToWork(student),
    styles: sourceStyles,
    body: html`<h1>${nameMarkup(person)}</h1>
<p>${versionText(live.course, shown)} ${knownToCount(student)?.id === id && badge("counts", "passed")}
<a href="${workPath(student, "/download", { version: id })}">Download</a></p>${await sourceMarkup(source)}`,
  };
}

export async function changesPage(
  services: Services,
  student: StudentStatus,
  from: Version,
  to: Version,
): Promise<Page> {
  const { live, store } = services;
  const { assignment, person } = student;
  const { version } = await live.require(assignment);
  const { files, unchanged, notices } = await changesBetween(
    version,
    store.submissions.content(from.submission),
    store.submissions.content(to.submission),
  );
  const sections: Markup[] = [];
  for await (const file of paced(files)) sections.push(fileMarkup(file));
  const link = (each: Version): Markup =>
    html`<a href="${workPath(student, "/source", { version: each.submission.id })}">${versionText(live.course, each)}</a>`;
  return {
    title: `${assignment.name}: ${person.name}, changes`,
    back: backToWork(student),
    styles: staffStyles + sourceStyles + changeStyles,
    body: html`<h1>What changed</h1><section class="card">${factList({ From: link(from), To: link(to) })}
${compareForm(student, versionsOf(services, student), from, to)}</section>${callouts(notices)}${sections}
<p class="muted">${files.length === 0 ? "The two versions have the same files." : unchanged > 0 && `${count(unchanged, "file")} did not change.`}</p>`,
  };
}

function fileMarkup({ path, kind, hunks, notes }: FileChange): Markup {
  const name = harmlessLine(path);
  const rows = hunks.map(
    (hunk, at) => html`${at > 0 && html`<div class="line gap">…</div>`}${hunkMarkup(hunk)}`,
  );
  return html`<section class="source"><h3>${name} ${badge(kind, tones[kind])}</h3>
${notes.length > 0 && html`<p class="muted">${notes.join(" ")}</p>`}${
  hunks.length > 0 &&
  html`<div class="code" tabindex="0" role="group" aria-label="${name}"><div>${rows}</div></div>`
}</section>`;
}

function hunkMarkup({ oldStart, newStart, lines }: StructuredPatchHunk): Markup[] {
  let [old, fresh] = [oldStart, newStart];
  return lines.map((line) => {
    const [sign] = line;
    const tone = { "+": " added", "-": " removed" }[sign ?? ""];
    return html`<div class="line${tone}"><span>${sign !== "+" && old++}</span><span>${sign !== "-" && fresh++}</span><b>${sign}</b><code>${harmless(line.slice(1))}</code></div>`;
  });
}

function backToWork(student: StudentStatus): Page["back"] {
  const label = `${student.assignment.name}: ${harmlessLine(student.person.name)}`;
  return { path: workPath(student), label };
}
