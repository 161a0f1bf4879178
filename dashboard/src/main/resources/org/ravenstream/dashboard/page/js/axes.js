// Ticks that are round, and whose labels keep clear of each other.

import { themed } from "./dom.js";
import { tick } from "./format.js";

const FONT = "11px system-ui, sans-serif";
const LINE_HEIGHT = 14;
const GAP = 10;
/** About what the other axis and the padding take of a chart's width, and of its height. */
const MARGINS = { x: 90, y: 50 };
const SLANT = 35;
const MULTIPLES = [[1, 1.5, 2, 3, 4, 5, 6, 8], [1, 2, 5], [1, 3], [1]];
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = FONT;

/** @param {string[]} labels */
function widest(labels) {
  return Math.max(0, ...labels.map((label) => ruler.measureText(label).width));
}

/**
 * @param {number} first
 * @param {number} last
 */
function wholeNumbers(first, last) {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, i) => first + i);
}

/**
 * The densest round ticks whose labels fit. A span too short for multiples of powers of ten gets even steps.
 * @param {Span} span
 * @param {number} length in pixels
 * @param {(value: number) => number} room what a value's label takes along the axis
 */
function logTicks([min, max], length, room) {
  const inSpan = (/** @type {number[]} */ values) => values.filter((value) => value >= min && value <= max);
  const exponents = wholeNumbers(Math.floor(Math.log10(min)), Math.ceil(Math.log10(max)));
  const round = [
    ...MULTIPLES.map((multiples) => exponents.flatMap((exponent) => multiples.map((own) => own * 10 ** exponent))),
    ...[2, 3, 5, 10, 20, 50].map((stride) => exponents.filter((own) => own % stride === 0).map((own) => 10 ** own)),
  ].map(inSpan);
  const unit = 10 ** Math.floor(Math.log10(max - min));
  const even = [0.2, 0.5, 1, 2, 5]
    .map((multiple) => multiple * unit)
    .map((step) => wholeNumbers(Math.ceil(min / step), Math.floor(max / step)).map((count) => count * step));
  const fits = (/** @type {number[]} */ values) =>
    values.slice(1).every((value, i) => {
      const before = values[i] ?? value;
      return (length * Math.log(value / before)) / Math.log(max / min) >= (room(value) + room(before)) / 2 + GAP;
    });
  const best = round.find(fits) ?? [];
  return best.length >= 3 || max / min > 10 ? best : (even.find(fits) ?? best);
}

/**
 * Names stand level if they fit, and otherwise slant. Of too many, only every so many are shown.
 * @param {string[]} names
 * @param {Span} span
 * @param {number} length
 */
function categoryOptions(names, [min, max], length) {
  const pitch = length / (max - min);
  const slants = widest(names) + GAP > pitch;
  const sine = Math.sin((SLANT * Math.PI) / 180);
  const every = slants ? Math.ceil(LINE_HEIGHT / sine / pitch) : 1;
  return {
    splits: () => [...names.keys()].filter((place) => place >= min && place <= max && place % every === 0),
    ...(slants && { rotate: SLANT, size: 20 + widest(names) * sine }),
  };
}

/**
 * uPlot's options for an axis.
 * @param {"x" | "y"} side
 * @param {Axis} axis
 * @param {Span} span
 * @param {number} extent the chart's width for x, and its height for y
 */
export function axisOptions(side, axis, span, extent) {
  const length = extent - MARGINS[side];
  const room = (/** @type {number} */ value) => (side === "x" ? widest([tick(value)]) : LINE_HEIGHT);
  return {
    label: axis.title,
    labelFont: FONT,
    labelSize: 16,
    font: FONT,
    stroke: themed("muted"),
    grid: { stroke: themed("grid"), width: 1 },
    ticks: { show: false },
    space: side === "x" ? 60 : 30,
    size: (/** @type {uPlot} */ _, /** @type {string[] | null} */ labels) =>
      side === "x" ? 24 : Math.max(36, GAP + widest(labels ?? [])),
    values: (/** @type {uPlot} */ _, /** @type {number[]} */ splits) =>
      splits.map((value) => axis.categories[value] ?? tick(value)),
    ...(axis.categories.length ? categoryOptions(axis.categories, span, length) : {}),
    ...(axis.log && {
      splits: () => logTicks(span, length, room),
      filter: (/** @type {uPlot} */ _, /** @type {number[]} */ splits) => splits,
    }),
  };
}
