export const sourceStyles = `
.source { --keyword: #a3216f; --string: #17692f; --number: #8a4b00; --name: #5a3fc0; --type: #0a5cc2;
  margin: .75rem 0; overflow: clip; border: 1px solid var(--line); border-radius: 10px; background: var(--card); }
@media (prefers-color-scheme: dark) {
  .source { --keyword: #ff8fc8; --string: #8ad99f; --number: #f0b46b; --name: #c3adff; --type: #82bbff; }
}
.source > h3 { margin: 0; padding: .5rem .75rem; background: var(--well); font: 600 .9rem var(--mono); }
.source > p { margin: .5rem .75rem; }
.source-index { display: flex; flex-wrap: wrap; gap: .25rem 1rem; margin: .75rem 0; padding: 0; list-style: none;
  font: .85rem/1.6 var(--mono); }
.code { container-type: inline-size; overflow-x: auto; padding: .25rem 0; border-top: 1px solid var(--line); outline-offset: -2px; }
.code > div { width: max-content; min-width: 100%; }
.line { display: flex; background: var(--card); font: .85rem/1.5 var(--mono); scroll-margin: 6rem 0; }
.line:target { background: var(--warn-soft); }
.line > a { position: sticky; left: 0; flex: none; width: 3.25rem; padding-right: .75rem; background: inherit;
  color: var(--muted); text-align: right; text-decoration: none; user-select: none; }
.line > code { padding-right: .75rem; font: inherit; white-space: pre; tab-size: 4; }
.line mark { border-radius: 3px; background: var(--bad-soft); color: var(--bad); }
.line i { color: var(--muted); }
.note { position: sticky; left: 0; width: 100cqw; padding: .125rem .5rem; }
.hljs-comment, .hljs-quote { color: var(--muted); font-style: italic; }
.hljs-keyword, .hljs-meta, .hljs-name, .hljs-selector-tag { color: var(--keyword); }
.hljs-string, .hljs-regexp, .hljs-code { color: var(--string); }
.hljs-number, .hljs-literal, .hljs-symbol, .hljs-variable, .hljs-bullet { color: var(--number); }
.hljs-title, .hljs-section { color: var(--name); }
.hljs-type, .hljs-built_in, .hljs-attr, .hljs-attribute { color: var(--type); }
`;
