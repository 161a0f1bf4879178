import { advice, commands } from "./commands.js";
import { hint, make } from "./dom.js";
import { galleryView } from "./gallery.js";

const CONTEXT = 8;
const KEY =
  "Under each candidate is the model's probability. A split's first puzzles also show each of the first six panels as the inferrer draws it when it is masked.";
const NO_RUNS = "No run answers eight-choice puzzles. To start one:";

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
    answer.codes.length ? make("details", {}, make("summary", {}, "Codes"), answer.codes.join(" ")) : null,
  );
}

/** @param {string[]} values */
function options(values) {
  return values.map((value) => [value, value]);
}

export function answersView() {
  return galleryView(
    /** @satisfies {Gallery<AnswerPage>} */ ({
      route: "answers",
      domain: "choices",
      key: KEY,
      items: (/** @type {AnswerPage} */ page) => page.answers,
      cards: (page) => page.answers.map(answerCard),
      options: (page) => ({
        rule: options(page.rules),
        group: options(page.groups.length > 1 ? page.groups : []),
        verdict: options(["right", "wrong"]),
      }),
      scope: (_, { rule, group, code, position }) =>
        `${[rule, group, code && position && `position ${position}`].filter(Boolean).join(", ") || "All puzzles"}:`,
      whenEmpty: () => ["No puzzles are answered yet. They follow each checkpoint.", []],
      withoutRuns: () => advice(NO_RUNS, [commands()?.pictures]),
    }),
  );
}
