// Packing panels into rows, as large as the room allows.

/** @import {Pair} from "./types.js" */

/**
 * @typedef {object} Shape
 * @property {number} aspect
 * @property {boolean} isChart
 * @property {boolean} stretches Whether it may be made wider than its aspect.
 * @property {number} title The width of its title on one line.
 * @property {number} hint The width of its hint on one line.
 * @typedef {{size: Pair, titleLines: number, hintLines: number, row: number}} Slot
 */

const CHART = [12, 9]; // the width and height, in lines of text, at which a chart reads with ease

/**
 * Try every way to break the panels into rows, and keep the one that leaves none of them small.
 * @param {Shape[]} shapes
 * @param {Pair} room
 * @param {number} line The height of a line of text, which is also about the gap between panels.
 * @returns {{slots: Slot[], height: number}}
 */
export function pack(shapes, [width, height], line) {
  let best = { slots: /** @type {Slot[]} */ ([]), height: 0, score: -Infinity };
  for (let breaks = 0; breaks < 2 ** Math.min(shapes.length - 1, 7); breaks++) {
    /** @type {Shape[][]} */
    const rows = [[]];
    shapes.forEach((shape, index) => {
      rows[rows.length - 1].push(shape);
      if (breaks & (1 << index)) rows.push([]);
    });
    let tallest = height;
    let filled = rows.map((row, index) => fillRow(row, index, width, tallest, line));
    const total = () => filled.reduce((sum, row) => sum + row.height, 0);
    while (total() > height && tallest > 60) {
      tallest -= Math.max(1, (total() - height) / rows.length);
      filled = rows.map((row, index) => fillRow(row, index, width, Math.max(tallest, 60), line));
    }
    const slots = filled.flatMap((row) => row.slots);
    const counts = rows.map((row) => row.length);
    // Further rows, and uneven ones, must earn their place.
    const clutter = 0.12 * rows.length + 0.04 * (Math.max(...counts) - Math.min(...counts));
    const score = slots.reduce((sum, { size }, k) => sum + merit(shapes[k], size, line), -clutter);
    if (score > best.score + 0.01) best = { slots, height: total(), score };
  }
  return best;
}

/**
 * How good a size is for a panel. One that is touched counts for more, and so does a cramped chart.
 * @param {Shape} shape
 * @param {Pair} size
 * @param {number} line
 */
function merit({ hint, isChart }, size, line) {
  const [across, down] = size.map((side, k) => Math.min(0, Math.log(side / (CHART[k] * line))));
  return (hint ? 1.3 : 1) * Math.log(size[1]) + (isChart ? 2 * across + down : 0);
}

/**
 * @param {Shape[]} shapes
 * @param {number} row
 * @param {number} width
 * @param {number} tallest
 * @param {number} line
 */
function fillRow(shapes, row, width, tallest, line) {
  const free = width - 0.75 * line * (shapes.length - 1);
  const aspects = shapes.reduce((sum, { aspect }) => sum + aspect, 0);
  const charts = shapes.filter((shape) => shape.stretches).length;
  // Charts with a row to themselves give up their shape sooner than become a strip.
  const least = charts === shapes.length ? Math.min(free / charts, CHART[0] * line) : 0;
  const height = Math.floor(Math.min(tallest, Math.max(least, free / aspects)));
  const spare = (free - height * aspects) / charts;
  const widths = shapes.map(({ aspect, stretches }) =>
    Math.floor(
      spare < 0 && least
        ? (free * aspect) / aspects
        : height * aspect + (stretches ? Math.min(spare, height) : 0),
    ),
  );
  /** @param {"title" | "hint"} text */
  const lines = (text) => Math.max(...shapes.map((shape, k) => linesFor(shape[text], widths[k])));
  const [titleLines, hintLines] = [lines("title"), lines("hint")];
  /** @type {Slot[]} */
  const slots = widths.map((each) => ({ size: [each, height], titleLines, hintLines, row }));
  return { slots, height: height + (titleLines + hintLines + 0.3) * line };
}

/**
 * @param {number} text
 * @param {number} width
 */
export function linesFor(text, width) {
  return text <= width ? Math.sign(text) : Math.min(3, Math.ceil((1.2 * text) / width));
}
