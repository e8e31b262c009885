// A whole panel on a canvas: its axes, its marks and its legend.

/** @import {Axis, Box, Mark, Pair, Panel} from "./types.js" */
/** @import {Easel} from "./marks.js" */
import { fitText, fontOf, paintMark } from "./marks.js";

const LINE = 14; // the height of a line of small type

/**
 * Paint a panel, and return the function from a place on the canvas to the panel's units.
 * @param {Pick<Easel, "pen" | "colours" | "pixels">} tools
 * @param {Panel} panel
 * @param {Pair} size
 * @param {Mark[]} handles
 * @returns {(x: number, y: number) => Pair}
 */
export function paintPanel(tools, panel, [width, height], handles) {
  const { pen } = tools;
  const { axes, extent } = panel;
  pen.clearRect(0, 0, width, height);
  pen.font = fontOf(11);
  pen.textBaseline = "middle";
  const legend = placeLegend(pen, panel.marks, width);
  const legendHeight = legend.length ? (legend[legend.length - 1].row + 1) * LINE + 2 : 0;
  const { frame, upright } = axes
    ? chartFrame(pen, axes, extent, [width, height], legendHeight)
    : { frame: /** @type {Box} */ ([0, 0, width, height]), upright: false };
  const x = scaleOf(extent[0], extent[2], frame[0], frame[2], axes?.x.log);
  const y = scaleOf(extent[1], extent[3], frame[1], frame[3], axes?.y.log);
  const easel = { ...tools, x: x.forth, y: y.forth, frame, rim: !axes };
  if (axes) paintAxes(easel, axes, height, upright);
  pen.save();
  pen.beginPath();
  pen.rect(frame[0] - 3, frame[1] - 3, frame[2] - frame[0] + 6, frame[3] - frame[1] + 6);
  pen.clip();
  for (const mark of [...panel.marks, ...handles]) paintMark(easel, mark);
  pen.restore();
  paintLegend(easel, legend);
  return (across, down) => [x.back(across), y.back(down)];
}

/**
 * @param {number} low
 * @param {number} high
 * @param {number} start
 * @param {number} end
 */
function scaleOf(low, high, start, end, log = false) {
  const [bend, unbend] = log ? [Math.log, Math.exp] : [Number, Number];
  const slope = (end - start) / (bend(high) - bend(low) || 1);
  return {
    forth: (/** @type {number} */ value) => start + (bend(value) - bend(low)) * slope,
    back: (/** @type {number} */ place) => unbend(bend(low) + (place - start) / slope),
  };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Axis} axis
 */
function widestName(pen, { names }) {
  return Math.max(0, ...names.map((name) => pen.measureText(name).width));
}

/**
 * Leave room for the axes' texts, and turn the names along the bottom upright if they are crowded.
 * @param {CanvasRenderingContext2D} pen
 * @param {NonNullable<Panel["axes"]>} axes
 * @param {Box} extent
 * @param {Pair} size
 * @param {number} legendHeight
 */
function chartFrame(pen, { x, y, equal }, extent, [width, height], legendHeight) {
  const left = (y.label ? LINE : 0) + Math.min(widestName(pen, y), 0.32 * width) + 8;
  const [top, right] = [legendHeight + 7, width - 12];
  const hasWords = x.names.some((name) => /\p{L}/u.test(name));
  const upright = hasWords && (widestName(pen, x) + 3) * x.names.length > right - left;
  const names = upright ? Math.min(widestName(pen, x), 0.22 * height) : x.names.length && LINE;
  /** @type {Box} */
  const frame = [left, top, right, height - (x.label ? LINE : 0) - names - 6];
  if (equal) {
    const [across, down] = [Math.abs(extent[2] - extent[0]), Math.abs(extent[3] - extent[1])];
    const unit = Math.min((right - left) / across, (frame[3] - top) / down);
    frame[0] += (right - left - unit * across) / 2;
    frame[2] = frame[0] + unit * across;
    frame[1] = frame[3] - unit * down;
  }
  return { frame, upright };
}

/**
 * @param {Easel} easel
 * @param {NonNullable<Panel["axes"]>} axes
 * @param {number} height
 * @param {boolean} upright
 */
