import { address, choose, link } from "./address.js";
import { fetchJson, reason, url } from "./api.js";
import { hint, make, refill } from "./dom.js";
import { number } from "./format.js";
import { galleryView, placeOf } from "./gallery.js";

const LEVELS = { c3: "C3", c2: "C2", valid: "a valid row", invalid: "no valid row" };
const LEVELS_BY_RULE = { c3: "C3", c2: "C2", valid: "only a row", invalid: "no row" };
const CORRECTNESS = { right: "right", wrong: "wrong" };
const COPIES = { matrix: "copied matrix", row: "copied row", none: "no copy" };
const KEY =
  "Shapes 0 to 6 are a circle, triangle, square, diamond, star, cross and wedge. Colour runs from dark violet (0) to yellow (9), and ? is a malformed object. Point at an object for its shape, size and colour as numbers. A panel's slots are 0 to 8, row by row.";

/** @param {string} svg a drawing by the server, which holds no user's text */
function drawing(svg) {
  return new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
}

/** Once a rule is chosen, a matrix is judged by that alone. */
function levels() {
  return address().has("rule") ? LEVELS_BY_RULE : LEVELS;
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
 * @param {string[]} rules
 * @param {string[]} chosen
 */
function rulesOfRow(rules, chosen) {
  const words = rules.flatMap((rule) => [", ", chosen.includes(rule) ? make("mark", {}, rule) : rule]).slice(1);
  return rules.length ? make("div", {}, ...words) : make("div", { className: "note" }, "no rule");
}

/**
 * @param {Sample} sample
 * @param {Run} run
 * @param {SamplePage} page
 * @param {boolean} followed
 */
function sampleCard(sample, run, page, followed) {
  const { index, step } = sample;
  const id = `${followed ? "frame" : "sample"}-${step}-${index}`;
  const title = make(
    "h2",
    {},
    followed ? `Step ${number(step)}` : `#${index}`,
    badge({ ...levels(), ...CORRECTNESS }, sample.verdict, sample.verdict),
    sample.copy === "none" ? null : badge(COPIES, sample.copy, "copy"),
  );
  const source = { run: run.name, recipe: page.recipe, step, index };
  const downloads = ["svg", "csv"].map((format) =>
    make("a", { id: `${id}-${format}`, href: url(`sample.${format}`, source), download: "" }, format.toUpperCase()),
  );
  const follow = followed ? null : link({ ...placeOf("samples", run, page), follow: index }, { id }, "Follow");
  const rows = sample.rows.map((rules) => rulesOfRow(rules, sample.chosen));
  return make(
    "section",
    { className: "card sample" },
    make("div", { className: "card-head" }, title, follow, ...downloads),
    make("div", { className: "drawing" }, drawing(sample.drawing), make("div", { className: "rows" }, ...rows)),
    sample.truth
      ? make("div", { className: "truth note" }, drawing(sample.truth), `The true answer: ${sample.puzzleRule}`)
      : null,
    sample.mistake ? make("p", { className: "mistake" }, sample.mistake) : null,
  );
}

/** One sample through the checkpoints. It lies over the gallery, which so keeps its place. */
function followed() {
  const element = make("dialog", { ariaLabel: "One sample through the checkpoints" });
  element.addEventListener("close", () => !element.open && address().has("follow") && choose({ follow: null }));
  let shown = "";
  return {
    element,
    /**
     * @param {Run} run
     * @param {SamplePage} page
     */
    async update(run, page) {
      const index = address().get("follow");
      if (index === null) return element.close();
      const source = url("follow", { run: run.name, recipe: page.recipe, rule: address().get("rule"), index });
      const content = JSON.stringify([source, page.recipes]);
      if (content !== shown) {
        const noise = page.freshNoise
          ? "This recipe draws fresh noise at each checkpoint, so these are unrelated."
          : "Each is drawn from the same noise.";
        const frames = await fetchJson(source).then(
          (samples) => {
            shown = content;
            return /** @type {Sample[]} */ (samples).map((sample) => sampleCard(sample, run, page, true));
          },
          (failure) => {
            shown = "";
            return [hint(reason(failure))];
          },
        );
        const back = link({ follow: null }, { id: "all-samples" }, "Back to all samples");
        refill(
          element,
          make("p", {}, `Sample #${index} through the checkpoints. ${noise} `, back),
          make("div", { className: "samples" }, ...frames),
        );
      }
      if (element.isConnected && !element.open) element.showModal();
    },
  };
}

export function samplesView() {
  return galleryView(
    /** @satisfies {Gallery<SamplePage>} */ ({
      route: "samples",
      domain: "matrices",
      key: KEY,
      overlay: followed(),
      items: (/** @type {SamplePage} */ page) => page.samples,
      cards: (page, run) => page.samples.map((sample) => sampleCard(sample, run, page, false)),
      options(page) {
        const completes = page.recipes.find((own) => own.id === page.recipe)?.task === "complete";
        return {
          rule: page.rules.filter((rule) => rule.id).map((rule) => [rule.id, rule.label]),
          verdict: Object.entries(completes ? CORRECTNESS : levels()),
          copy: completes ? [] : Object.entries(COPIES),
        };
      },
      scope: (page, { rule }) => (rule ? `By ${page.rules.find((own) => own.id === rule)?.label}:` : "By any rule:"),
      whenEmpty: (page) => [page.whenEmpty.text, page.whenEmpty.commands],
      withoutRuns: () => hint("No run draws matrices. For eight-choice puzzles, see Answers."),
    }),
  );
}
