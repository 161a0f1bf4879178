import { selected, slots } from "./address.js";
import { fetchJson, url } from "./api.js";
import { advice, command, commands } from "./commands.js";
import { runFilter } from "./controls.js";
import { hint, make, refill } from "./dom.js";
import { duration, fixed, number } from "./format.js";
import { bulkButtons, pick } from "./picker.js";

const FIGURES = { loss: "Loss", valid: "Valid", c3: "C3", completion: "Completion", testAccuracy: "Accuracy" };
const CURES = /** @type {Record<string, string>} */ ({
  interrupted: "Nothing works on it. To go on:",
  paused: "To go on:",
  failed: "Mend the cause, and then:",
});

/**
 * @param {(string | HTMLElement)[]} titles
 * @param {HTMLElement[]} rows
 */
function table(titles, rows) {
  const head = titles.map((title) => (typeof title === "string" ? make("th", { scope: "col" }, title) : title));
  return make(
    "table",
    { className: "listing" },
    make("thead", {}, make("tr", {}, ...head)),
    make("tbody", {}, ...rows),
  );
}

/** @param {string[]} texts */
function plainRow(texts) {
  return make("tr", {}, ...texts.map((text) => make("td", {}, text)));
}

/** @param {string | undefined} text */
function note(text) {
  return text ? make("p", { className: "note" }, text) : null;
}

/** The columns of numbers, each with its text for a run. */
const NUMBERS = /** @type {[string, (run: Run) => string][]} */ ([
  ["Time left", (run) => (run.secondsLeft === null ? "" : duration(run.secondsLeft))],
  ...Object.entries(FIGURES).map(([name, title]) => [title, (/** @type {Run} */ run) => figure(run.figures[name])]),
  ["Backlog", (run) => (run.backlog ? `${number(run.backlog)} shards` : "")],
]);

/** @param {number | string | undefined} value */
function figure(value) {
  return typeof value === "number" ? fixed(value, 3) : (value ?? "");
}

/**
 * @param {Run} run
 * @param {typeof NUMBERS} columns
 */
function cells(run, columns) {
  return [
    make(
      "td",
      {},
      run.model,
      note(run.origin ? `forked from ${run.origin.run} at step ${number(run.origin.step)}` : ""),
      note(run.note),
    ),
    make(
      "td",
      {},
      make("span", { className: `state ${run.state}` }, run.state),
      note(run.state === "training" ? "" : run.detail),
      note(CURES[run.state]),
      CURES[run.state] ? command(commands()?.resume[run.id]) : null,
    ),
    make(
      "td",
      {},
      `${number(run.step)} / ${number(run.steps)}`,
      make("progress", { max: run.steps, value: run.step, ariaLabel: "Steps trained" }),
    ),
    ...columns.map(([title, text]) => make("td", { className: "number", title }, text(run) || null)),
  ];
}

/** @param {Run[]} runs */
function differences(runs) {
  if (runs.length < 2) return hint("Select two or more runs to see how they differ.");
  const settings = runs.map((run) => /** @type {Run["settings"]} */ ({ model: run.model, ...run.settings }));
  const rows = [...new Set(settings.flatMap(Object.keys))]
    .map((key) => [key, ...settings.map((own) => own[key] ?? "–")])
    .filter(([, ...values]) => new Set(values).size > 1);
  return rows.length
    ? table(["Setting", ...runs.map((run) => run.name)], rows.map(plainRow))
    : hint("They have the same settings.");
}

/** @param {LiveWorker[]} workers */
function workerTable(workers) {
  return workers.length
    ? table(
        ["Role", "Host", "Device", "Work"],
        workers.map((worker) => plainRow([worker.role, worker.host, worker.device, worker.work])),
      )
    : advice("No worker is alive. To start them all:", [commands()?.up]);
}

/**
 * Replaces a child only if it has changed, so that a selected command stays selected.
 * @param {Element} parent
 * @param {number} place
 * @param {Element} child
 */
function renew(parent, place, child) {
  const old = parent.children[place];
  if (!old) parent.append(child);
  else if (!old.isEqualNode(child)) old.replaceWith(child);
}

/** @returns {View} */
export function runsView() {
  const filter = runFilter();
  const list = make("section", { className: "sheet runs", ariaLabel: "Runs" });
  const differing = make("div");
  const workers = make("div");
  const sheet = (/** @type {string} */ title, /** @type {HTMLElement} */ body) =>
    make("section", { className: "sheet", ariaLabel: title }, make("h2", {}, title), body);
  /** @type {Run[]} */
  let known = [];
  return {
    element: make(
      "div",
      {},
      make(
        "div",
        { className: "controls" },
        filter.element,
        make("div", { className: "control" }, ...bulkButtons(() => [known, filter.apply(known)])),
      ),
      list,
      sheet("Settings that differ", differing),
      sheet("Workers", workers),
    ),
    async update(runs) {
      known = runs;
      const shown = filter.apply(runs);
      const columns = NUMBERS.filter(([, text]) => shown.some(text));
      const titles = columns.map(([title]) => title);
      const layout = JSON.stringify([shown.map((run) => [run.name, run.steps]), slots(runs), titles]);
      if (list.dataset.layout !== layout) {
        list.dataset.layout = layout;
        const numbers = titles.map((title) => make("th", { scope: "col", className: "number" }, title));
        const rows = shown.map((run) => make("tr", {}, make("td", {}, pick(runs, run, "table"))));
        refill(
          list,
          shown.length ? table(["Run", "Model", "State", "Step", ...numbers], rows) : hint("No run passes the filter."),
        );
        refill(differing, differences(selected(runs)));
      }
      // The checkboxes stay in place, so that a click is never lost to new data.
      list.querySelectorAll("tbody tr").forEach((row, i) => {
        cells(/** @type {Run} */ (shown[i]), columns).forEach((cell, column) => {
          renew(row, column + 1, cell);
        });
      });
      renew(workers, 0, workerTable(/** @type {LiveWorker[]} */ (await fetchJson(url("workers")))));
    },
  };
}