function paintAxes({ pen, x, y, frame, colours }, axes, height, upright) {
  const [left, top, right, bottom] = frame;
  const beside = Math.min(widestName(pen, axes.y), left - (axes.y.label ? LINE : 0) - 8);
  /** @type {(text: string, x: number, y: number, room: number) => void} */
  const turned = (text, across, down, room) => {
    pen.save();
    pen.translate(across, down);
    pen.rotate(-Math.PI / 2);
    fitText(pen, text, 0, 0, room);
    pen.restore();
  };
  /** The ticks that have room for their names. @type {(places: number[], gap: number) => number[]} */
  const spaced = (places, gap) => {
    let last = -Infinity;
    return [...places.keys()].filter(
      (k) => Math.abs(places[k] - last) >= gap && ((last = places[k]), true),
    );
  };
  const [xs, ys] = [axes.x.ticks.map(x), axes.y.ticks.map(y)];
  pen.fillStyle = colours.grey;
  pen.fillRect(left - 1, top, 1, bottom - top);
  pen.fillRect(left - 1, bottom, right - left + 1, 1);
  for (const place of xs) pen.fillRect(place - 0.5, bottom, 1, 4);
  pen.globalAlpha = 0.2;
  if (ys.length < 12) for (const place of ys) pen.fillRect(left, place - 0.5, right - left, 1);
  pen.globalAlpha = 1;
  pen.fillStyle = colours.ink;
  pen.textAlign = "center";
  fitText(pen, axes.x.label, (left + right) / 2, height - LINE / 2, right - left + 20);
  turned(axes.y.label, left - beside - 8 - LINE / 2, (top + bottom) / 2, bottom - top + 12);
  const xGap = upright ? 6 : widestName(pen, axes.x) + 3;
  if (!upright) for (const k of spaced(xs, xGap)) pen.fillText(axes.x.names[k], xs[k], bottom + 12);
  pen.textAlign = "right";
  pen.font = fontOf(Math.max(7, Math.min(11, (bottom - top) / ys.length)));
  for (const k of spaced(ys, 6)) fitText(pen, axes.y.names[k], left - 5, ys[k], beside + 1);
  pen.font = fontOf(Math.max(7, Math.min(11, (right - left) / xs.length)));
  const under = height - bottom - 6 - (axes.x.label ? LINE : 0);
  if (upright) for (const k of spaced(xs, xGap)) turned(axes.x.names[k], xs[k], bottom + 6, under);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Mark[]} marks
 * @param {number} width
 */
function placeLegend(pen, marks, width) {
  let [left, row] = [4, 0];
  return marks.flatMap((mark) => {
    if (!("name" in mark) || !mark.name) return [];
    const length = pen.measureText(mark.name).width + 30;
    if (left > 4 && left + length > width + 6) [left, row] = [4, row + 1];
    left += length;
    return { mark, left: left - length, row, length };
  });
}

/**
 * @param {Easel} easel
 * @param {ReturnType<typeof placeLegend>} legend
 */
function paintLegend(easel, legend) {
  const { pen, colours, rim } = easel;
  pen.font = fontOf(11);
  pen.textAlign = "left";
  for (const { mark, left, row, length } of legend) {
    const middle = (row + 0.5) * LINE + 1;
    pen.fillStyle = "#000b";
    if (rim) pen.fillRect(left - 4, middle - LINE / 2, length, LINE);
    pen.fillStyle = rim ? "#fff" : colours.ink;
    pen.fillText(mark.name, left + 20, middle);
    // The sample is the mark itself, moved to a small frame round the origin.
    const shapes = {
      Boxes: { boxes: [-6, -4, 6, 4], labels: [] },
      Line: {
        x: [-8, 8],
        y: [0, 0],
        ...("width" in mark && !mark.width && { width: 8, opacity: 0.3 }),
      },
      Arrows: { tails: [-8, 0], vectors: [16, 0] },
      Points: { x: [0], y: [0], size: 8 },
    };
    const moved = { ...easel, x: (x = 0) => left + 8 + x, y: (y = 0) => middle + y };
    paintMark(moved, { ...mark, ...shapes[mark.kind] });
  }
}
