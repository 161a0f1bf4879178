import { address, selected, slots } from "./address.js";
import { fetchJson, url } from "./api.js";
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

  const load = coalesced(async () => {
    const run = slots(known);
    const revision = selected(known)
      .map((own) => `${own.id}:${own.revision}`)
      .join();
    const parameters = Object.fromEntries(
      (throughTraining ? ["x", "smooth", "seeds"] : ["step"]).map((key) => [key, address().get(key)]),
    );
    if (listed !== revision) {
      panels = revision ? /** @type {Panel[]} */ (await fetchJson(url(`views/${name}`, { run }))) : [];
      listed = revision;
    }
    Object.assign(nothing, {
      hidden: panels.length > 0,
      textContent: revision
        ? "Nothing is scored yet. Figures follow each checkpoint."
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
      [...cards.values()].map((card) => card.update({ ...parameters, run }, revision)),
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
      slider.show([...new Set(selected(runs).flatMap((run) => run.checkpoints))].sort((a, b) => a - b));
      return load();
    },
    close() {
      slider.stop();
      for (const card of cards.values()) card.close();
    },
  };
}
