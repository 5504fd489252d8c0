const mostSuggestions = 6;

/** The one box in which a comment is written, with earlier comments to choose from. */
export class Editor {
  /** `{ id, place, text }` while it is open. A new comment has no id. */
  comment;
  #suggestions = [];
  #chosen = -1;
  #list = element("ul", { id: "earlier", role: "listbox", ariaLabel: "Earlier comments" });
  #field = element("textarea", {
    ariaLabel: "Comment",
    oninput: () => this.#suggest(),
    onkeydown: (event) => this.#press(event),
  });
  box = element(
    "div",
    { className: "editor" },
    this.#field,
    this.#list,
    element(
      "div",
      { className: "actions" },
      button("Save", () => this.save(), "primary"),
      button("Cancel", () => this.#close()),
      element(
        "span",
        { className: "muted" },
        "Enter saves, Shift+Enter starts a line, ↓ chooses an earlier comment, Esc cancels.",
      ),
    ),
  );

  constructor({ reusable, limits }, onSave) {
    this.reusable = reusable;
    this.onSave = onSave;
    this.#field.maxLength = limits.comment;
    this.#field.setAttribute("aria-controls", "earlier");
  }

  get isChanged() {
    return this.comment !== undefined && this.#field.value.trim() !== (this.comment.text ?? "");
  }

  /** What was being written elsewhere is saved first. `put` gives the box its place on the page. */
  open(comment, put) {
    this.save();
    this.comment = comment;
    this.#field.value = comment.text ?? "";
    this.holder = put(this.box);
    this.#suggest();
    this.#field.focus({ preventScroll: true });
    this.box.scrollIntoView({ block: "nearest" });
  }

  save(chosen) {
    if (!this.comment) return;
    if (chosen) this.#field.value = chosen;
    const { isChanged, comment } = this;
    const text = this.#field.value.trim();
    this.#close();
    if (!isChanged) return;
    if (text) this.reusable = [text, ...this.reusable.filter((each) => each !== text)];
    this.onSave({ kind: "comment", id: comment.id, place: comment.place, text });
  }

  #close() {
    this.comment = undefined;
    this.holder.remove();
  }

  #press(event) {
    if (event.isComposing) return;
    const { value, selectionEnd } = this.#field;
    const isAtEnd = selectionEnd === value.length;
    if (event.key === "Escape") this.#close();
    else if (event.key === "Enter" && !event.shiftKey) this.save(this.#suggestions[this.#chosen]);
    else if (event.key === "ArrowDown" && isAtEnd) this.#choose(this.#chosen + 1);
    else if (event.key === "ArrowUp" && this.#chosen >= 0) this.#choose(this.#chosen - 1);
    else return;
    event.preventDefault();
  }

  #suggest() {
    const typed = this.#field.value;
    const words = typed.toLowerCase().split(/\s+/);
    this.#suggestions = this.reusable
      .filter((text) => text !== typed && words.every((word) => text.toLowerCase().includes(word)))
      .slice(0, mostSuggestions);
    this.#list.replaceChildren(
      ...this.#suggestions.map((text, at) =>
        element(
          "li",
          { id: `earlier-${at}`, role: "option", onclick: () => this.save(text) },
          text,
        ),
      ),
    );
    this.#choose(-1);
  }

  #choose(at) {
    const options = [...this.#list.children];
    this.#chosen = Math.min(at, options.length - 1);
    for (const [index, option] of options.entries())
      option.ariaSelected = String(index === this.#chosen);
    this.#field.setAttribute("aria-activedescendant", options[this.#chosen]?.id ?? "");
  }
}
