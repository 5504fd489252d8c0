// The page shows what the server has, with the changes that are not saved yet laid over it.
const doublePressMs = 500;
const settings = JSON.parse(document.querySelector(".marking").dataset.marking);
const saver = new Saver(settings, render);
const editor = new Editor(settings, (change) => saver.add(change));
const lines = new Lines(settings.paths);
const cards = [...document.querySelectorAll("[data-group]")].map(groupCard);
const shown = { comments: [], digest: "", problem: undefined };
/** What to do once everything is saved. */
let afterSaving;

function groupCard(card) {
  const group = JSON.parse(card.dataset.group);
  const [points, reason] = card.querySelectorAll(".adjustment input");
  const finish = card.querySelector(".finish input");
  const boxes = [...card.querySelectorAll("[data-item]")].map((box) => ({
    box,
    item: JSON.parse(box.dataset.item),
  }));
  const unsaved = card.querySelector(".unsaved");
  const last = (kind, item) =>
    saver.pending.findLast(
      (each) => each.kind === kind && each.group === group && each.item === item,
    );
  let isTyping = false;

  /** Gives the field that keeps the adjustment from being saved, if one does. */
  function saveAdjustment() {
    if (!isTyping) return undefined;
    const adjustment = { points: points.valueAsNumber, reason: reason.value.trim() };
    const isEmpty = points.value === "" && points.validity.valid && adjustment.reason === "";
    const hasPoints = points.value !== "" && points.validity.valid;
    if (!isEmpty && !(hasPoints && adjustment.reason)) {
      unsaved.textContent = `Not saved. ${points.validationMessage || "Give both points and a reason, or neither."}`;
      return hasPoints ? reason : points;
    }
    [isTyping, unsaved.textContent] = [false, ""];
    saver.add({ kind: "adjust", group, adjustment: isEmpty ? undefined : adjustment });
    return undefined;
  }

  for (const { box, item } of boxes)
    box.onchange = () => saver.add({ kind: "tick", group, item, isOn: box.checked });
  finish.onchange = () => saver.add({ kind: "finish", group, isOn: finish.checked });
  for (const field of [points, reason]) {
    field.oninput = () => {
      isTyping = true;
    };
    field.onblur = ({ relatedTarget }) => {
      const isHalfway = relatedTarget === reason && reason.value === "";
      if (!isHalfway) saveAdjustment();
    };
    field.onkeydown = ({ key }) => {
      if (key === "Enter" && field === points) reason.focus();
      else if (key === "Enter" || key === "Escape") field.blur();
    };
  }

  function show() {
    const saved = saver.view.groups.find(({ name }) => name === group);
    if (!saved) return;
    for (const { box, item } of boxes)
      box.checked = last("tick", item)?.isOn ?? saved.ticked.includes(item);
    finish.checked = last("finish")?.isOn ?? saved.isDone;
    card.querySelector(".points").textContent = `${saved.isDone ? "" : "draft: "}${saved.score}`;
    if (isTyping) return;
    const { adjustment } = last("adjust") ?? saved;
    // Setting a field moves its caret, even to the same text.
    for (const [field, value] of [
      [points, String(adjustment?.points ?? "")],
      [reason, adjustment?.reason ?? ""],
    ])
      if (field.value !== value) field.value = value;
  }
  return { group, points, show, saveAdjustment, isTyping: () => isTyping };
}

function render() {
  const { view, pending, problem } = saver;
  for (const card of cards) card.show();
  renderComments();
  byId("history").replaceChildren(...view.history.map((entry) => element("li", {}, entry)));
  const warnings = view.warnings.map((text) => callout("optional", element("p", {}, text)));
  byId("warnings").replaceChildren(...warnings);
  byId("saved").textContent = problem ? "Not saved" : pending.length > 0 ? "Saving…" : "Saved";
  byId("problem").replaceChildren(...(problem ? [problemCallout(saver)] : []));
  // Focus on no button, so that a key that was meant for the page cannot settle a conflict.
  if (problem?.conflict && problem !== shown.problem && !isWriting())
    Object.assign(byId("problem"), { tabIndex: -1 }).focus();
  shown.problem = problem;
  if (pending.length > 0 && !problem) return;
  const action = afterSaving;
  afterSaving = undefined;
  if (!problem && !isWriting()) action?.();
}

