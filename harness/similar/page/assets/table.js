// Sorts and narrows the table of pairs.
const table = document.querySelector("#pairs table");
const [search, filter, status] = ["search", "filter", "status"].map((id) =>
  document.getElementById(id),
);
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const rows = [...(table?.tBodies[0].rows ?? [])].map((row) => ({
  row,
  works: row.dataset.works.split(" "),
  names: folded([...row.querySelectorAll("bdi")].map((name) => name.textContent).join("\n")),
}));
const sources = [...document.querySelectorAll("[data-label]")];
const sorters = [...document.querySelectorAll("[data-sort]")];
let isChosen = () => true;
// Kept in the history, so that Back and a reload come to the table as it was left.
const view = { label: undefined, sort: undefined, words: "", ...history.state };
const remember = () => history.replaceState(view, "");

function update() {
  const wanted = folded(search.value.trim());
  for (const { row, works, names } of rows)
    row.hidden = !isChosen(works) || !names.includes(wanted);
  const shown = rows.filter(({ row }) => !row.hidden).length;
  status.textContent = shown === rows.length ? "" : `${shown} of ${rows.length} listed pairs`;
  view.words = search.value;
  remember();
}

function narrow({ label, any, both }) {
  const chosen = new Set((any ?? both).split(" "));
  const has = (work) => chosen.has(work);
  isChosen = (works) => (any ? works.some(has) : works.every(has));
  filter.textContent = label;
  filter.hidden = false;
  view.label = label;
  update();
}

function sortBy(button) {
  const value = ({ row }) => Number(row.dataset[button.dataset.sort]);
  table.tBodies[0].append(...rows.toSorted((a, b) => value(b) - value(a)).map(({ row }) => row));
  table.querySelector("[aria-sort]").removeAttribute("aria-sort");
  button.parentElement.setAttribute("aria-sort", "descending");
  view.sort = button.dataset.sort;
  remember();
}

search?.addEventListener("input", update);
filter?.addEventListener("click", () => {
  isChosen = () => true;
  filter.hidden = true;
  view.label = undefined;
  update();
  search.focus();
});
for (const button of sources) {
  button.addEventListener("click", () => {
    narrow(button.dataset);
    filter.focus();
  });
}
for (const button of sorters) button.addEventListener("click", () => sortBy(button));
addEventListener("hashchange", remember);

if (table) {
  search.value = view.words;
  const source = sources.find(({ dataset }) => dataset.label === view.label);
  const sorter = sorters.find(({ dataset }) => dataset.sort === view.sort);
  if (sorter) sortBy(sorter);
  if (source) narrow(source.dataset);
  update();
}
