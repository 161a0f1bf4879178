// All that a user chooses lives after the # of the address, so a refresh, new data or a shared link loses none of it.

const DEFAULT_RUNS = 4;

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
 * Keeps a run selected, in its colour, when it gets another name.
 * @param {Run[]} before
 * @param {Run[]} after
 */
export function followRenames(before, after) {
  const now = (/** @type {string | null} */ name) =>
    after.find((run) => run.id === before.find((old) => old.name === name)?.id)?.name ?? name;
  const [names, of] = [address().getAll("run"), address().get("of")];
  if ([...names, of].some((name) => now(name) !== name))
    choose({ run: names.map((name) => now(name) ?? ""), of: now(of) });
}

/**
 * @param {Target} target
 * @param {number} step
 */
export function linkToSamples(target, step) {
  return linkTo({
    view: "samples",
    of: target.run,
    recipe: target.recipe,
    at: step,
    rule: target.rule,
    verdict: target.verdict,
    copy: target.copy,
    start: null,
    follow: null,
  });
}
