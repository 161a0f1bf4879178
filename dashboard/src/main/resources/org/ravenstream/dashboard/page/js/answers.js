import { address, linkTo } from "./address.js";
import { fetchJson, reason, url } from "./api.js";
import { checkpointSlider, menu, runMenuOf } from "./controls.js";
import { coalesced, hint, make, refill } from "./dom.js";
import { number } from "./format.js";

const CONTEXT = 8;
const VERDICTS = [
  ["", "any"],
  ["right", "right"],
  ["wrong", "wrong"],
];
const KEY =
  "Under each candidate is the model's probability. A split's first puzzles also show each of the first six panels as the inferrer draws it when it is masked.";
const NO_RUNS = "No run answers eight-choice puzzles. Start one with raven train --name pictures --model arii-tiny.";

/**
 * @param {string} src
 * @param {string} alt
 */
function picture(src, alt) {
  return make("img", { src, alt });
}

/**
 * @param {Answer} answer
 * @param {string} src
 * @param {number} place
 */
function candidate(answer, src, place) {
  const marks = [place === answer.choice ? "chosen" : "", place === answer.target ? "true" : ""].filter(Boolean);
  return make(
    "figure",
    { className: marks.join(" ") },
    picture(src, `Candidate ${place}`),
    make("figcaption", {}, [(answer.probabilities[place] ?? 0).toFixed(2), ...marks].join(" ")),
  );
}

/** @param {Answer} answer */
function answerCard(answer) {
  const verdict = answer.choice === answer.target ? "right" : "wrong";
  const context = answer.panels.slice(0, CONTEXT).map((src, place) => picture(src, `Panel ${place}`));
  const drawn = answer.reconstructions.map((src, place) => picture(src, `Reconstruction of panel ${place}`));
  const puzzle = [
    make(
      "div",
      { className: "puzzle" },
      make("div", { className: "panels" }, ...context, make("span", {}, "?")),
      drawn.length
        ? make("figure", {}, make("div", { className: "panels" }, ...drawn), make("figcaption", {}, "reconstructed"))
        : null,
    ),
    make(
      "div",
      { className: "candidates" },
      ...answer.panels.slice(CONTEXT).map((src, place) => candidate(answer, src, place)),
    ),
  ];
  return make(
    "section",
    { className: "card sample answer" },
    make("h2", {}, `#${answer.index}`, make("span", { className: `badge ${verdict}` }, verdict)),
    make("p", { className: "note" }, [answer.group, ...answer.rules].join(", ")),
    ...(context.length
      ? puzzle
      : [hint(`It chose ${answer.choice}, and ${answer.target} is right. To see the puzzle, import its dataset.`)]),
  );
}

/** @param {AnswerPage} page */
function gallery(page) {
  if (page.step === null) return [hint("No puzzles are answered yet. They follow each checkpoint.")];
  return [
    page.answers.length
      ? make("div", { className: "samples", ariaLabel: `Step ${number(page.step)}` }, ...page.answers.map(answerCard))
      : hint("No answer here passes the filters. Loosen them, or move the slider."),
    make(
      "div",
      { className: "controls" },
      address().has("from")
        ? make("a", { id: "first-answers", href: linkTo({ from: null }) }, "Back to the first")
        : null,
      page.next === null ? null : make("a", { id: "more-answers", href: linkTo({ from: page.next }) }, "More answers"),
    ),
  ];
}

/** @returns {View} */
export function answersView() {
  const afresh = () => ({ from: null });
  const runMenu = runMenuOf("by", "choices", () => ({ ...afresh(), asked: null, having: null, when: null }));
  const [recipeMenu, ruleMenu, verdictMenu] = [
    menu("Recipe", "asked", afresh),
    menu("Rule", "having", afresh),
    menu("Verdict", "judged", afresh),
  ];
  const slider = checkpointSlider("when");
  const body = make("div", {}, hint("Fetching answers"));
  /** @type {Run[]} */
  let known = [];
  let shown = "";

  const load = coalesced(async () => {
    const asked = address();
    const run = runMenu.show(known);
    if (!run) return refill(body, hint(NO_RUNS));
    const source = url("answers", {
      run: run.name,
      recipe: asked.get("asked"),
      rule: asked.get("having"),
      verdict: asked.get("judged"),
      step: asked.get("when"),
      start: asked.get("from"),
    });
    const page = /** @type {AnswerPage} */ (await fetchJson(source));
    recipeMenu.show(
      page.recipes.map((recipe) => [recipe.id, recipe.label]),
      page.recipe,
    );
    ruleMenu.show([["", "any"], ...page.rules.map((rule) => [rule, rule])]);
    slider.show(page.steps, page.step ?? Infinity);
    const content = JSON.stringify([String(asked), run.id, page.step, page.next, page.answers.length]);
    if (content !== shown) refill(body, ...gallery(page));
    shown = content;
  });

  return {
    element: make(
      "div",
      {},
      make(
        "div",
        { className: "controls" },
        ...[runMenu, recipeMenu, slider, ruleMenu, verdictMenu].map((control) => control.element),
      ),
      make("p", { className: "note" }, KEY),
      body,
    ),
    update(runs) {
      known = runs;
      verdictMenu.show(VERDICTS);
      return load().catch((failure) => {
        shown = "";
        body.replaceChildren(hint(reason(failure)));
        dispatchEvent(new Event("stale"));
      });
    },
    close: slider.stop,
  };
}
