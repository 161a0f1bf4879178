import { linkToSamples } from "./address.js";
import { make } from "./dom.js";
import { number, tick, withInterval } from "./format.js";

const MAX_NUMBERED_CELLS = 100;
const DENSE_LABEL_EVERY = 10;

/**
 * A heat map as a table, whose cells link to their samples, and its colour scale.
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
 * @param {Heatmap} map
 * @param {Cell} cell
 * @param {boolean} dense
 * @param {string} id
 */
function tile(map, cell, dense, id) {
  const { value, target } = cell;
  const shade = Math.max(0, Math.min(1, ((value ?? map.min) - map.min) / (map.max - map.min)));
  const title = `${cell.label}${cell.framed ? ` (${map.frameMeaning})` : ""}: ${value === null ? "not measured" : withInterval(value, cell.low, cell.high)}`;
  const short = (/** @type {number} */ own) =>
    map.max > 1 ? tick(own) : own.toFixed(map.max < 0.5 ? 3 : 2).replace(/^0/, "");
  const text = dense ? "" : value === null ? "–" : short(value);
  const link = target && make("a", { id, href: linkToSamples(target, map.step), ariaLabel: title }, text);
  // The rest of the address may have changed since this was drawn.
  if (link) link.onpointerdown = link.onfocus = () => link.setAttribute("href", linkToSamples(target, map.step));
  const element = make("td", { title }, link ?? text);
  element.classList.toggle("deep", shade > 0.55);
  element.classList.toggle("framed", cell.framed);
  element.style.background = `color-mix(in srgb, var(--deepest) ${100 * shade}%, var(--palest))`;
  return element;
}
