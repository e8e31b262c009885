// The six marks, painted on a canvas. still.py paints the same six with Matplotlib.

/** @import {Arrows, Box, Boxes, Colours, Labels, Line, Mark, Points, Raster} from "./types.js" */
import { make, penOf } from "./dom.js";

/**
 * @typedef {object} Easel
 * @property {CanvasRenderingContext2D} pen
 * @property {(x: number) => number} x From the panel's units to the canvas's.
 * @property {(y: number) => number} y
 * @property {Box} frame Where the panel's extent lies on the canvas.
 * @property {boolean} rim Whether marks need a dark rim to stand out from a photo.
 * @property {Record<string, string>} colours
 * @property {Map<string, Uint8Array>} pixels
 */

/** @type {WeakMap<Uint8Array, Map<string, HTMLCanvasElement>>} */
const surfaces = new WeakMap();

/** @param {number} size */
export function fontOf(size) {
  return `${size}px system-ui, sans-serif`;
}

/**
 * @param {Easel} easel
 * @param {Mark} mark
 */
export function paintMark(easel, mark) {
  const { pen } = easel;
  pen.save();
  pen.lineJoin = "round";
  pen.globalAlpha = "opacity" in mark ? mark.opacity : 1;
  if ("dashed" in mark && mark.dashed) pen.setLineDash([6, 4]);
  if (mark.kind === "Raster") paintRaster(easel, mark);
  else if (mark.kind === "Boxes") paintBoxes(easel, mark);
  else if (mark.kind === "Line") paintLine(easel, mark);
  else if (mark.kind === "Arrows") paintArrows(easel, mark);
  else if (mark.kind === "Points") paintPoints(easel, mark);
  else paintLabels(easel, mark);
  pen.restore();
}

/**
 * @param {Easel} easel
 * @param {Colours} colour
 */
function colourOf({ colours }, colour, index = 0) {
  const name = typeof colour === "string" ? colour : colour[index % colour.length];
  return colours[name] ?? name;
}

/**
 * @param {Easel} easel
 * @param {Raster} mark
 */
function paintRaster(easel, mark) {
  const { pen, x, y } = easel;
  const bytes = easel.pixels.get(mark.key);
  if (!bytes?.length) return;
  const tint = mark.colour ? colourOf(easel, mark.colour) : "";
  const tinted = surfaces.get(bytes) ?? new Map();
  const surface = tinted.get(tint) ?? surfaceOf(bytes, mark, tint);
  surfaces.set(bytes, tinted.set(tint, surface));
  const [x0, y0, x1, y1] = mark.box
    ? [x(mark.box[0]), y(mark.box[1]), x(mark.box[2]), y(mark.box[3])]
    : easel.frame;
  const shrinking = mark.columns / Math.abs((x1 - x0) * pen.getTransform().a);
  pen.imageSmoothingEnabled = mark.smooth || shrinking > 1;
  pen.imageSmoothingQuality = shrinking > 2 ? "medium" : "low";
  pen.transform(x1 - x0, 0, 0, y1 - y0, x0, y0);
  pen.drawImage(surface, 0, 0, 1, 1);
}

/**
 * Grey, RGB or opaque RGBA bytes as something that a canvas can draw. With a tint, the bytes are its opacity.
 * @param {Uint8Array} bytes
 * @param {Raster} mark
 * @param {string} tint
 */
function surfaceOf(bytes, { columns, rows }, tint) {
  const image = new ImageData(columns, rows);
  const words = new Uint32Array(image.data.buffer);
  const channels = bytes.length / words.length;
  const [green, blue] = channels >= 3 ? [1, 2] : [0, 0];
  const surface = make("canvas", { width: `${columns}`, height: `${rows}` });
  const pen = penOf(surface);
  pen.fillStyle = tint; // reading it back gives "#rrggbb"
  const [r, g, b] = [1, 3, 5].map((at) => parseInt(`${pen.fillStyle}`.slice(at, at + 2), 16));
  const paint = r | (g << 8) | (b << 16);
  for (let pixel = 0, at = 0; pixel < words.length; pixel++, at += channels) {
    words[pixel] = tint
      ? paint | (bytes[at] << 24)
      : bytes[at] | (bytes[at + green] << 8) | (bytes[at + blue] << 16) | 0xff000000;
  }
  pen.putImageData(image, 0, 0);
  return surface;
}

