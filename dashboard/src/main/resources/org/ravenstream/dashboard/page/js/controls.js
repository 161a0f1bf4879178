// Inputs that read and write one value of the address. Each is made once, so that new data never interrupts its use.

import { address, choose, selected } from "./address.js";
import { make } from "./dom.js";
import { number } from "./format.js";

const PLAY_INTERVAL_MS = 700;

/**
 * @param {string} title
 * @param {(Node | string)[]} inputs
 */
function labelled(title, ...inputs) {
  return make("label", { className: "control" }, make("span", {}, title), ...inputs);
}

/**
 * It hides while there is nothing to choose, and always offers the value that is in force.
 * @param {string} title
 * @param {string} key
 * @param {(value: string) => Changes} alsoChanges
 */
export function menu(title, key, alsoChanges = () => ({})) {
  const input = make("select");
  input.ariaLabel = title;
  input.addEventListener("change", () => choose({ ...alsoChanges(input.value), [key]: input.value }));
  const element = labelled(title, input);
  let shown = "";
  return {
    element,
    /** @param {string[][]} usual pairs of a value and its label */
    show(usual, value = address().get(key) ?? "") {
      const options = !value || usual.some(([own]) => own === value) ? usual : [...usual, [value, value]];
      element.hidden = options.every(([own]) => !own);
      if (shown !== JSON.stringify(options))
        input.replaceChildren(...options.map(([own, label]) => new Option(label, own)));
      shown = JSON.stringify(options);
      input.value = value;
    },
  };
}

/**
 * A menu of the runs on one kind of puzzle.
 * @param {string} key
 * @param {string} domain
 * @param {() => Changes} alsoChanges
 */
export function runMenuOf(key, domain, alsoChanges) {
  const runs = menu("Run", key, alsoChanges);
  return {
    element: runs.element,
    /**
     * Returns the run that the address names, or else a selected one, or else the first.
     * @param {Run[]} known
     * @returns {Run | undefined}
     */
    show(known) {
      const fitting = known.filter((run) => run.domain === domain);
      const named = address().get(key);
      const run =
        named === null
          ? (selected(known).find((own) => fitting.includes(own)) ?? fitting[0])
          : fitting.find((own) => own.name === named);
      runs.show(
        fitting.map((own) => [own.name, own.name]),
        run?.name ?? "",
      );
      if (!run && fitting.length) throw new Error(`There is no run ${named} any more. Choose another.`);
      return run;
    },
  };
}

/**
 * @param {string} title
 * @param {string} key
 */
export function toggle(title, key) {
  const input = make("input", { type: "checkbox" });
  input.addEventListener("change", () => choose({ [key]: input.checked ? "mean" : null }));
  return {
    element: make("label", { className: "control" }, input, title),
    show() {
      input.checked = address().has(key);
    },
  };
}

export function runFilter() {
  const input = make("input", {
    type: "search",
    placeholder: "Filter runs",
    ariaLabel: "Filter runs",
    title: "By name, model, state or key=value",
    oninput: () => choose({ filter: input.value }),
  });
  return {
    element: input,
    /** @param {Run[]} runs */
    apply(runs) {
      const filter = address().get("filter") ?? "";
      if (document.activeElement !== input) input.value = filter;
      return runs.filter((run) => {
        const text = `${run.name} ${run.model} ${run.state} ${run.note}`.toLowerCase();
        const pairs = Object.entries(run.settings).map(([key, value]) => `${key}=${value}`);
        return filter
          .toLowerCase()
          .split(" ")
          .every((word) => text.includes(word) || pairs.includes(word));
      });
    },
  };
}

/**
 * A slider over checkpoints that can play. At its right end it follows the newest.
 * @param {string} key
 * @param {Changes} alsoChanges
 */
export function checkpointSlider(key, alsoChanges = {}) {
  /** @type {number[]} */
  let steps = [];
  let player = 0;
  const go = (/** @type {number} */ place) =>
    choose({ ...alsoChanges, [key]: place < steps.length - 1 ? (steps[place] ?? null) : null });
  const input = make("input", {
    type: "range",
    min: "0",
    ariaLabel: "Checkpoint",
    oninput: () => go(input.valueAsNumber),
  });
  const output = make("output");
  const button = make("button", { type: "button", onclick: () => (player ? stop() : play()) }, "Play");
  const stop = () => {
    clearInterval(player);
    player = 0;
    button.textContent = "Play";
  };
  const play = () => {
    if (input.valueAsNumber >= steps.length - 1) go(0);
    button.textContent = "Pause";
    player = setInterval(
      () => (input.valueAsNumber >= steps.length - 1 ? stop() : go(input.valueAsNumber + 1)),
      PLAY_INTERVAL_MS,
    );
  };
  input.style.width = "220px";
  const element = make("div", { className: "control", hidden: true }, labelled("Checkpoint", input, output), button);
  return {
    element,
    stop,
    /**
     * Returns the step that it names: the last up to the wanted one, or else the first.
     * @param {number[]} known
     */
    show(known, wanted = Number(address().get(key) ?? Infinity), words = "step") {
      steps = known;
      const place = Math.max(
        0,
        steps.findLastIndex((step) => step <= wanted),
      );
      const text = `${words} ${number(steps[place] ?? 0)}`;
      Object.assign(input, { max: String(Math.max(0, steps.length - 1)), value: String(place), ariaValueText: text });
      output.value = text;
      element.hidden = !steps.length;
      button.disabled = input.disabled = steps.length < 2;
      return steps[place] ?? null;
    },
  };
}
