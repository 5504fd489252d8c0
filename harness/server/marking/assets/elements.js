// The scripts in this folder are joined into one module, in the order that marking-page.ts gives.

/** Texts go in as text, never as markup. Children that are false or undefined are left out. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

export function button(label, onclick, className = "") {
  return element("button", { type: "button", className, onclick }, label);
}

export function callout(tone, ...children) {
  return element("div", { className: `callout ${tone}` }, ...children);
}

export function listOf(items) {
  return element("ul", {}, ...items.map((item) => element("li", {}, item)));
}

export function byId(id) {
  return document.getElementById(id);
}