/**
 * @param {Easel} easel
 * @param {Boxes} mark
 */
function paintBoxes(easel, mark) {
  const { pen, x, y } = easel;
  /** @type {Box[]} */
  const boxes = [];
  for (let at = 0; at < mark.boxes.length; at += 4) {
    const [x0, y0, x1, y1] = mark.boxes.slice(at, at + 4).map((v, k) => (k % 2 ? y(v) : x(v)));
    boxes.push([Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)]);
  }
  if (easel.rim && mark.width) {
    pen.strokeStyle = "#000c";
    pen.lineWidth = mark.width + 2;
    for (const [x0, y0, x1, y1] of boxes) pen.strokeRect(x0, y0, x1 - x0, y1 - y0);
  }
  pen.lineWidth = mark.width;
  boxes.forEach(([x0, y0, x1, y1], index) => {
    pen.fillStyle = pen.strokeStyle = colourOf(easel, mark.colour, index);
    pen.globalAlpha = mark.fill;
    if (mark.fill) pen.fillRect(x0, y0, x1 - x0, y1 - y0);
    pen.globalAlpha = 1;
    if (mark.width) pen.strokeRect(x0, y0, x1 - x0, y1 - y0);
  });
  labelBoxes(easel, boxes, mark.labels);
}

/**
 * Write each label over or under its box, or leave it out if it would cover a box or a label.
 * @param {Easel} easel
 * @param {Box[]} boxes
 * @param {string[]} labels
 */
function labelBoxes({ pen, frame }, boxes, labels) {
  const taken = [...boxes];
  pen.font = fontOf(11);
  pen.textBaseline = "middle";
  pen.textAlign = "left";
  labels.slice(0, boxes.length).forEach((label, index) => {
    const [x0, y0, , y1] = boxes[index];
    const width = pen.measureText(label).width + 6;
    const left = Math.max(frame[0], Math.min(x0, frame[2] - width));
    const top = [y0 - 16, y1 + 2].find(
      (y) =>
        y >= frame[1] &&
        y + 14 <= frame[3] &&
        taken.every(
          (box) => left >= box[2] || left + width <= box[0] || y >= box[3] || y + 14 <= box[1],
        ),
    );
    if (top === undefined || !label) return;
    taken.push([left, top, left + width, top + 14]);
    pen.fillStyle = "#000b";
    pen.fillRect(left, top, width, 14);
    pen.fillStyle = "#fff";
    pen.fillText(label, left + 3, top + 7.5);
  });
}

/**
 * @param {Easel} easel
 * @param {Line} mark
 */
function paintLine(easel, mark) {
  const { pen } = easel;
  let isDown = false;
  pen.beginPath();
  mark.x.forEach((x, index) => {
    const y = mark.y[index];
    if (x !== null && y !== null) pen[isDown ? "lineTo" : "moveTo"](easel.x(x), easel.y(y));
    isDown = x !== null && y !== null;
  });
  pen.fillStyle = pen.strokeStyle = colourOf(easel, mark.colour);
  pen.lineWidth = mark.width;
  if (mark.width) pen.stroke();
  pen.globalAlpha = mark.fill;
  if (mark.fill) pen.fill();
}

/**
 * @param {Easel} easel
 * @param {Arrows} mark
 */
