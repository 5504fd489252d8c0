export const markingStyles = `
.marking { display: grid; grid-template-columns: minmax(0, 1fr) 25rem; gap: 0 1rem; align-items: start; }
.panel { position: sticky; top: 0; max-height: 100vh; overflow-y: auto; scroll-padding-top: 5rem; }
.panel > .card { margin: 0 0 .5rem; padding: .625rem .875rem; }
.panel .card > h2 { font-size: 1rem; }
.panel .actions { padding-top: 0; }
.panel :is(button, .button), .editor button { min-height: 2.25rem; padding: 0 .625rem; font-size: .875rem; }
.controls { position: sticky; top: 0; z-index: 2; }
.controls .callout { margin-bottom: .25rem; padding-bottom: .5rem; font-size: .875rem; }
.controls ul, #history { margin: .25rem 0 .5rem; padding-left: 1.25rem; font-size: .875rem; }
.controls ul { max-height: 20vh; overflow-y: auto; }
.controls li { white-space: pre-wrap; }
:is(.panel, .actions, summary) kbd:not(.transcript *) { min-width: 1.25rem; margin-left: .4rem; padding: 0 .25rem; border: 1px solid; border-radius: 4px;
  font: 400 .75rem/1.4 var(--mono); text-align: center; white-space: nowrap; }
.keys dl { display: grid; grid-template-columns: auto 1fr; gap: .125rem .75rem; margin: 0; font-size: .875rem; }
.keys dd { margin: 0; }
.result h1 { font-size: 1.15rem; }
#comments:not(:empty) { margin-bottom: .5rem; }
.group h2 { display: flex; justify-content: space-between; gap: 1rem; }
.group h2 > span { white-space: nowrap; }
.group > .muted { margin: 0 0 .25rem; }
.item { display: flex; align-items: center; margin: 0; padding: .3rem 0; }
.item > span { flex: 1; margin-right: .5rem; }
.item > :is(b, kbd) { flex: none; }
.item:has(:checked) { color: var(--link); }
.finish { border-top: 1px solid var(--line); font-size: .875rem; }
.adjustment { display: grid; grid-template-columns: 5.5rem 1fr; gap: .5rem; margin: .25rem 0; color: var(--muted); font-size: .8rem; }
.adjustment input { padding: .3rem .5rem; color: var(--text); font-size: 1rem; }
.unsaved { margin: 0; font-size: .875rem; }
.marking .line > a { cursor: pointer; }
.marking .line:hover > a { color: var(--link); font-weight: 700; }
.line.current { background: var(--warn-soft); }
.comment, .editor { margin: .25rem 0; padding: .375rem .75rem; border: 1px solid var(--line); border-left: 4px solid var(--link);
  border-radius: 6px; background: var(--well); font-size: .95rem; }
.comment.waiting { border-left-color: var(--warn); }
.comment p { margin: 0; white-space: pre-wrap; }
.comment footer { display: flex; flex-wrap: wrap; align-items: center; gap: 0 .75rem; }
:is(.comment, .controls li) button.plain { min-height: 1.5rem; padding: 0; border: 0; background: none; color: var(--link); font-size: .875rem; font-weight: 400; }
.editor { scroll-margin: 3rem 0; }
.editor textarea { min-height: 3.5rem; background: var(--card); font-size: 1rem; }
.editor ul { margin: 0; padding: 0; list-style: none; font-size: .875rem; }
.editor li { overflow: hidden; padding: .2rem .5rem; border-radius: 4px; text-overflow: ellipsis; white-space: nowrap; cursor: pointer; }
.editor li:is(:hover, [aria-selected=true]) { background: var(--link); color: var(--card); }
.progress { display: flex; align-items: center; gap: .75rem; margin-bottom: .5rem; white-space: nowrap; }
.progress progress { flex: 1; min-width: 0; accent-color: var(--good); }
.filters { display: flex; flex-wrap: wrap; gap: .25rem 1rem; margin-bottom: .5rem; font-size: .875rem; }
.filters [aria-current] { color: inherit; font-weight: 700; text-decoration: none; }
.carry { display: flex; flex-wrap: wrap; align-items: end; gap: 0 .5rem; margin: .75rem 0; }
.carry label { flex: 1 1 14rem; min-width: 0; }
.carry button { margin-bottom: .25rem; }
@media (min-width: 56.01rem) {
  .jump { display: none; }
}
@media (max-width: 56rem) {
  .marking { display: block; padding-bottom: 3rem; }
  .panel { position: static; max-height: none; overflow: visible; }
  .panel > .controls { position: fixed; inset: auto 0 0; margin: 0; border-radius: 0; }
}
@media (hover: none) {
  .keys, .marking kbd[aria-hidden], .actions kbd { display: none; }
}
`;
