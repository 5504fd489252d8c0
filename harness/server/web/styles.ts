/** A table that may be too wide goes in `scrolling`, from parts.ts. */
export const webStyles = `
main > h1, .read-only > h1 { margin-bottom: .5rem; }
h2 a { text-decoration: none; }
.read-only { min-width: 0; margin: 0; padding: 0; border: 0; }
.card > h2:first-child, .top h2 { margin: 0 0 .25rem; }
.top.middle { align-items: center; }
.badge { white-space: nowrap; }
.rows div.muted { display: block; }
.callout p { white-space: pre-line; }
.callout pre { white-space: pre-wrap; }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr)); gap: .75rem; margin: .75rem 0; }
.columns > .card { display: flex; flex-direction: column; margin: 0; }
.actions { display: flex; flex-wrap: wrap; align-items: center; gap: .5rem; margin-top: auto; padding-top: .5rem; }
button, .button, ::file-selector-button { display: inline-flex; align-items: center; min-height: 2.75rem; padding: 0 1rem;
  border: 1px solid var(--line); border-radius: 8px; background: var(--card); color: var(--text);
  font: inherit; font-weight: 600; text-decoration: none; cursor: pointer; }
button:hover, .button:hover { border-color: var(--link); }
.primary { border-color: var(--link); background: var(--link); color: var(--card); }
button:disabled { border-color: var(--line); background: var(--well); color: var(--muted); cursor: not-allowed; }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
input, select, textarea { display: block; width: 100%; margin: .25rem 0; padding: .6rem .75rem; border: 1px solid var(--muted);
  border-radius: 8px; background: var(--well); color: inherit; font: inherit; }
textarea { min-height: 5rem; resize: vertical; }
input:is([type=checkbox], [type=radio]) { display: inline-block; flex: none; width: 1.15rem; height: 1.15rem;
  margin: 0 .5rem 0 0; padding: 0; vertical-align: -.2rem; accent-color: var(--link); }
label:has(> [type=checkbox], > [type=radio]) { cursor: pointer; }
.actions > :is(input, select) { flex: 1 1 10rem; width: auto; min-width: 0; }
[hidden] { display: none !important; }
.scrolls { overflow-x: auto; }
.scrolls table { overflow-wrap: normal; }
input[type=file] { border-style: dashed; }
::file-selector-button { margin-right: .75rem; }
code { font: .85rem var(--mono); }
.narrow { max-width: 26rem; margin: 3rem auto; }
.narrow h1 { margin-bottom: 1rem; }
.grade { font-size: 1.5rem; font-weight: 700; white-space: nowrap; }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(8rem, 1fr)); gap: .5rem; margin-top: .75rem; }
.figures div { padding: .5rem .75rem; border-radius: 8px; background: var(--tone-soft); color: var(--tone); font-size: .875rem; }
.figures b { display: block; color: var(--text); font-size: 1.5rem; line-height: 1.2; }
@media (max-width: 40rem) {
  .rows thead { display: none; }
  .rows tr { display: grid; grid-template-columns: 1fr auto; padding: .5rem 0; }
  .list.rows td { padding: 0; }
  .rows td:nth-child(2) { grid-area: 2 / 1 / 3 / 3; font-size: .875rem; }
}
`;
