// All that a user chooses lives after the # of the address, so a refresh, new data or a shared link loses none of it.

import { make } from "./dom.js";

const DEFAULT_RUNS = 4;
const ID = "id.";
const ID_LENGTH = 8;

/** The address's keys for each route's parameters. They differ, so that each view keeps its own place. */
export const GALLERIES = {
  samples: {
    run: "of",
    recipe: "recipe",
    step: "at",
    start: "start",
    pages: "pages",
    filters: { rule: "rule", verdict: "verdict", copy: "copy" },
  },
  answers: {
    run: "by",
    recipe: "asked",
    step: "when",
    start: "from",
    pages: "answer-pages",
    filters: { rule: "having", group: "group", verdict: "judged", code: "code", position: "position" },
  },
};
const RUN_KEYS = ["run", GALLERIES.samples.run, GALLERIES.answers.run];

export function address() {
  return new URLSearchParams(location.hash.slice(1));
}

/**
 * The address with some values changed. Null and the empty text remove one.
 * @param {Changes} changes
 */
export function linkTo(changes) {
  const values = address();
  for (const [key, value] of Object.entries(changes)) {
    values.delete(key);
    if (Array.isArray(value)) for (const item of value) values.append(key, item);
    else if (value !== null && value !== "") values.set(key, String(value));
  }
  return `#${values}`;
}

/**
 * A link that changes some values, and keeps the others as they are when it is used.
 * @param {Changes} changes
 * @param {Partial<HTMLAnchorElement>} properties
 * @param {string} text
 */
export function link(changes, properties, text) {
  const element = make("a", { ...properties, href: linkTo(changes) }, text);
  element.onpointerdown = element.onfocus = () => element.setAttribute("href", linkTo(changes));
  return element;
}

/**
 * Changes the address without a step in the browser's history.
 * @param {Changes} changes
 */
export function choose(changes) {
  location.replace(linkTo(changes));
}

/**
 * The selected runs' names. A run's place is its colour, so one that leaves leaves a gap.
 * @param {Run[]} runs
 */
export function slots(runs) {
  return address()
    .getAll("run")
    .map((name) => (runs.some((run) => run.name === name) ? name : ""));
}

/** @param {Run[]} runs */
export function selected(runs) {
  return slots(runs).flatMap((name) => runs.filter((run) => run.name === name));
}

/**
 * @param {Run[]} runs
 * @param {string[]} names
 * @param {boolean} wanted
 */
export function select(runs, names, wanted) {
  const places = slots(runs).map((name) => (wanted || !names.includes(name) ? name : ""));
  for (const name of wanted ? names.filter((name) => !places.includes(name)) : []) {
    places[places.includes("") ? places.indexOf("") : places.length] = name;
  }
  while (places.length > 1 && places.at(-1) === "") places.pop();
  choose({ run: places.length ? places : [""] });
}

/**
 * Selects the newest runs, once, if the address has never named any.
 * @param {Run[]} runs
 */
export function selectByDefault(runs) {
  if (runs.length && !address().has("run")) choose({ run: runs.slice(-DEFAULT_RUNS).map((run) => run.name) });
}

/**
 * Records in the address the id of each run that it names, and follows a recorded id to its run's present name. So a
 * link outlives a renaming, even if another run takes the old name.
 * @param {Run[]} runs
 */
export function followRenames(runs) {
  const before = address();
  const idOf = (/** @type {Run | undefined} */ run) => run?.id.slice(0, ID_LENGTH);
  const now = (/** @type {string} */ name) => runs.find((run) => idOf(run) === before.get(ID + name))?.name ?? name;
  const after = new URLSearchParams();
  for (const [key, value] of before) {
    // The zoom of one run's chart has the run's name in its key.
    const renamed = key.replace(/(?<=^zoom\.[^:]*:).*/, now);
    if (!key.startsWith(ID)) after.append(renamed, RUN_KEYS.includes(key) ? now(value) : value);
  }
  for (const name of RUN_KEYS.flatMap((key) => after.getAll(key))) {
    const id = idOf(runs.find((run) => run.name === name)) ?? before.get(ID + name);
    if (id) after.set(ID + name, id);
  }
  if (String(after) !== String(before)) history.replaceState(null, "", `#${after}`);
}

/**
 * The changes that set all of a gallery's filters, and go to its first page.
 * @param {Target["route"]} route
 * @param {Filters} filters
 * @returns {Changes}
 */
export function withFilters(route, filters) {
  const keys = GALLERIES[route];
  const values = Object.entries(keys.filters).map(([name, key]) => [key, filters[name] ?? null]);
  return { ...Object.fromEntries(values), [keys.start]: null, [keys.pages]: null, follow: null };
}

/**
 * The changes that open what lies behind a point or a cell.
 * @param {Target} target
 * @param {number} step
 */
export function opening({ route, run, recipe, filters }, step) {
  const keys = GALLERIES[route];
  return { view: route, [keys.run]: run, [keys.recipe]: recipe, [keys.step]: step, ...withFilters(route, filters) };
}
