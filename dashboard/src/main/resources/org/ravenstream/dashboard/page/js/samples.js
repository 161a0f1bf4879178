import { address, linkTo } from "./address.js";
import { fetchJson, reason, url } from "./api.js";
import { checkpointSlider, menu, runMenuOf } from "./controls.js";
import { coalesced, hint, make, refill } from "./dom.js";
import { number } from "./format.js";

const VERDICTS = { c3: "C3", c2: "C2", valid: "a valid row", invalid: "no valid row" };
const COPIES = { matrix: "copied matrix", row: "copied row", none: "no copy" };
const KEY =
  "Colour runs from dark violet (0) to yellow (9), and ? is a malformed object. Point at an object for its shape, size and colour as numbers.";

/** @param {string} svg a drawing by the server, which holds no user's text */
function drawing(svg) {
  return new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
}

/**
 * @param {Record<string, string>} labels
 * @param {string} key
 * @param {string} className
 */
function badge(labels, key, className) {
  return labels[key] ? make("span", { className: `badge ${className}` }, labels[key]) : null;
}

/**
 * @param {Sample} sample
 * @param {Changes} source its run and recipe
 * @param {boolean} followed
 */
function sampleCard(sample, source, followed) {
  const { index, step } = sample;
  const id = `sample-${step}-${index}`;
  const title = make(
    "h2",
    {},
    followed ? `Step ${number(step)}` : `#${index}`,
    badge(VERDICTS, sample.verdict, sample.verdict),
    sample.copy === "none" ? null : badge(COPIES, sample.copy, "copy"),
  );
  const links = ["svg", "csv"].map((format) =>
    make(
      "a",
      { id: `${id}-${format}`, href: url(`sample.${format}`, { ...source, step, index }), download: "" },
      format.toUpperCase(),
    ),
  );
  const rows = sample.rows.map((rules) =>
    make("div", { className: rules.length ? "" : "note" }, rules.join(", ") || "no rule"),
  );
  return make(
    "section",
    { className: "card sample" },
    make(
      "div",
      { className: "card-head" },
      title,
      followed ? null : make("a", { id, href: linkTo({ follow: index }) }, "Follow"),
      ...links,
    ),
    make("div", { className: "drawing" }, drawing(sample.drawing), make("div", { className: "rows" }, ...rows)),
    sample.truth
      ? make("div", { className: "truth note" }, drawing(sample.truth), `The true answer: ${sample.puzzleRule}`)
      : null,
  );
}

/**
 * @param {SamplePage} page
 * @param {Changes} source
 */
function gallery(page, source) {
  if (!page.steps.length) return [hint("No samples are scored yet. They follow each checkpoint.")];
  const links = [
    address().has("start")
      ? make("a", { id: "first-samples", href: linkTo({ start: null }) }, "Back to the first")
      : null,
    page.next === null ? null : make("a", { id: "more-samples", href: linkTo({ start: page.next }) }, "More samples"),
  ];
  const none =
    page.next === null
      ? "No sample of this checkpoint passes the filters. Loosen them, or move the slider."
      : "None so far passes the filters.";
  return [
    page.samples.length
      ? make("div", { className: "samples" }, ...page.samples.map((sample) => sampleCard(sample, source, false)))
      : hint(none),
    make("div", { className: "controls" }, ...links),
  ];
}

/**
 * @param {SamplePage} page
 * @param {Changes} source
 * @param {string} index
 */
async function history(page, source, index) {
  const samples = /** @type {Sample[]} */ (await fetchJson(url("follow", { ...source, index })));
  const noise = page.freshNoise
    ? "This recipe draws fresh noise at each checkpoint, so these are unrelated."
    : "Each is drawn from the same noise.";
  return [
    make(
      "p",
      {},
      `Sample #${index} through the checkpoints. ${noise} `,
      make("a", { id: "all-samples", href: linkTo({ follow: null }) }, "Back to all samples"),
    ),
    make("div", { className: "samples" }, ...samples.map((sample) => sampleCard(sample, source, true))),
  ];
}

/** @returns {View} */
export function samplesView() {
  const afresh = () => ({ start: null, follow: null });
  const runMenu = runMenuOf("of", "matrices", () => ({ ...afresh(), recipe: null, at: null }));
  const [recipeMenu, ruleMenu, verdictMenu, copyMenu] = [
    menu("Recipe", "recipe", afresh),
    menu("Rule", "rule", afresh),
    menu("Verdict", "verdict", afresh),
    menu("Copy", "copy", afresh),
  ];
  const slider = checkpointSlider("at", afresh());
  const body = make("div", {}, hint("Fetching samples"));
  /** @type {Run[]} */
  let known = [];
  let shown = "";

  const load = coalesced(async () => {
    const asked = address();
    const run = runMenu.show(known);
    if (!run) return refill(body, hint("No run draws matrices. For eight-choice puzzles, see Answers."));
    const filters = Object.fromEntries(
      ["recipe", "rule", "verdict", "copy", "start"].map((key) => [key, asked.get(key)]),
    );
    const page = /** @type {SamplePage} */ (
      await fetchJson(url("samples", { ...filters, run: run.name, step: asked.get("at") }))
    );
    recipeMenu.show(
      page.recipes.map((recipe) => [recipe.id, recipe.label]),
      page.recipe,
    );
    ruleMenu.show([["", "any"], ...page.rules.map((label, id) => [String(id), label])]);
    slider.show(page.steps, page.step ?? Infinity);
    const follow = asked.get("follow");
    const content = JSON.stringify([String(asked), page.samples, page.next, page.steps.length]);
    if (content === shown) return;
    const source = { run: run.name, recipe: page.recipe };
    refill(body, ...(follow === null ? gallery(page, source) : await history(page, source, follow)));
    shown = content;
  });

  return {
    element: make(
      "div",
      {},
      make(
        "div",
        { className: "controls" },
        ...[runMenu, recipeMenu, slider, ruleMenu, verdictMenu, copyMenu].map((control) => control.element),
      ),
      make("p", { className: "note" }, KEY),
      body,
    ),
    update(runs) {
      known = runs;
      verdictMenu.show([["", "any"], ...Object.entries(VERDICTS)]);
      copyMenu.show([["", "any"], ...Object.entries(COPIES)]);
      return load().catch((failure) => {
        shown = "";
        body.replaceChildren(hint(reason(failure)));
        dispatchEvent(new Event("stale"));
      });
    },
    close: slider.stop,
  };
}
