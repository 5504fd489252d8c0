import type { Context } from "hono";
import { html } from "hono/html";
import type { Person } from "../../model/course.ts";
import type { Markup } from "../../report/html/page.ts";
import { harmlessLine } from "../../support/harmless.ts";
import { diskProblems, fullDiskNotice } from "../full-disk.ts";
import type { Admitted } from "../http/access.ts";
import { tokenPath } from "../lti/paths.ts";
import { markOf } from "./page-owner.ts";
import { isStaffPath, lmsPath } from "./paths.ts";
import { viewedStudent } from "./view-as.ts";

/** What stands above every page. */
export function navigation(c: Context<Admitted>): Markup {
  const person = c.var.signedIn?.person;
  const student = viewedStudent(c);
  const { path } = c.req;
  const link = (href: string, label: string): Markup => {
    const isWithin = sectionOf(href) === sectionOf(path);
    return html`<a href="${href}"${isWithin && html` aria-current="${href === path ? "page" : "true"}"`}>${label}</a>`;
  };
  return html`<a class="skip" href="#main">Skip to the content</a>
<header class="site" data-page-of="${markOf(person)}"><a class="course" href="/">${harmlessLine(c.var.services.live.course.name)}</a>
${
  person &&
  html`<nav aria-label="Course">${link("/", "Assignments")}${person.role === "staff" && link("/staff", "Staff")}${person.role === "staff" && c.var.services.live.course.lti && link(lmsPath, "LMS")}${c.var.services.lti.isMember(student ?? person) && link(tokenPath, "Token")}</nav>
<form method="post" action="/sign-out"><span class="muted">${harmlessLine(person.name)}</span> <button>Sign out</button></form>`
}</header>${student && viewBanner(student, isStaffPath(path))}${person && diskBanner(c, person)}`;
}

function sectionOf(path: string): string {
  if (path === tokenPath) return tokenPath;
  if (path.startsWith(lmsPath)) return lmsPath;
  return isStaffPath(path) ? "/staff" : "/";
}

function diskBanner(c: Context<Admitted>, { role }: Person): Markup | false {
  const { disk } = c.var.services.store;
  const text = role === "staff" ? diskProblems(disk) : fullDiskNotice;
  return disk.isFull && html`<div class="banner failed" role="alert"><p>${text}</p></div>`;
}

function viewBanner({ id, name }: Person, isOnStaffPage: boolean): Markup {
  const who = html`<b>${harmlessLine(name)}</b> (${harmlessLine(id)})`;
  return html`<form class="banner optional" method="post" action="/staff/view-as" aria-label="Student's view"><p>${
    isOnStaffPage
      ? html`Outside the staff pages, you see the course as a student does.`
      : html`You see the course as ${who} does. Nothing can be submitted or pre-tested.`
  }</p><button>Leave the student's view</button></form>`;
}

/** They rest on the base styles alone, because the class overview has buttons and headers of its own. */
export const navigationStyles = `
.skip { position: absolute; top: .5rem; left: .5rem; z-index: 10; padding: .5rem 1rem; border-radius: 8px; background: var(--card); }
.skip:not(:focus) { clip-path: inset(50%); }
main:focus, main:focus-visible { outline: 0; }
body > main { padding-top: 1.25rem; }
.site, .banner { display: flex; flex-wrap: wrap; align-items: center; gap: 0 1.5rem;
  padding: 0 max(1.25rem, (100% - var(--width, 62rem)) / 2 + 1.25rem); border-bottom: 1px solid var(--line); }
.site { min-height: 3.25rem; background: var(--card); }
.site a { color: inherit; text-decoration: none; }
.site .course { font-weight: 700; }
.site nav { display: flex; flex-wrap: nowrap; align-self: stretch; gap: 1.25rem; font-size: 1rem; }
.site nav a { display: flex; align-items: center; min-height: 2.75rem; border-block: 3px solid transparent; color: var(--muted); }
.site nav a:hover { color: var(--link); }
.site nav [aria-current] { border-bottom-color: var(--link); color: var(--text); font-weight: 600; }
.site form { display: flex; align-items: center; gap: .75rem; margin-left: auto; }
.site form span { max-width: 16rem; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.site button, .banner button { flex: none; min-height: 2.25rem; padding: 0 .75rem; border: 1px solid var(--line);
  border-radius: 8px; background: var(--card); font-size: .875rem; font-weight: 600; }
.banner { justify-content: space-between; padding-block: .4rem; background: var(--tone-soft); font-size: .875rem; }
.back { margin: -.5rem 0 .5rem; font-size: .875rem; }
.back a { text-decoration: none; }
@media (max-width: 40rem) {
  .site, .banner { padding-inline: .625rem; column-gap: .75rem; }
  .site .course { flex: 1 1 30%; padding-block: .5rem; }
  .site form { max-width: 60%; padding-top: .4rem; }
  .site nav { order: 1; width: 100%; }
}
@media print {
  .skip, .site, .back { display: none; }
}
`;
