/** The source's lines, and the one that the keys work on. Their ids are "fFILE-LINE", from 1. */
export class Lines {
  all = [...document.querySelectorAll(".line")];
  #current;

  constructor(paths) {
    this.paths = paths;
  }

  /** After scrolling, the keys go on from what is in view. */
  get current() {
    if (this.#current && isInView(this.#current)) return this.#current;
    return this.all.find((line) => line.getBoundingClientRect().top >= 0) ?? this.all.at(-1);
  }

  select(line) {
    if (!line) return;
    this.#current?.classList.remove("current");
    this.#current = line;
    line.classList.add("current");
    line.scrollIntoView({ block: "nearest" });
  }

  move(step) {
    const { current } = this;
    this.select(current === this.#current ? this.all[this.all.indexOf(current) + step] : current);
  }

  moveByFile(step) {
    const files = [...document.querySelectorAll(".code")];
    const file = files[files.indexOf(this.current?.closest(".code")) + step];
    file?.closest(".source").scrollIntoView();
    this.select(file?.querySelector(".line"));
  }

  placeOf({ id }) {
    const [file, line] = id.slice(1).split("-").map(Number);
    return { path: this.paths[file - 1], line };
  }

  at(place) {
    return place && byId(`f${this.paths.indexOf(place.path) + 1}-${place.line}`);
  }

  /** Puts `content` under the line, and after what is there already. Gives what holds it. */
  below(line, content) {
    let last = line;
    while (last.nextElementSibling?.matches(".note")) last = last.nextElementSibling;
    const note = element("div", { className: "note" }, content);
    last.after(note);
    return note;
  }
}

function isInView(line) {
  const { top, bottom } = line.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}
