// Sorts, searches and filters the class overview's table. Only one page of rows is in the document.
const pageSize = 50;

const byId = (id) => document.getElementById(id);
const [section, search, filterChip] = ["students", "search", "filter"].map(byId);
const scroller = section.querySelector(".scroller");
const sources = [...document.querySelectorAll("[data-students]")];
const headings = [...section.querySelectorAll("thead th")];
const collator = new Intl.Collator(undefined, { numeric: true });

const byName = JSON.parse(byId("rows").textContent)
  .map((row, index) => ({ ...row, index, words: searchableText(row) }))
  .sort((a, b) => collator.compare(a.name, b.name));

const view = { column: 0, direction: 1, page: 0, filter: undefined };

search.addEventListener("input", () => show({ page: 0 }));
byId("previous").addEventListener("click", () => show({ page: view.page - 1 }));
byId("next").addEventListener("click", () => show({ page: view.page + 1 }));
headings.forEach((heading, column) => {
  heading.addEventListener("click", () => {
    show({ column, direction: column === view.column ? -view.direction : 1, page: 0 });
  });
});
filterChip.addEventListener("click", () => {
  const { source } = view.filter;
  show({ filter: undefined, page: 0 });
  // Whoever uses a keyboard goes on from where they chose the filter.
  source.focus({ preventScroll: true });
});
document.addEventListener("click", ({ target }) => {
  const source = target.closest("[data-students]");
  if (!source) return;
  search.value = "";
  show({ filter: filterOf(source), page: 0 });
  section.scrollIntoView({ block: "nearest" });
  filterChip.focus({ preventScroll: true });
});
// A link within the page starts an entry of its own in the history.
addEventListener("hashchange", remember);
scroller.addEventListener("click", remember);
restore(history.state ?? {});

/** Back from a report, or a reload, comes to the table as it was left. */
function remember() {
  const { filter, ...order } = view;
  const chosen = filter && {
    at: sources.indexOf(filter.source),
    label: filter.source.dataset.label,
  };
  history.replaceState({ order, chosen, words: search.value, top: scroller.scrollTop }, "");
}

// The class may have been graded again since, so a filter is known by its label too.
function restore({ order, chosen, words = "", top = 0 }) {
  const source =
    chosen && [sources[chosen.at], ...sources].find((each) => each?.dataset.label === chosen.label);
  search.value = words;
  show({ ...(order?.column < headings.length && order), filter: source && filterOf(source) }, top);
}

function filterOf(source) {
  return { source, bits: atob(source.dataset.students) };
}

function show(changes, top = 0) {
  Object.assign(view, changes);
  const rows = sorted(matching());
  const lastPage = Math.max(0, Math.ceil(rows.length / pageSize) - 1);
  view.page = Math.min(Math.max(view.page, 0), lastPage);
  const start = view.page * pageSize;
  const shown = rows.slice(start, start + pageSize);
  section.querySelector("tbody").replaceChildren(...shown.map(tableRow));
  scroller.scrollTop = top;

  const range = lastPage > 0 ? `${number(start + 1)}–${number(start + shown.length)} of ` : "";
  const among = rows.length < byName.length ? ` (${number(byName.length)} in all)` : "";
  const noun = rows.length === 1 ? "student" : "students";
  byId("status").textContent = `${range}${number(rows.length)} ${noun}${among}`;
  byId("pages").hidden = lastPage === 0;
  // A button that is truly disabled would drop the keyboard's focus.
  byId("previous").setAttribute("aria-disabled", view.page === 0);
  byId("next").setAttribute("aria-disabled", view.page === lastPage);
  filterChip.hidden = !view.filter;
  filterChip.textContent = view.filter?.source.dataset.label ?? "";
  for (const heading of headings) heading.removeAttribute("aria-sort");
  headings[view.column].setAttribute("aria-sort", view.direction > 0 ? "ascending" : "descending");
  remember();
}

function matching() {
  const terms = folded(search.value).split(/\s+/);
  const bits = view.filter?.bits;
  return byName.filter(
    ({ index, words }) =>
      (!bits || bits.charCodeAt(index >> 3) & (1 << (index & 7))) &&
      terms.every((term) => words.includes(term)),
  );
}

// Ties stay in the order of names. No score is not a low score: it comes last either way.
function sorted(rows) {
  const { column, direction } = view;
  if (column === 0) return direction > 0 ? rows : rows.reverse();
  return rows.sort((first, second) => {
    const [a, b] = [first.values[column - 1], second.values[column - 1]];
    return (a === null) - (b === null) || direction * (a - b);
  });
}

function tableRow({ name, id, link, badges, values, levels }) {
  const who = element("th", { scope: "row" }, element("a", { href: link }, name));
  if (id !== name) who.append(" ", element("span", { className: "muted" }, id));
  for (const [text, tone, title = ""] of badges) {
    who.append(" ", element("span", { className: `badge ${tone}`, title }, text));
  }
  const cells = values.map((value, column) => {
    const className = column === 0 || value === null ? "" : `level-${levels[column - 1]}`;
    return element("td", { className }, value ?? "–");
  });
  return element("tr", {}, who, ...cells);
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function searchableText({ name, id, aliases, badges }) {
  return folded([name, id, ...aliases, ...badges.map(([text]) => text)].join(" "));
}

/** Without letter case and accents. */
function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

function number(amount) {
  return amount.toLocaleString("en");
}
