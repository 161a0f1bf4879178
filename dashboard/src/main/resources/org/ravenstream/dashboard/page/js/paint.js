// What uPlot does not draw itself: bands, dots, reference lines and marks.

import { make, themed } from "./dom.js";
import { paintGuides } from "./guides.js";

export const PALETTE_SIZE = 8;
const DASHES = [[], [7, 4], [2, 3], [9, 3, 2, 3], [13, 5]];

/** @param {Series} series */
export function colourOf(series) {
  return themed(`series-${series.colour % PALETTE_SIZE}`);
}

/** @param {Series} series */
export function dashOf(series) {
  return (DASHES[series.dash % DASHES.length] ?? []).map((length) => length * devicePixelRatio);
}

/**
 * The key is no canvas, since hundreds of canvases take a browser seconds.
 * @param {Series} series
 */
export function legendItem(series) {
  const key = make("span", { className: series.style === "dots" ? "key dot" : "key" });
  const colour = `var(--series-${series.colour % PALETTE_SIZE})`;
  let end = 0;
  const stops = dashOf(series).map((length, i) => {
    end += length / devicePixelRatio;
    return `${i % 2 ? "transparent" : colour} 0 ${end}px`;
  });
  key.style.background =
    stops.length && series.style !== "dots" ? `repeating-linear-gradient(to right, ${stops.join()})` : colour;
  return make("li", {}, key, series.label);
}

/**
 * @param {uPlot} chart
 * @param {Plot} plot
 */
export function paintUnder(chart, plot) {
  within(chart, (pen) => {
    // The more bands, the paler, or they would hide the lines where they overlap.
    pen.globalAlpha = Math.min(0.16, 0.4 / plot.series.length);
    for (const series of plot.series.filter((own) => own.style !== "dots" && own.low.length)) {
      const edge = (/** @type {(number | null)[]} */ ys) =>
        ys.flatMap((y, i) => (y === null ? [] : [place(chart, series.x[i] ?? 0, y)]));
      pen.fillStyle = colourOf(series);
      pen.beginPath();
      for (const [x, y] of [...edge(series.high), ...edge(series.low).reverse()]) pen.lineTo(x, y);
      pen.fill();
    }
  });
}

/**
 * Returns words for the guides that it could not label.
 * @param {uPlot} chart
 * @param {Plot} plot
 */
export function paintOver(chart, plot) {
  return within(chart, (pen) => {
    for (const series of plot.series) {
      Object.assign(pen, {
        strokeStyle: colourOf(series),
        fillStyle: colourOf(series),
        lineWidth: 1.5 * devicePixelRatio,
      });
      const alone = (/** @type {number} */ i) =>
        typeof series.y[i - 1] !== "number" && typeof series.y[i + 1] !== "number";
      const dotted = (/** @type {number} */ i) =>
        series.style === "dots" || series.style === "marked" || alone(i) || series.unfinished.includes(i);
      for (const i of [...series.x.keys()].filter(dotted)) {
        const y = series.y[i];
        const [x, low, high] = [series.x[i] ?? 0, series.low[i], series.high[i]];
        if (series.x.length === 1 && typeof low === "number" && typeof high === "number")
          line(pen, ...place(chart, x, low), ...place(chart, x, high));
        if (typeof y === "number") dot(pen, ...place(chart, x, y), series.unfinished.includes(i));
      }
    }
    return paintGuides(chart, plot, pen);
  });
}

/**
 * @template T
 * @param {uPlot} chart
 * @param {(pen: CanvasRenderingContext2D) => T} paint
 */
function within(chart, paint) {
  const { left, top, width, height } = chart.bbox;
  chart.ctx.save();
  chart.ctx.beginPath();
  chart.ctx.rect(left, top, width, height);
  chart.ctx.clip();
  chart.ctx.setLineDash([]);
  const result = paint(chart.ctx);
  chart.ctx.restore();
  return result;
}

/**
 * @param {uPlot} chart
 * @param {number} x
 * @param {number} y
 * @returns {Span}
 */
function place(chart, x, y) {
  return [chart.valToPos(x, "x", true), chart.valToPos(y, "y", true)];
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {[number, number, number, number]} ends
 */
function line(pen, ...[x0, y0, x1, y1]) {
  pen.beginPath();
  pen.moveTo(x0, y0);
  pen.lineTo(x1, y1);
  pen.stroke();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 * @param {number} y
 * @param {boolean} hollow
 */
function dot(pen, x, y, hollow) {
  pen.beginPath();
  pen.arc(x, y, (hollow ? 3.5 : 3) * devicePixelRatio, 0, 2 * Math.PI);
  if (hollow) pen.stroke();
  else pen.fill();
}
