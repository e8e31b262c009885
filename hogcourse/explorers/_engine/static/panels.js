// The panels on the page: where they go, when they are repainted, and what the pointer does.

/** @import {Pair, Panel} from "./types.js" */
/** @import {Link} from "./link.js" */
/** @import {Shape, Slot} from "./layout.js" */
import { make, penOf, setText } from "./dom.js";
import { linesFor, pack } from "./layout.js";
import { fontOf } from "./marks.js";
import { paintPanel } from "./painting.js";

/** @typedef {{colours: Record<string, string>, zoom: number}} Look */

const TEXT_LINE = 16; // as in explorer.css
const KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", "Space", "Delete"];
const ruler = penOf(make("canvas"));

/** A canvas between its title and its hint. */
export class Tile {
  title = make("div", { class: "hog-caption" });
  canvas = make("canvas");
  hint = make("div", { class: "hog-hint" });
  element = make("div", { class: "hog-panel" }, this.title, this.canvas, this.hint);
  aspect = 1;
  isChart = false;
  stretches = false;
  /** @type {Slot | undefined} */
  slot;

  /**
   * @param {number} zoom
   * @returns {Shape}
   */
  shape(zoom) {
    ruler.font = `600 ${fontOf(12.5 * zoom)}`;
    const [title, hint] = [this.title, this.hint].map(
      (e) => ruler.measureText(e.textContent).width,
    );
    return { aspect: this.aspect, isChart: this.isChart, stretches: this.stretches, title, hint };
  }

  /**
   * @param {Slot} slot
   * @param {number} line
   */
  place(slot, line) {
    this.slot = slot;
    this.element.style.width = `${slot.size[0]}px`;
    this.canvas.style.height = `${slot.size[1]}px`;
    this.title.style.height = `${(slot.titleLines + 0.15) * line}px`;
    this.hint.style.height = `${(slot.hintLines + 0.15) * line}px`;
  }
}

class PanelTile extends Tile {
  /** @type {Panel | undefined} */
  #panel;
  /** @type {Look | undefined} */
  #look;
  #painted = "";
  /** @type {(x: number, y: number) => Pair} */
  #toUnits = (x, y) => [x, y];

