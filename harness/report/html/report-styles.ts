import { diffWidths } from "./diff.ts";

export const reportStyles = `
.top { display: flex; flex-wrap: wrap; gap: .5rem 2rem; justify-content: space-between; align-items: end; }
.top p { margin: .4rem 0 0; }
.score { font-size: 2.25rem; font-weight: 700; line-height: 1.1; color: var(--tone); }
.score .muted { font-size: 1rem; }
.bar { display: block; width: 100%; height: 8px; margin: 1rem 0 .5rem; border-radius: 4px;
  background: var(--bad-mark); fill: var(--good); }
.list tbody th { font-weight: 600; width: 100%; }
.tips { margin: .25rem 0 .5rem; padding-left: 1.25rem; white-space: pre-line; }
.list.mark-lines thead th { color: inherit; font-size: 1rem; }
.mark-lines td { white-space: pre-line; }
.undecided { --tone: inherit; }
.causes { margin: .25rem 0 .5rem; padding-left: 1.5rem; overflow-wrap: anywhere; }
.causes li { margin: .25rem 0; }
.causes li::marker { color: var(--tone); font-weight: 700; }
.problem { border-left: 4px solid var(--tone); }
.problem > summary { font-weight: 600; }
.problem[open] > summary { margin-bottom: .75rem; }
.problem > summary .badge { margin-left: .25rem; }
.list .muted { display: inline-block; }
.label { margin: .9rem 0 .25rem; color: var(--muted); font-size: .8rem; font-weight: 600; }
.command { white-space: pre-wrap; user-select: all; }
.transcript { max-height: none; }
.transcript kbd { padding: 0 .3rem; border: 1px solid var(--link); border-radius: 4px; color: var(--link);
  font: inherit; font-weight: 700; }
.transcript i { color: var(--muted); font: italic .8rem system-ui, sans-serif; }
.parts { margin: 0; padding: 0; list-style: none; overflow-wrap: anywhere; }
.parts pre { margin: .25rem 0 .5rem 1.25rem; }
.repeats { margin-top: 1rem; }
.names { margin: .5rem 0 0; padding-left: 1.25rem; }
.diff { margin-bottom: .75rem; overflow-x: auto; border: 1px solid var(--line); border-radius: 6px; }
.diff table { font: .85rem/1.5 var(--mono); }
.diff th { padding: .3rem .75rem; background: var(--well); border-bottom: 1px solid var(--line);
  font: 600 .8rem system-ui, sans-serif; text-align: left; white-space: nowrap; }
.diff td { padding: 0 .6rem; white-space: pre; vertical-align: top; }
.diff .text { width: 50%; }
.diff .at { color: var(--muted); text-align: right; user-select: none; }
.diff td:nth-child(3), .diff th + th { border-left: 1px solid var(--line); }
.diff .want { background: var(--good-soft); --mark: var(--good-mark); --edge: var(--good); }
.diff .got { background: var(--bad-soft); --mark: var(--bad-mark); --edge: var(--bad); }
.diff .none { background: var(--well); }
.diff mark { color: inherit; background: var(--mark); border-bottom: 2px solid var(--edge); }
.diff mark:empty { border-left: 2px solid var(--edge); }
.diff i, .diff .fold td { color: var(--muted); font: italic .8rem/1.6 system-ui, sans-serif; }
.diff .fold td { background: var(--well); padding: .15rem .75rem; }
@media (min-width: 62.01rem) {
  .diff:not(.widest) .text { white-space: pre-wrap; word-break: break-all; }
}
@media (max-width: 40rem) {
  .diff td { padding: 0 .35rem; }
}
${diffWidths.map(({ name, stackedOn }) => `@media ${stackedOn} {${stacked(`.diff.${name}`)}}`).join("\n")}
`;

function stacked(diff: string): string {
  return `
  ${diff} thead, ${diff} .none, ${diff} .same td:nth-child(-n+2) { display: none; }
  ${diff} tr { display: grid; grid-template-columns: 6.5rem 1fr; }
  ${diff} td:nth-child(3) { border-left: 0; }
  ${diff} .text { width: auto; }
  ${diff} .fold td { grid-column: span 2; white-space: normal; }
  ${diff} .at::before { float: left; font: .7rem/1.8 system-ui, sans-serif; }
  ${diff} .at.want::before { content: "expected"; }
  ${diff} .at.got::before { content: var(--whose, "yours"); }
`;
}
