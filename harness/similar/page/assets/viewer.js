// Shows the pair that the address names, as in "#pair-3". Sources only ever become text nodes.
const byId = (id) => document.getElementById(id);
const { works, pairs } = JSON.parse(byId("data").textContent);
const dialog = byId("viewer");
const panes = [...dialog.querySelectorAll(".source")];
const colours = 4;
let rank;
let current = 0;

// These could hide or reorder what is around them.
const unprintable = /[^\P{Cc}\t]|[^\P{Cf}\u200c\u200d]|[\p{Zl}\p{Zp}]/gu;
const printable = (text) =>
  text.replace(unprintable, (each) => `\\u{${each.codePointAt(0).toString(16).toUpperCase()}}`);

function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** `ranges` are `{ start, end, match }`. */
function listing(text, ranges) {
  const matchAt = new Int32Array(text.length).fill(-1);
  for (const { start, end, match } of ranges)
    matchAt.fill(match, start, start + text.slice(start, end).trimEnd().length);
  const pre = element("pre");
  let offset = 0;
  for (const content of text.replace(/\n$/, "").split("\n")) {
    const line = pre.appendChild(element("span", "", "line"));
    let from = content.length - content.trimStart().length;
    line.append(printable(content.slice(0, from)));
    for (let to = from + 1; to <= content.length; to++) {
      const match = matchAt[offset + from];
      if (to < content.length && matchAt[offset + to] === match) continue;
      const piece = printable(content.slice(from, to));
      line.append(match === -1 ? piece : marked(piece, match));
      from = to;
    }
    offset += content.length + 1;
  }
  return pre;
}

function marked(text, match) {
  const mark = element("mark", text, `colour-${match % colours}`);
  mark.dataset.match = match;
  mark.title = `Match ${match + 1}`;
  return mark;
}

function fill(pane, side) {
  const { title, notices, files } = works[pairs[rank].works[side]];
  const ranges = files.map(() => []);
  pairs[rank].matches.forEach((sides, match) => {
    const [file, ...ends] = sides[side];
    for (let at = 0; at < ends.length; at += 2)
      ranges[file].push({ start: ends[at], end: ends[at + 1], match });
  });
  pane.previousElementSibling.textContent = title;
  pane.setAttribute("aria-label", `The source of ${title}`);
  pane.replaceChildren(...notices.map((notice) => element("p", notice, "muted")));
  files.forEach(({ path, text }, file) => {
    const section = pane.appendChild(element("div"));
    section.append(element("h4", path), listing(text, ranges[file]));
  });
  pane.scrollTop = 0;
}

/** With `clicked`, its own pane stays where it is, and the other comes level with it. */
function select(match, clicked) {
  const { length } = pairs[rank].matches;
  byId("position").textContent = "They share only small pieces, and no whole statement.";
  if (length === 0) return;
  current = (match + length) % length;
  byId("position").textContent = `Match ${current + 1} of ${length}`;
  for (const mark of dialog.querySelectorAll(".current")) mark.classList.remove("current");
  const marksIn = (pane) => [...pane.querySelectorAll(`[data-match="${current}"]`)];
  const topIn = (pane, mark) => mark.getBoundingClientRect().top - pane.getBoundingClientRect().top;
  const own = clicked?.closest(".source");
  const share = own ? marksIn(own).indexOf(clicked) / marksIn(own).length : 0;
  for (const pane of panes) {
    const marks = marksIn(pane);
    for (const mark of marks) mark.classList.add("current");
    const mark = marks[Math.min(marks.length - 1, Math.round(share * marks.length))];
    if (mark && pane !== own)
      pane.scrollTop += topIn(pane, mark) - (own ? topIn(own, clicked) : 64);
  }
}

/** The link of the pair that is `step` rows away, as the table is sorted and narrowed now. */
function neighbour(step) {
  const links = [...document.querySelectorAll("#pairs tr:not([hidden]) a")];
  return links[links.findIndex(({ hash }) => hash === `#pair-${rank}`) + step];
}

function show() {
  const wanted = /^#pair-(\d+)$/.exec(location.hash)?.[1];
  if (!pairs[wanted]) return dialog.close();
  rank = wanted;
  const [about, ...answers] = byId(`about-${rank}`).content.cloneNode(true).children;
  byId("about").replaceChildren(about);
  byId("answers").replaceChildren(...answers);
  byId("previous-pair").setAttribute("aria-disabled", !neighbour(-1));
  byId("next-pair").setAttribute("aria-disabled", !neighbour(1));
  if (!dialog.open) dialog.showModal();
  panes.forEach(fill);
  const sizes = pairs[rank].matches.map(([ranges]) => ranges.length);
  select(sizes.indexOf(Math.max(...sizes)));
}

function stepPair(step) {
  const link = neighbour(step);
  if (link) location.replace(link.hash);
}

const actions = {
  "previous-pair": () => stepPair(-1),
  "next-pair": () => stepPair(1),
  "previous-match": () => select(current - 1),
  "next-match": () => select(current + 1),
  close: () => dialog.close(),
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);

dialog.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
  const buttons = [...dialog.querySelectorAll("[aria-keyshortcuts]")];
  const button = buttons.find(
    (each) => each.getAttribute("aria-keyshortcuts") === key.toUpperCase(),
  );
  if (!ctrlKey && !metaKey && !altKey) button?.click();
});
dialog.addEventListener("click", ({ target }) => {
  if (target.matches("mark")) select(Number(target.dataset.match), target);
});
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  history.replaceState(history.state, "", location.href.replace(/#pair-\d+$/, ""));
  document.querySelector(`#pairs a[href="#pair-${rank}"]`)?.focus();
});
addEventListener("hashchange", show);
show();
