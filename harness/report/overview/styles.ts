/** On top of the report's styles, which draw the diffs. */
export const overviewStyles = `
:root { --width: 84rem; --whose: "theirs"; }
main { padding-top: 1.5rem; }
header { display: flex; flex-wrap: wrap; gap: .25rem 2rem; justify-content: space-between;
  align-items: baseline; }
nav { display: flex; gap: 1.25rem; font-size: .875rem; }
h1 .muted { margin-left: .25rem; font-size: 1rem; }
h2 { margin: 0 0 .5rem; font-size: 1.05rem; }
h2 .muted { display: inline-block; }
button, input { font: inherit; color: inherit; }
button { padding: 0; border: 0; background: none; text-align: inherit; }
button:enabled { cursor: pointer; }
button:enabled:hover { color: var(--link); }
:focus-visible { outline: 2px solid var(--link); outline-offset: 1px; }
.badge { white-space: nowrap; }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 28rem), 1fr)); gap: .75rem; }
.pair > .card { display: flex; flex-direction: column; margin: 0; }

.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(6rem, 1fr)); gap: .75rem; margin: 1rem 0 .75rem;
  --tone: var(--text); }
.figures .card { margin: 0; padding: .65rem 1rem; }
.figures dt { color: var(--muted); font-size: .85rem; font-weight: 600; }
.figures dd { margin: 0; font-size: .8rem; }
.figures .value { color: var(--tone); font-size: 1.75rem; font-weight: 700; line-height: 1.25; }
.figures .card:has(button:enabled) { position: relative; }
.figures .card:has(button:enabled):hover { border-color: var(--link); }
.figures button:enabled::after { content: ""; position: absolute; inset: 0; }

.alerts { display: flex; flex-wrap: wrap; gap: 0 .75rem; }
.alerts .callout { flex: 1 1 24rem; margin: 0 0 .75rem; padding: .6rem 1rem; font-size: .875rem; }
.alerts h2 { margin: 0; font-size: .9rem; }
.alerts ul { max-height: 16rem; margin: 0; padding: 0; overflow: auto; list-style: none;
  white-space: pre-line; }
.alerts button { color: var(--link); text-decoration: underline; }
#notices { --tone-soft: var(--card); }

.histogram { display: flex; flex: 1; gap: 0 .3rem; min-height: 12rem; }
.histogram button { display: grid; flex: 1; grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
  min-width: 0; color: var(--muted); font-size: .75rem; text-align: center; white-space: nowrap; }
.histogram svg { width: 100%; height: 0; min-height: 100%; border-bottom: 1px solid var(--line);
  fill: var(--link); }
.histogram .full { fill: var(--good); }
.histogram text { fill: var(--text); font-weight: 600; text-anchor: middle; }
.histogram button:hover rect { opacity: .75; }

.cases { max-height: 14.25rem; margin: 0 -.5rem; padding: 0 .5rem; overflow: auto; font-size: .875rem; }
.cases li { display: grid; grid-template-columns: 1fr auto 5.5rem 2.9rem; gap: .6rem; align-items: center;
  padding: .25rem 0; border-top: 1px solid var(--line); font-variant-numeric: tabular-nums; }
.cases li:nth-child(n+30) { content-visibility: auto; contain-intrinsic-height: auto 1.3rem; }
.cases .bar { margin: 0; }
.cases .part > :first-child { padding-left: 1.25rem; }
.cases b, .cases .unrun { text-align: right; white-space: nowrap; }
.cases .unrun { grid-column: span 3; }
.cases .badge, .scroller .badge { padding: 0 .45rem; font-size: .72rem; }

.tools { display: flex; flex-wrap: wrap; gap: .5rem .75rem; align-items: center; margin-bottom: .75rem;
  font-size: .875rem; }
.tools h2 { margin: 0 .25rem 0 0; }
.tools input, .tools button, .action button { padding: .25rem .7rem; border: 1px solid var(--line);
  border-radius: 6px; background: var(--well); font-size: .875rem; }
.tools input { flex: 0 1 16rem; min-width: 0; }
.tools [aria-disabled="true"] { opacity: .45; pointer-events: none; }
#filter { border-color: var(--link); color: var(--link); }
#filter::after { content: " ✕"; }
#status { margin-left: auto; }

.scroller { max-height: min(34rem, 75vh); overflow: auto; scroll-padding-top: 5rem;
  border: 1px solid var(--line); border-radius: 6px; font-size: .85rem; }
.scroller table { border-collapse: separate; border-spacing: 0; overflow-wrap: normal; }
.scroller th, .scroller td { padding: .3rem .4rem; border-bottom: 1px solid var(--line);
  text-align: right; font-variant-numeric: tabular-nums; }
.scroller thead th { position: sticky; top: 0; z-index: 1; background: var(--well); font-size: .75rem;
  line-height: 1.25; vertical-align: bottom; }
.scroller thead .muted { display: block; font-size: .72rem; white-space: nowrap; }
.scroller tr > :first-child { position: sticky; left: 0; min-width: 13rem; max-width: 22rem;
  padding-left: .7rem; text-align: left; overflow-wrap: anywhere; }
.scroller thead tr > :first-child { z-index: 2; }
.scroller tbody th { background: var(--card); font-weight: 500; }
.scroller tbody tr:hover th { background: var(--well); }
.scroller td:first-of-type { font-weight: 700; }
.scroller a:not(:hover) { text-decoration: none; }
[aria-sort], [aria-sort] .muted { color: var(--link); }
[aria-sort="ascending"] .muted::after { content: " ▲"; }
[aria-sort="descending"] .muted::after { content: " ▼"; }
.level-0 { background: var(--bad-mark); }
.level-1 { background: color-mix(in srgb, var(--bad-mark), var(--bad-soft)); }
.level-2 { background: var(--bad-soft); }
.level-3 { background: var(--warn-soft); }
.level-4 { color: var(--muted); }

#clusters { margin-top: 1.25rem; }
#clusters .card { margin: .5rem 0; padding: .6rem 1rem; font-size: .9rem; }
#clusters pre { max-height: 10rem; }
.inputs { display: flex; flex-wrap: wrap; gap: 0 .75rem; }
.inputs > div { flex: 1 1 10rem; min-width: 0; }
.inputs .label { margin-top: 0; }
.where { display: block; margin-left: 1rem; font-weight: 400; }

@media (max-width: 64rem) {
  .figures { grid-template-columns: repeat(3, 1fr); }
}
@media (max-width: 40rem) {
  .figures { gap: .4rem; }
  .figures .card { padding: .5rem .6rem; }
  .figures .value { font-size: 1.35rem; }
  .figures dt, .figures .muted { font-size: .72rem; }
  .histogram { gap: 0 2px; }
  .histogram button { font-size: .6rem; }
  .cases li { grid-template-columns: 1fr auto 2.9rem; }
  .cases .bar { display: none; }
  .cases .unrun { grid-column: span 2; }
  .tools input { flex-grow: 1; flex-basis: 10rem; font-size: 1rem; }
  .scroller tr > :first-child { min-width: 8rem; max-width: 9rem; }
}
@media print {
  .cases, .scroller { max-height: none; }
  nav, .action, .tools input { display: none; }
}
`;
