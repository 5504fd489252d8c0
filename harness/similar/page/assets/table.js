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
let isChosen = () => true;

function update() {
  const wanted = folded(search.value.trim());
  for (const { row, works, names } of rows)
    row.hidden = !isChosen(works) || !names.includes(wanted);
  const shown = rows.filter(({ row }) => !row.hidden).length;
  status.textContent = shown === rows.length ? "" : `${shown} of ${rows.length} listed pairs`;
}

function narrow({ label, any, both }) {
  const chosen = new Set((any ?? both).split(" "));
  const has = (work) => chosen.has(work);
  isChosen = (works) => (any ? works.some(has) : works.every(has));
  filter.textContent = label;
  filter.hidden = false;
  update();
  filter.focus();
}

function sortBy(button) {
  const value = ({ row }) => Number(row.dataset[button.dataset.sort]);
  table.tBodies[0].append(...rows.toSorted((a, b) => value(b) - value(a)).map(({ row }) => row));
  table.querySelector("[aria-sort]").removeAttribute("aria-sort");
  button.parentElement.setAttribute("aria-sort", "descending");
}

search?.addEventListener("input", update);
filter?.addEventListener("click", () => {
  isChosen = () => true;
  filter.hidden = true;
  update();
  search.focus();
});
for (const button of document.querySelectorAll("[data-label]"))
  button.addEventListener("click", () => narrow(button.dataset));
for (const button of document.querySelectorAll("[data-sort]"))
  button.addEventListener("click", () => sortBy(button));
