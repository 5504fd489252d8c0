// In place of highlight.js's own types, which would declare a browser's globals in every file.
// tsconfig.json maps the package here, for its core and for each grammar.
declare const hljs: {
  registerLanguage(name: string, grammar: unknown): void;
  getLanguage(name: string): { rawDefinition?: unknown } | undefined;
  highlight(text: string, options: { language: string }): { value: string };
};
export default hljs;