function paintArrows(easel, { tails, vectors, colour, width }) {
  const { pen, x, y } = easel;
  pen.fillStyle = colourOf(easel, colour);
  pen.strokeStyle = "#000c";
  pen.lineWidth = 2;
  for (let at = 0; at < tails.length; at += 2) {
    const [x0, y0] = [x(tails[at]), y(tails[at + 1])];
    const [dx, dy] = [x(tails[at] + vectors[at]) - x0, y(tails[at + 1] + vectors[at + 1]) - y0];
    const length = Math.hypot(dx, dy);
    if (length < 2) continue;
    const head = Math.min(3.6 * width, length);
    const [neck, shaft, barb] = [length - head, width / 2, 0.45 * head];
    const half = [[0, shaft], [neck, shaft], [neck, barb]]; // prettier-ignore
    pen.beginPath();
    for (const [along, aside] of [
      ...half,
      [length, 0],
      ...half.map(([a, b]) => [a, -b]).reverse(),
    ]) {
      pen.lineTo(x0 + (along * dx - aside * dy) / length, y0 + (along * dy + aside * dx) / length);
    }
    if (easel.rim && width > 2) pen.stroke();
    pen.fill();
  }
}

/**
 * @param {Easel} easel
 * @param {Points} mark
 */
function paintPoints(easel, mark) {
  const { pen } = easel;
  const r = mark.size / 2;
  const isOpen = mark.shape === "ring" || mark.shape === "cross";
  pen.lineWidth = isOpen ? Math.min(2, r / 1.5) : 1;
  mark.x.forEach((value, index) => {
    if (value === null || mark.y[index] === null) return;
    const [x, y] = [easel.x(value), easel.y(mark.y[index])];
    pen.beginPath();
    if (mark.shape === "square") pen.rect(x - r, y - r, 2 * r, 2 * r);
    else if (mark.shape === "triangle") {
      for (const side of [-1, 0, 1]) pen.lineTo(x + 1.15 * side * r, side ? y + r : y - r);
      pen.closePath();
    } else if (mark.shape === "cross") {
      for (const side of [-r, r]) {
        pen.moveTo(x - r, y - side);
        pen.lineTo(x + r, y + side);
      }
    } else pen.arc(x, y, r, 0, 2 * Math.PI);
    pen.fillStyle = colourOf(easel, mark.colour, index);
    pen.strokeStyle = isOpen ? pen.fillStyle : easel.rim ? "#000" : easel.colours.paper;
    if (!isOpen) pen.fill();
    if (isOpen || r >= 3) pen.stroke();
  });
}

/**
 * @param {Easel} easel
 * @param {Labels} mark
 */
function paintLabels(easel, mark) {
  const { pen, x, y } = easel;
  const room = mark.room ? Math.abs(x(mark.x[0] + mark.room) - x(mark.x[0])) : Infinity;
  pen.font = fontOf(mark.size);
  const widest = Math.max(...mark.texts.map((text) => pen.measureText(text).width));
  // Small type stays small, and larger type shrinks only while it can still be read.
  const least = Math.min(mark.size, room < 30 ? 7 : 10);
  if (widest > room) pen.font = fontOf(Math.max(least, (mark.size * room) / widest));
  pen.textAlign = mark.align;
  pen.textBaseline = "middle";
  mark.texts.forEach((text, index) => {
    pen.fillStyle = colourOf(easel, mark.colour, index);
    fitText(pen, text, x(mark.x[index]), y(mark.y[index]), room);
  });
}

/**
 * Write a text in the room there is: squeezed a little, and then cut short.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {number} room
 */
export function fitText(pen, text, x, y, room) {
  let shown = text;
  // Part of a number would be a different number, so numbers are only squeezed.
  for (let end = text.length - 1; end > 2 && /\p{L}/u.test(text); end--) {
    if (pen.measureText(shown).width <= 1.2 * room) break;
    shown = `${text.slice(0, end)}…`;
  }
  pen.fillText(shown, x, y, Math.min(room, 1e6));
}
