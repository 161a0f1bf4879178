import { address, selected, slots } from "./address.js";
import { fetchJson, isEnding, reason, url } from "./api.js";
import { Card } from "./card.js";
import { checkpointSlider, menu, toggle } from "./controls.js";
import { coalesced, hint, make } from "./dom.js";

const AXES = [
  ["", "steps"],
  ["log", "steps, logarithmic"],
  ["time", "training time"],
];
const SMOOTHING = [
  ["", "none"],
  ["0.6", "light"],
  ["0.9", "medium"],
  ["0.99", "strong"],
  ["0.999", "strongest"],
];
const WITHOUT_CHARTS = {
  comparisons: "These charts are of runs that draw matrices. Runs on eight-choice puzzles are compared in Learning.",
  others: "Nothing is scored yet. Figures follow each checkpoint.",
};

/** A zoom means nothing on another axis. */
function withoutZoom() {
  return Object.fromEntries([...address().keys()].filter((key) => key.startsWith("zoom.")).map((key) => [key, null]));
}

/**
 * A view that is a grid of whatever charts the server lists for it.
 * @param {"learning" | "rules" | "comparisons" | "metrics"} name
 * @returns {View}
 */
export function chartsView(name) {
  const throughTraining = name === "learning" || name === "metrics";
  const axis = menu("Against", "x", withoutZoom);
  const smoothing = menu("Smooth the loss", "smooth");
  const seeds = toggle("Mean and range over seeds", "seeds");
  const slider = checkpointSlider("step");
  const controls = throughTraining ? [axis, ...(name === "learning" ? [smoothing] : []), seeds] : [slider];
  const grid = make("div", { className: `cards ${name}` });
  const nothing = hint("");
  /** @type {Map<string, Card>} */
  const cards = new Map();
  /** @type {Run[]} */
  let known = [];
  let listed = "";
  /** @type {Panel[]} */
  let panels = [];
  /** @type {number[]} */
  let steps = [];

  /** Returns the step to ask for, which is null while the slider follows the newest. */
  function showSlider() {
    const step = slider.show(steps, undefined, selected(known).length > 1 ? "up to step" : "step");
    return address().has("step") ? step : null;
  }

  /** @param {string[]} run */
  async function list(run) {
    const listing = (/** @type {string} */ route) => (run.some(Boolean) ? fetchJson(url(route, { run })) : []);
    try {
      [panels, steps] = /** @type {[Panel[], number[]]} */ (
        await Promise.all([listing(`views/${name}`), throughTraining ? [] : listing(`steps/${name}`)])
      );
    } catch (failure) {
      if (!cards.size) Object.assign(nothing, { hidden: false, textContent: reason(failure) });
      throw failure;
    }
  }

  const load = coalesced(async () => {
    const run = slots(known);
    const revision = JSON.stringify([isEnding(), selected(known).map((own) => [own.id, own.revision])]);
    if (listed !== revision) await list(run);
    listed = revision;
    const parameters = throughTraining
      ? Object.fromEntries(["x", "smooth", "seeds"].map((key) => [key, address().get(key)]))
      : { step: showSlider() };
    Object.assign(nothing, {
      hidden: panels.length > 0,
      textContent: run.some(Boolean)
        ? WITHOUT_CHARTS[name === "comparisons" ? name : "others"]
        : "Select a run to see its charts.",
    });
    for (const [id, card] of cards) {
      if (!panels.some((panel) => panel.id === id)) {
        card.close();
        cards.delete(id);
      }
    }
    panels.forEach((panel, place) => {
      const card = cards.get(panel.id) ?? new Card(panel);
      cards.set(panel.id, card);
      if (grid.children[place] !== card.element) grid.insertBefore(card.element, grid.children[place] ?? null);
    });
    const outcomes = await Promise.allSettled(
      panels.map((panel) => cards.get(panel.id)?.update(panel, { ...parameters, run }, revision)),
    );
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  });

  return {
    element: make(
      "div",
      {},
      make("div", { className: "controls" }, ...controls.map((control) => control.element)),
      nothing,
      grid,
    ),
    update(runs) {
      known = runs;
      axis.show(AXES);
      smoothing.show(SMOOTHING);
      seeds.show();
      showSlider();
      return load();
    },
    close() {
      slider.stop();
      for (const card of cards.values()) card.close();
    },
  };
}
