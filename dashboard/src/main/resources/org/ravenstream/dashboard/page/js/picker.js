import { address, select, slots } from "./address.js";
import { runFilter } from "./controls.js";
import { make, refill } from "./dom.js";
import { number } from "./format.js";
import { PALETTE_SIZE } from "./paint.js";

/**
 * A run's checkbox, in the run's colour.
 * @param {Run[]} runs
 * @param {Run} run
 * @param {string} place tells it from the same run's checkbox elsewhere
 */
export function pick(runs, run, place) {
  const slot = slots(runs).indexOf(run.name);
  const box = make("input", {
    type: "checkbox",
    id: `${place}-${run.id}`,
    checked: slot >= 0,
    onchange: () => select(runs, [run.name], box.checked),
  });
  box.style.accentColor = `var(--series-${slot % PALETTE_SIZE})`;
  return make("label", { className: "pick" }, box, make("span", {}, run.name));
}

/**
 * Buttons that select or drop all the runs that pass the filter.
 * @param {() => [Run[], Run[]]} allAndShown
 */
export function bulkButtons(allAndShown) {
  return [true, false].map((wanted) => {
    const onclick = () => {
      const [runs, shown] = allAndShown();
      select(
        runs,
        shown.map((run) => run.name),
        wanted,
      );
    };
    return make("button", { type: "button", onclick }, wanted ? "Select all" : "None");
  });
}

/** @returns {View} */
export function picker() {
  const filter = runFilter();
  const list = make("ul", { className: "picker" });
  const missing = make("p", { className: "note" });
  /** @type {Run[]} */
  let known = [];
  return {
    element: make(
      "div",
      {},
      filter.element,
      make("div", { className: "bulk" }, ...bulkButtons(() => [known, filter.apply(known)])),
      list,
      missing,
    ),
    async update(runs) {
      known = runs;
      const gone = address()
        .getAll("run")
        .filter((name) => name && !runs.some((run) => run.name === name));
      missing.textContent = gone.length ? `Not in this log: ${gone.join(", ")}` : "";
      // Only the changing line is replaced, so that a click is never lost to new data.
      const shown = filter.apply(runs);
      const layout = JSON.stringify([shown.map((run) => run.name), slots(runs)]);
      if (list.dataset.layout !== layout) {
        list.dataset.layout = layout;
        refill(list, ...shown.map((run) => make("li", {}, pick(runs, run, "side"))));
      }
      list.querySelectorAll("label").forEach((label, i) => {
        const run = /** @type {Run} */ (shown[i]);
        const line = label.querySelector("small") ?? label.appendChild(make("small"));
        Object.assign(line, { className: `state ${run.state}`, textContent: `${run.state}, step ${number(run.step)}` });
      });
    },
  };
}
