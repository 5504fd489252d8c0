/** On top of the class overview's styles. Nothing is red: the page does not accuse. */
export const similarStyles = `
:root { --match-0: #d6e8ff; --match-1: #fbeab4; --match-2: #cfefdc; --match-3: #eadcfb; }
@media (prefers-color-scheme: dark) {
  :root { --match-0: #1b3658; --match-1: #463a14; --match-2: #19402c; --match-3: #3a2a57; }
}
nav { flex-wrap: wrap; gap: 0 1.25rem; }
.caution { padding: .5rem 1rem; font-size: .875rem; --tone: var(--link); --tone-soft: var(--card); }
.figures { grid-template-columns: repeat(4, 1fr); margin-top: 0; }
.histogram { min-height: 9rem; }
#groups ol { max-height: 11rem; margin: 0 -.25rem; padding: 0 .25rem; overflow: auto; list-style: none;
  font-size: .875rem; }
#groups li { padding: .35rem 0; border-top: 1px solid var(--line); }
#groups li p { margin: 0; }
#groups button { color: var(--link); font-weight: 600; text-decoration: underline; }
#method dl { display: grid; grid-template-columns: 11rem 1fr; gap: .4rem 1rem; margin: 0; font-size: .875rem; }
#method dt { font-weight: 600; }
#method dd { margin: 0; }

#pairs table { font-size: .9rem; }
#pairs .list :is(th, td) { padding-block: .35rem; }
#pairs .list tr > :first-child { width: 1%; }
#pairs .list tr > :nth-child(2) { padding-left: 1rem; }
#pairs tbody th { font-weight: 500; }
#pairs tbody tr:hover { background: var(--well); }
#pairs a:not(:hover) { text-decoration: none; }
#pairs [aria-sort] { color: var(--link); }
#pairs [aria-sort] button::after { content: " ▼"; }
#pairs meter { width: 6rem; height: .5rem; appearance: none; border-radius: 1rem; background: var(--line);
  vertical-align: middle; overflow: hidden; }
meter::-webkit-meter-bar { height: .5rem; border: 0; background: var(--line); }
meter::-webkit-meter-optimum-value { background: var(--link); }
meter::-moz-meter-bar { background: var(--link); }
#pairs td > b, .amount { display: inline-block; min-width: 3.1em; }
.some { --tone: var(--text); }
.much { --tone: var(--text); --tone-soft: var(--match-0); }

html:has(#viewer[open]) { overflow: hidden; }
#viewer { width: 100%; max-width: none; height: 100%; max-height: none; margin: 0; padding: .75rem 1rem;
  border: 0; background: var(--page); color: inherit; }
#viewer[open] { display: flex; flex-direction: column; gap: .5rem; }
#viewer .tools { margin: 0; }
#viewer .tools button { background: var(--card); }
.steps { margin-left: auto; white-space: nowrap; }
#answers { padding: .4rem .75rem; border: 1px solid var(--line); border-radius: 6px; background: var(--card);
  font-size: .875rem; }
#answers:empty { display: none; }
#answers summary { font-weight: 600; }
#answers ul { max-height: 14vh; margin: 0; padding-left: 1.25rem; overflow: auto; }
code { padding: 0 .25rem; border-radius: 4px; background: var(--well); font-family: var(--mono);
  white-space: pre-wrap; }
.sides { display: grid; flex: 1; grid-template: minmax(0, 1fr) / repeat(2, minmax(0, 1fr)); gap: .5rem;
  min-height: 16rem; }
.side { display: flex; flex-direction: column; border: 1px solid var(--line); border-radius: 8px;
  background: var(--card); overflow: hidden; }
.side h3 { flex: none; max-height: 3.6rem; margin: 0; padding: .35rem .75rem; overflow: hidden;
  border-bottom: 1px solid var(--line); font-size: .95rem; }
.source { position: relative; flex: 1; overflow: auto; }
.source:focus-visible { outline-offset: -2px; }
.source h4 { position: sticky; top: 0; z-index: 1; margin: 0; padding: .2rem .75rem; background: var(--well);
  font: 600 .8rem/1.5 var(--mono); }
.source p { margin: .25rem .75rem; }
.source pre { max-height: none; margin: 0; padding: .25rem .5rem .5rem 0; overflow: visible; border: 0;
  background: none; font-size: .8rem; white-space: pre-wrap; tab-size: 4; counter-reset: line; }
.line { position: relative; display: block; min-height: 1.45em; padding-left: 3.5em; }
.line::before { position: absolute; left: 0; width: 2.7em; color: var(--muted); text-align: right;
  white-space: nowrap; counter-increment: line; content: counter(line); }
mark { border-radius: 2px; background: var(--match-0); color: inherit; cursor: pointer; }
mark.colour-1 { background: var(--match-1); }
mark.colour-2 { background: var(--match-2); }
mark.colour-3 { background: var(--match-3); }
.line:has(.current) { box-shadow: inset 4px 0 var(--link); }
.line:has(.current)::before { color: var(--link); font-weight: 700; }

@media (max-width: 48rem) {
  .figures { grid-template-columns: repeat(2, 1fr); }
  #method dl { display: block; }
  #method dd { margin-bottom: .5rem; }
  #pairs table { font-size: .8rem; }
  #pairs .list tr > :nth-child(n+2) { padding-left: .4rem; }
  #pairs thead .number { font-size: .7rem; white-space: normal; overflow-wrap: normal; }
  #pairs meter, #pairs .amount { display: none; }
  #viewer { padding: .5rem; }
  .sides { grid-template: repeat(2, minmax(0, 1fr)) / minmax(0, 1fr); }
  .source pre { font-size: .72rem; tab-size: 2; }
}
@media print {
  main:has(#viewer[open]) > :not(#viewer), #viewer button, #position { display: none; }
  html:has(#viewer[open]), .source, .side, #answers ul { max-height: none; overflow: visible; }
  #viewer { position: static; height: auto; }
  .sides { grid-template: auto / repeat(2, minmax(0, 1fr)); }
  mark { print-color-adjust: exact; }
}
`;
