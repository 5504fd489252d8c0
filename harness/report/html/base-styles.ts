/** The look that all pages share. `passed`, `failed`, `error` and `optional` set an element's tone. */
export const baseStyles = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --well: #f3f4f7; --line: #dcdfe5; --text: #1c2128; --muted: #59626e;
  --good: #176f37; --good-soft: #e6f6ea; --good-mark: #a5e5b5;
  --bad: #b9232d; --bad-soft: #fdecec; --bad-mark: #f9b9b9;
  --warn: #855c00; --warn-soft: #fdf4d7; --link: #0a5cc2;
  --tone: var(--muted); --tone-soft: var(--well);
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0f1216; --card: #181c22; --well: #11151a; --line: #313842; --text: #e4e8ee; --muted: #9aa4b1;
    --good: #5fd080; --good-soft: #15291d; --good-mark: #21633a;
    --bad: #ff8a85; --bad-soft: #331b1e; --bad-mark: #852d31;
    --warn: #e6b94f; --warn-soft: #2e2713; --link: #74b2ff;
  }
}
.passed { --tone: var(--good); --tone-soft: var(--good-soft); }
.failed { --tone: var(--bad); --tone-soft: var(--bad-soft); }
.error, .optional { --tone: var(--warn); --tone-soft: var(--warn-soft); }
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--text); font: 16px/1.5 system-ui, sans-serif;
  overflow-wrap: anywhere; -webkit-text-size-adjust: 100%; }
main { max-width: var(--width, 62rem); margin: 0 auto; padding: 2rem 1.25rem 3rem; }
h1 { margin: 0; font-size: 1.75rem; line-height: 1.2; }
h2 { margin: 2rem 0 .75rem; font-size: 1.15rem; }
p { margin: .5rem 0; }
a { color: var(--link); }
pre { margin: .25rem 0; padding: .5rem .75rem; max-height: 24rem; overflow: auto; border-radius: 6px;
  background: var(--well); border: 1px solid var(--line); font: .85rem/1.45 var(--mono); }
table { width: 100%; border-collapse: collapse; }
summary { cursor: pointer; }
.card { margin: .75rem 0; padding: 1rem 1.25rem; background: var(--card);
  border: 1px solid var(--line); border-radius: 10px; }
.muted { color: var(--muted); font-size: .875rem; font-weight: 400; }
.toned { color: var(--tone); }
.badge { display: inline-block; padding: .05rem .6rem; border-radius: 1rem; font-size: .8rem;
  font-weight: 600; color: var(--tone); background: var(--tone-soft); }
.callout { margin: .75rem 0; padding: .25rem 1rem; border-left: 4px solid var(--tone);
  border-radius: 6px; background: var(--tone-soft); }
.list th, .list td { padding: .5rem 0 .5rem clamp(.75rem, 3vw, 2.5rem); text-align: left; vertical-align: baseline; }
.list tr > :first-child { padding-left: 0; }
.list thead th { color: var(--muted); font-size: .8rem; font-weight: 600; }
.list tbody tr { border-top: 1px solid var(--line); }
.list .number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
@media (max-width: 40rem) {
  main { padding: 1.25rem .625rem 2rem; }
  .card { padding: .75rem; }
}
`;