function renderComments() {
  const waiting = saver.pending.filter(({ kind }) => kind === "comment");
  const comments = [
    ...saver.view.comments.filter(({ id }) => !waiting.some((change) => change.id === id)),
    ...waiting.filter(({ text }) => text),
  ];
  // Making them anew would take the focus from their buttons.
  const digest = JSON.stringify(comments);
  if (digest === shown.digest) return;
  for (const holder of shown.comments) holder.remove();
  shown.digest = digest;
  shown.comments = comments.map((comment) => put(comment, commentBox(comment)));
}

function commentBox(comment) {
  const { by, about, shownText, text, place } = comment;
  const who = lines.at(place) ? by : `${about}. ${by}`;
  const footer = by
    ? [
        element("span", { className: "muted" }, who),
        button("Edit", () => write(comment), "plain"),
        button("Delete", () => remove(comment), "plain"),
      ]
    : element("span", { className: "muted" }, "Not saved yet");
  return element(
    "div",
    { className: by ? "comment" : "comment waiting" },
    element("p", {}, shownText ?? text),
    element("footer", {}, footer),
  );
}

function put({ place }, box) {
  const line = lines.at(place);
  return line ? lines.below(line, box) : byId("comments").appendChild(box);
}

function write(comment) {
  editor.open(comment, (box) => put(comment, box));
}

function remove({ id }) {
  saver.add({ kind: "comment", id, text: "" });
}

function writeOn(line) {
  lines.select(line);
  if (line) write({ place: lines.placeOf(line) });
}

function withCommentOnLine(action) {
  const line = lines.current;
  const comment = saver.view.comments.findLast(({ place }) => line && lines.at(place) === line);
  if (comment && line.matches(".current")) action(comment);
}

function isWriting() {
  return editor.isChanged || cards.some((card) => card.isTyping());
}

/** Saves what is being typed and these changes, and then does `action`. */
function saveThen(changes, action) {
  editor.save();
  const unfinished = cards.map((card) => card.saveAdjustment()).find(Boolean);
  if (unfinished) return unfinished.focus();
  afterSaving = action;
  // Not past a conflict or a refusal, which the marker has to settle.
  if (saver.problem?.isPassing) saver.resume(...changes);
  else saver.add(...changes);
}

byId("done").onclick = () => {
  // The second half of a double press must not pass the next student's work unread.
  const isUntouched = saver.view === settings.view && saver.pending.length === 0 && !isWriting();
  if (isUntouched && performance.now() < doublePressMs) return;
  saveThen(
    cards.map(({ group }) => ({ kind: "finish", group, isOn: true })),
    () => {
      if (saver.view.isFinished) location.assign(document.querySelector("[data-key=n]").href);
      // The warnings say what is left. With none, the rubric has a group that this page lacks.
      else if (saver.view.warnings.length === 0) location.reload();
      else byId("warnings").scrollIntoView({ block: "center" });
    },
  );
};
byId("general").onclick = () => write({});
for (const link of document.querySelectorAll("a[data-key]")) {
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || (saver.pending.length === 0 && !isWriting())) return;
    event.preventDefault();
    saveThen([], () => location.assign(link.href));
  };
}
document.querySelector(".work").addEventListener("click", (event) => {
  const line = event.target.closest(".line");
  if (!line) return;
  if (!event.target.matches("a")) return lines.select(line);
  event.preventDefault();
  writeOn(line);
});

let adjusted = -1;
for (const [key, run, repeats] of [
  ["j", () => lines.move(1), true],
  ["k", () => lines.move(-1), true],
  ["]", () => lines.moveByFile(1)],
  ["[", () => lines.moveByFile(-1)],
  ["c", () => writeOn(lines.current)],
  ["e", () => withCommentOnLine(write)],
  ["x", () => withCommentOnLine(remove)],
  ["a", () => cards[++adjusted % cards.length].points.focus()],
])
  keyActions.set(key, { run, repeats });

addEventListener("beforeunload", (event) => {
  if (saver.pending.length > 0 || isWriting()) event.preventDefault();
});
// A page that the Back button brings out of memory has an old revision.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
render();
