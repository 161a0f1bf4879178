// Reference lines and the marks of findings, with labels that keep clear of each other and of the curves.

import { themed } from "./dom.js";
import { number } from "./format.js";

const LINE_HEIGHT = 13;
const GAP = 4;
const SHIFT = 12;

/** @typedef {{x: number, y: number, width: number}} Box the top left corner of a label, and its width */

/**
 * @param {Box} one
 * @param {Box} other
 */
function overlap(one, other) {
  const beside = one.x + one.width + GAP <= other.x || other.x + other.width + GAP <= one.x;
  return !beside && Math.abs(one.y - other.y) < LINE_HEIGHT;
}

/**
 * The straight pieces of a plot's curves and reference lines, each from left to right.
 * @param {uPlot} chart
 * @param {Plot} plot
 * @param {number} width
 * @returns {[Span, Span][]}
 */
function strokes(chart, plot, width) {
  const curves = plot.series.map((series) =>
    series.y.flatMap((y, i) => (y === null ? [] : [[chart.valToPos(series.x[i] ?? 0, "x"), chart.valToPos(y, "y")]])),
  );
  const levels = plot.references.map(({ at }) => [0, width].map((x) => [x, chart.valToPos(at, "y")]));
  return /** @type {[Span, Span][]} */ (
    [...curves, ...levels].flatMap((points) => points.slice(1).map((point, i) => [points[i], point]))
  );
}

/**
 * @param {[Span, Span]} stroke
 * @param {Box} box
 */
function crosses([[x0, y0], [x1, y1]], box) {
  const [left, right] = [Math.max(x0, box.x), Math.min(x1, box.x + box.width)];
  if (left > right) return false;
  const ends = x0 === x1 ? [y0, y1] : [left, right].map((x) => y0 + ((y1 - y0) * (x - x0)) / (x1 - x0));
  return Math.max(...ends) > box.y - 1 && Math.min(...ends) < box.y + LINE_HEIGHT - 1;
}

/**
 * Draws in CSS pixels from the corner of the plot. Returns words for the guides whose labels found no room.
 * @param {uPlot} chart
 * @param {Plot} plot
 * @param {CanvasRenderingContext2D} pen
 */
export function paintGuides(chart, plot, pen) {
  if (!plot.references.length && !plot.marks.length) return [];
  const [width, height] = [chart.bbox.width / devicePixelRatio, chart.bbox.height / devicePixelRatio];
  pen.translate(chart.bbox.left, chart.bbox.top);
  pen.scale(devicePixelRatio, devicePixelRatio);
  const font = "10.5px system-ui, sans-serif";
  Object.assign(pen, { font, textAlign: "left", textBaseline: "top", strokeStyle: themed("muted"), lineWidth: 0.75 });
  pen.setLineDash([2, 3]);
  /** @type {(Box & {text: string})[]} */
  const labels = [];
  /** @type {string[]} */
  const unplaced = [];
  const lines = strokes(chart, plot, width);
  const isFree = (/** @type {Box} */ box) =>
    box.x >= 0 &&
    box.x + box.width <= width &&
    box.y >= 0 &&
    box.y + LINE_HEIGHT <= height &&
    !labels.some((other) => overlap(box, other));
  /**
   * @param {Guide} guide
   * @param {string} line
   * @param {(width: number) => Span[]} corners where its label may go, the best place first
   */
  const draw = (guide, line, corners) => {
    const { label, at } = guide;
    pen.stroke(new Path2D(line));
    const size = pen.measureText(label).width;
    const free = corners(size)
      .map(([x, y]) => ({ x, y, width: size }))
      .filter(isFree);
    const clear = free.find((own) => !lines.some((stroke) => crosses(stroke, own)));
    // A reference is how a chart is read, so its label stays even over a curve.
    const box = clear ?? (plot.references.includes(guide) ? free[0] : undefined);
    if (box) labels.push({ ...box, text: label });
    else unplaced.push(`${label} at ${number(at)}`);
  };

  for (const guide of plot.references) {
    const y = chart.valToPos(guide.at, "y");
    if (y < 0 || y > height) continue;
    draw(guide, `M0 ${y}H${width}`, (size) =>
      Array.from({ length: width / SHIFT }, (_, i) => width - size - GAP - i * SHIFT).flatMap((left) =>
        [y - LINE_HEIGHT, y + 2].map((top) => /** @type {Span} */ ([left, top])),
      ),
    );
  }
  for (const guide of plot.marks) {
    const x = chart.valToPos(guide.at, "x");
    draw(guide, `M${x} 0V${height}`, (size) =>
      (x > width / 2 ? [x - GAP - size, x + GAP] : [x + GAP, x - GAP - size]).flatMap((left) =>
        Array.from(
          { length: height / LINE_HEIGHT },
          (_, level) => /** @type {Span} */ ([left, 2 + level * LINE_HEIGHT]),
        ),
      ),
    );
  }

  // A halo keeps the words legible over a curve.
  Object.assign(pen, { fillStyle: themed("muted"), strokeStyle: themed("card"), lineWidth: 3, lineJoin: "round" });
  pen.setLineDash([]);
  for (const { text, x, y } of labels) {
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  }
  return unplaced;
}
