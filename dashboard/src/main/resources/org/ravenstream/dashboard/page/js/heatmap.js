import { link, opening } from "./address.js";
import { make } from "./dom.js";
import { fixed, number, tick, withInterval } from "./format.js";

const MAX_NUMBERED_CELLS = 100;
const DENSE_LABEL_EVERY = 10;

/**
 * A heat map as a table, whose cells link to their samples or answers, and its colour scale.
 * @param {Heatmap} map
 * @param {string} id
 */
export function heatmap(map, id) {
  const dense = map.cells.length > MAX_NUMBERED_CELLS;
  const named = map.y.categories.some((name) => Number.isNaN(Number(name)));
  const columns = map.x.categories.length;
  const heading = (/** @type {string} */ text, /** @type {number} */ i, /** @type {string} */ scope) =>
    make("th", { scope }, dense && i % DENSE_LABEL_EVERY && !(named && scope === "row") ? "" : text);
  const rows = map.y.categories.map((name, row) =>
    make(
      "tr",
      {},
      heading(name, row, "row"),
      ...map.cells
        .slice(row * columns, (row + 1) * columns)
        .map((cell, column) => tile(map, cell, dense, `${id}-${row}-${column}`)),
    ),
  );
  const head = make("tr", {}, make("th"), ...map.x.categories.map((name, i) => heading(name, i, "col")));
  const key = map.frameMeaning ? [make("span", { className: "frame-key" }), map.frameMeaning] : [];
  return [
    make("table", { className: dense ? `heatmap dense${named ? " named" : ""}` : "heatmap" }, head, ...rows),
    make(
      "div",
      { className: "scale note" },
      `${map.unit}: ${number(map.min)}`,
      make("span", { className: "ramp" }),
      number(Number(map.max.toPrecision(2))),
      ...key,
    ),
  ];
}

/**
 * Only nothing is written as zero.
 * @param {number} value
 * @param {number} max
 */
function short(value, max) {
  if (max > 1) return tick(value);
  const digits = max < 0.5 ? 3 : 2;
  const bare = (/** @type {number} */ own) => fixed(own, digits).replace(/^0/, "");
  return value > 0 && Number(bare(value)) === 0 ? `<${bare(10 ** -digits)}` : bare(value);
}

/**
 * @param {Heatmap} map
 * @param {Cell} cell
 * @param {boolean} dense
 * @param {string} id
 */
function tile(map, cell, dense, id) {
  const { value, target } = cell;
  const shade = Math.max(0, Math.min(1, ((value ?? map.min) - map.min) / (map.max - map.min)));
  const title = `${cell.label}${cell.framed ? ` (${map.frameMeaning})` : ""}: ${value === null ? "not measured" : withInterval(value, cell.low, cell.high)}`;
  const text = dense ? "" : value === null ? "–" : short(value, map.max);
  // A dense map's thousand cells would trap a user of the keyboard.
  const properties = { id, ariaLabel: title, tabIndex: dense ? -1 : 0 };
  const element = make("td", { title }, target ? link(opening(target, map.step), properties, text) : text);
  element.classList.toggle("deep", shade > 0.55);
  element.classList.toggle("framed", cell.framed);
  element.style.background = `color-mix(in srgb, var(--deepest) ${100 * shade}%, var(--palest))`;
  return element;
}
