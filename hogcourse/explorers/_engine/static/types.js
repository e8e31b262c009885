// The shapes of the messages. protocol.py writes them, and marks.py explains the marks' fields.

/** @typedef {[number, number]} Pair */
/** @typedef {[number, number, number, number]} Box The left, top, right and bottom. */
/** @typedef {string | string[]} Colours */

/**
 * @typedef {{kind: "Raster", key: string, columns: number, rows: number, box: Box | null,
 *   opacity: number, colour: string | null, smooth: boolean}} Raster
 * @typedef {{kind: "Boxes", boxes: number[], colour: Colours, width: number, fill: number,
 *   dashed: boolean, labels: string[], name: string}} Boxes
 * @typedef {{kind: "Line", x: (number | null)[], y: (number | null)[], colour: string,
 *   width: number, dashed: boolean, opacity: number, fill: number, name: string}} Line
 * @typedef {{kind: "Arrows", tails: number[], vectors: number[], colour: string, width: number,
 *   name: string}} Arrows
 * @typedef {{kind: "Points", x: number[], y: number[], colour: Colours, shape: string,
 *   size: number, opacity: number, name: string}} Points
 * @typedef {{kind: "Labels", x: number[], y: number[], texts: string[], colour: Colours,
 *   size: number, align: CanvasTextAlign, room: number | null}} Labels
 * @typedef {Raster | Boxes | Line | Arrows | Points | Labels} Mark
 */

/**
 * @typedef {{label: string, log: boolean, ticks: number[], names: string[]}} Axis
 * @typedef {{hint: string, keys: string, cursor: string, hover: boolean, handles: Mark[]}} Gesture
 * @typedef {{title: string, alt: string, extent: Box, aspect: number, marks: Mark[],
 *   axes?: {x: Axis, y: Axis, equal: boolean}, gesture?: Gesture}} Panel
 * @typedef {{name: string, kind: string, label: string, value: number, low: number, high: number,
 *   step: number, options: string[]}} Control
 */

/**
 * @typedef {object} Reply
 * @property {string} title
 * @property {Control[]} controls
 * @property {Panel[]} [panels] Missing if drawing failed.
 * @property {string} [note]
 * @property {string} problem Why the present values cannot be drawn.
 * @property {string} refusal Why something that the learner just did was refused.
 * @property {string} credit
 * @property {{name: string, pause: number} | null} playing
 * @property {string | null} source
 * @property {string[]} sources
 * @property {Pair} frameSize
 * @property {Record<string, string>} colours
 * @property {string[]} keys The names of the buffers that come with this reply.
 * @property {Record<string, number>} echoes The names of the request's own buffers of pixels.
 */

/**
 * @typedef {{type: string} & Record<string, unknown>} Input
 * @typedef {{events: Input[], have: string[]}} Question
 * @typedef {(message: Question, buffers: ArrayBuffer[]) =>
 *   Promise<{message: Reply, buffers: (ArrayBuffer | ArrayBufferView)[]}>} Send
 */

export {};