  /**
   * @param {Link} link
   * @param {number} index
   * @param {(keys: string) => void} explainKeys
   */
  constructor(link, index, explainKeys) {
    super();
    this.link = link;
    this.index = index;
    const { canvas } = this;
    canvas.addEventListener("pointerdown", (event) => {
      if (!this.#panel?.gesture || event.button) return;
      canvas.setPointerCapture(event.pointerId);
      canvas.focus({ preventScroll: true });
      this.#report("down", event);
    });
    canvas.addEventListener("pointermove", (event) => {
      const isDown = canvas.hasPointerCapture(event.pointerId);
      if (isDown || this.#panel?.gesture?.hover) this.#report("move", event);
    });
    canvas.addEventListener("pointerup", (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) this.#report("up", event);
    });
    canvas.addEventListener("pointerleave", (event) => {
      // A finger leaves as soon as it lifts, and what it pointed at should stay.
      if (this.#panel?.gesture?.hover && event.pointerType === "mouse")
        this.#report("leave", event);
    });
    canvas.addEventListener("keydown", (event) => {
      const key = { " ": "Space", Backspace: "Delete" }[event.key] ?? event.key;
      const runsTheCell = key === "Enter" && event.shiftKey;
      if (!KEYS.includes(key) || runsTheCell || event.ctrlKey || event.metaKey || event.altKey)
        return;
      event.preventDefault();
      void link.post({ type: "key", panel: index, key, shift: event.shiftKey });
    });
    for (const type of ["focus", "blur"]) {
      canvas.addEventListener(type, () => {
        explainKeys(type === "focus" ? `Keys: ${this.#panel?.gesture?.keys}` : "");
        this.paint(this.#look);
      });
    }
  }

  /** @param {Panel} panel */
  describe(panel) {
    const { title, alt, gesture } = (this.#panel = panel);
    this.aspect = Math.min(Math.max(panel.aspect, 0.4), 6);
    this.isChart = Boolean(panel.axes);
    this.stretches = panel.axes?.equal === false;
    // A picture that is as light or as dark as the page needs an edge.
    const [back] = panel.marks;
    const isFilled = back?.kind === "Raster" && !back.box && this.aspect === panel.aspect;
    this.canvas.classList.toggle("hog-framed", isFilled && !this.isChart);
    setText(this.title, title);
    setText(this.hint, gesture?.hint ?? "");
    const words = [title, alt, gesture?.hint, gesture && `Keys: ${gesture.keys}`];
    this.canvas.setAttribute("aria-label", words.filter(Boolean).join(". "));
    this.canvas.setAttribute("role", gesture ? "application" : "img");
    this.canvas.style.cursor = gesture?.cursor ?? "";
    if (gesture) this.canvas.tabIndex = 0;
    else this.canvas.removeAttribute("tabindex");
  }

  /** @param {Look | undefined} look */
  paint(look) {
    const { canvas, slot } = this;
    const panel = this.#panel;
    if (!panel || !slot || !look) return;
    this.#look = look;
    const handles = (canvas.matches(":focus") && panel.gesture?.handles) || [];
    const wanted = JSON.stringify([
      panel.marks,
      panel.extent,
      panel.axes,
      handles,
      slot.size,
      look,
      devicePixelRatio,
    ]);
    if (wanted === this.#painted) return;
    this.#painted = wanted;
    const [width, height] = slot.size.map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    // A very long picture keeps its shape inside a slot of a more usual one.
    const fit = panel.axes ? 1 : panel.aspect / this.aspect;
    const scale = devicePixelRatio * look.zoom;
    const pen = penOf(canvas);
    pen.reset();
    pen.scale(scale, scale);
    /** @type {Pair} */
    const size = [(width * Math.min(fit, 1)) / scale, height / Math.max(fit, 1) / scale];
    const tools = { pen, colours: look.colours, pixels: this.link.pixels };
    const toUnits = paintPanel(tools, panel, size, handles);
    this.#toUnits = (x, y) => toUnits(x / look.zoom, y / look.zoom);
  }

  /**
   * @param {string} phase
   * @param {PointerEvent} event
   */
  #report(phase, { clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    const [x, y] = this.#toUnits(clientX - left, clientY - top);
    const next = this.#toUnits(clientX - left + 1, clientY - top + 1);
    const event = {
      type: "point",
      panel: this.index,
      phase,
      x,
      y,
      unit: [next[0] - x, next[1] - y],
    };
    void this.link.post(event, phase === "move" ? { topic: `move ${this.index}` } : {});
  }
}

export class Panels {
  element = make("div", { class: "hog-panels" });
  /** @type {PanelTile[]} */
  #tiles = [];
  #arranged = "";
  #setting = "";
  #height = 0;

  /**
   * @param {Link} link
   * @param {(keys: string) => void} explainKeys
   */
  constructor(link, explainKeys) {
    this.link = link;
    this.explainKeys = explainKeys;
  }

  /** @param {Panel[]} panels */
  describe(panels) {
    this.#tiles = panels.map((panel, index) => {
      const tile = this.#tiles[index] ?? new PanelTile(this.link, index, this.explainKeys);
      tile.describe(panel);
      return tile;
    });
  }

  /**
   * Lay the panels out if their shapes or the room have changed, and paint those that differ.
   * @param {Look} look
   * @param {Pair} room
   * @param {string | null} source
   * @param {Tile[]} extras Tiles to put first, such as the sketch pad.
   */
  show(look, [width, most], source, extras) {
    const tiles = [...extras, ...this.#tiles];
    const shapes = tiles.map((tile) => tile.shape(look.zoom));
    const setting = JSON.stringify([width, Math.round(most), source]);
    const arranged = JSON.stringify(shapes.map(({ aspect }) => aspect.toFixed(2)));
    const overflows = tiles.some(
      ({ slot }, k) =>
        !slot ||
        linesFor(shapes[k].title, slot.size[0]) > slot.titleLines ||
        linesFor(shapes[k].hint, slot.size[0]) > slot.hintLines,
    );
    if (setting !== this.#setting || arranged !== this.#arranged || overflows) {
      // While a control moves the height stays as it is, so that the page cannot jump.
      const isFree = setting !== this.#setting;
      const line = TEXT_LINE * look.zoom;
      const { slots, height } = pack(shapes, [width, isFree ? most : this.#height], line);
      if (isFree || height > this.#height) this.#height = height;
      this.element.style.height = `${this.#height}px`;
      slots.forEach((slot, k) => tiles[k].place(slot, line));
      this.#fillRows(tiles);
      [this.#setting, this.#arranged] = [setting, arranged];
    }
    for (const tile of this.#tiles) tile.paint(look);
  }

  /**
   * Moving a canvas in the page would cost it the pointer and the keyboard, so the tiles stay
   * where they are, and only the breaks between rows are put in afresh.
   * @param {Tile[]} tiles
   */
  #fillRows(tiles) {
    for (const child of [...this.element.children]) {
      if (!tiles.some((tile) => tile.element === child)) child.remove();
    }
    tiles.forEach(({ element }, index) => {
      if (element.parentNode) return;
      if (index) tiles[index - 1].element.after(element);
      else this.element.prepend(element);
    });
    tiles.forEach(({ element, slot }, index) => {
      if (index && slot?.row !== tiles[index - 1].slot?.row)
        element.before(make("div", { class: "hog-break" }));
    });
  }
}
