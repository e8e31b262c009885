// A pad to draw on, with the pointer or the keys.

/** @import {Pair} from "./types.js" */
import { penOf } from "./dom.js";
import { Tile } from "./panels.js";

export class SketchPad extends Tile {
  /** @type {Pair} */
  #at;

  /**
   * @param {Pair} size
   * @param {() => void} changed
   */
  constructor([width, height], changed) {
    super();
    const { canvas } = this;
    Object.assign(canvas, { width, height, tabIndex: 0 });
    canvas.className = "hog-pad";
    canvas.setAttribute("role", "application");
    canvas.setAttribute("aria-label", "Sketch pad. Arrow keys draw; with Shift they lift the pen.");
    this.title.textContent = "Sketch pad";
    this.hint.textContent = "Draw here";
    this.aspect = width / height;
    this.changed = changed;
    this.pen = penOf(canvas, { willReadFrequently: true });
    this.#at = [width / 2, height / 2];

    /** @type {(event: PointerEvent) => Pair} */
    const placeOf = ({ clientX, clientY }) => {
      const box = canvas.getBoundingClientRect();
      return [
        ((clientX - box.left) * width) / box.width,
        ((clientY - box.top) * height) / box.height,
      ];
    };
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#drawTo((this.#at = placeOf(event)));
    });
    canvas.addEventListener("pointermove", (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) this.#drawTo(placeOf(event));
    });
    canvas.addEventListener("keydown", (event) => {
      const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[
        event.key
      ];
      if (!way) return;
      event.preventDefault();
      const [x, y] = [width, height].map((most, k) =>
        Math.min(most, Math.max(0, this.#at[k] + (way[k] * height) / 16)),
      );
      if (event.shiftKey) this.#at = [x, y];
      else this.#drawTo([x, y]);
    });
    this.#wipe();
  }

  clear() {
    this.#wipe();
    this.changed();
  }

  #wipe() {
    this.pen.fillStyle = "#fff";
    this.pen.fillRect(0, 0, this.canvas.width, this.canvas.height);
  }

  /** @param {Pair} place */
  #drawTo(place) {
    const { pen } = this;
    pen.lineWidth = this.canvas.height / 36;
    pen.lineCap = "round";
    pen.strokeStyle = "#1f2430";
    pen.beginPath();
    pen.moveTo(...this.#at);
    pen.lineTo(place[0] + 0.01, place[1]); // a line of no length would leave no dot
    pen.stroke();
    this.#at = place;
    this.changed();
  }
}
