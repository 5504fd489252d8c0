export const staffStyles = `
.facts { display: grid; grid-template-columns: auto 1fr; gap: .25rem 1.25rem; margin: .5rem 0; }
.facts dt { color: var(--muted); font-size: .875rem; line-height: 1.7; white-space: nowrap; }
.facts dd { margin: 0; }
.list thead a { color: inherit; }
[aria-sort=ascending] a::after { content: " ↑"; }
[aria-sort=descending] a::after { content: " ↓"; }
.finder, .pager { margin-bottom: .5rem; }
.pager { justify-content: space-between; }
.given { margin: .25rem 0; }
.given.idle > b { text-decoration: line-through; }
.given .toned { font-size: .875rem; }
.exceptions { margin: 0; padding: 0; list-style: none; }
.exceptions > li { padding: .5rem 0; border-top: 1px solid var(--line); }
.exceptions > li .actions { padding: 0; }
.field { display: block; margin-top: .5rem; }
.students td:first-child { width: 28%; }
.students .given { font-size: .875rem; }
.versions td:last-child a { margin-left: .75rem; }
.sheet :is(th, td) { padding-left: 1rem; white-space: nowrap; }
.sheet.list tbody th { width: auto; font-weight: 400; }
.sheet tr > :first-child { position: sticky; left: 0; max-width: min(18rem, 40vw); overflow: hidden; padding-right: .5rem;
  background: var(--card); text-overflow: ellipsis; }
.sheet td a { color: inherit; text-decoration: none; }
.sheet td a:hover { text-decoration: underline; }
progress { width: 100%; accent-color: var(--link); }
@media (max-width: 40rem) {
  .students td:first-child { width: auto; }
  #students .rows thead { display: block; }
  #students .rows thead tr { display: flex; justify-content: space-between; padding: 0; }
  .versions td:last-child { grid-column: 1 / 3; text-align: left; }
  .versions td:last-child a { margin: 0 .75rem 0 0; }
}
`;

/** On top of `sourceStyles`. */
export const changeStyles = `
.line.added { background: var(--good-soft); }
.line.removed { background: var(--bad-soft); }
.line.gap { padding-left: 1rem; background: var(--well); color: var(--muted); }
.line > span { flex: none; width: 3rem; padding-right: .5rem; color: var(--muted); text-align: right; user-select: none; }
.line > b { flex: none; width: 1.25rem; text-align: center; user-select: none; }
`;
