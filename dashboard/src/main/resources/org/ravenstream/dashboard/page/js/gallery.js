// What Samples and Answers share: the choice of a run, a recipe and a checkpoint, filters, counts, and pages of cards.

import { address, choose, GALLERIES, link, withFilters } from "./address.js";
import { fetchJson, reason, url } from "./api.js";
import { advice } from "./commands.js";
import { checkpointSlider, menu, runMenuOf } from "./controls.js";
import { coalesced, hint, make, refill } from "./dom.js";
import { number } from "./format.js";

/**
 * @template {GalleryPage} P
 * @param {Gallery<P>} gallery
 * @returns {View}
 */
export function galleryView(gallery) {
  const { route } = gallery;
  const keys = GALLERIES[route];
  const filters = () =>
    Object.fromEntries(Object.entries(keys.filters).map(([name, key]) => [name, address().get(key)]));
  const afresh = () => withFilters(route, filters());
  /** @type {{page: P, cards: HTMLElement[]}[]} */
  let pages = [];

  const runMenu = runMenuOf(keys.run, gallery.domain, () => ({ ...afresh(), [keys.recipe]: null, [keys.step]: null }));
  const recipeMenu = menu("Recipe", keys.recipe, afresh);
  const slider = checkpointSlider(keys.step, { [keys.start]: null });
  const filterMenus = Object.entries(keys.filters).map(([name, key]) => ({
    name,
    ...menu(name.charAt(0).toUpperCase() + name.slice(1), key, afresh),
  }));
  const controls = make("div", { className: "controls", hidden: true });
  const above = make("div", {}, hint(`Fetching ${route}`));
  const grid = make("div", { className: "samples" });
  const below = make("div", { className: "controls" });
  /** @type {Run[]} */
  let known = [];
  let [requested, dealt, framed] = ["", "", ""];

  /** @param {HTMLElement} message */
  function showOnly(message) {
    [pages, requested, dealt, framed] = [[], "", "", ""];
    refill(above, message);
    grid.replaceChildren();
    below.replaceChildren();
  }

  /**
   * Later pages are added to the cards that are there, so that the reader stays where they are.
   * @param {Run} run
   * @param {P} first
   * @param {Changes} parameters
   */
  async function deal(run, first, parameters) {
    const pinned = { ...parameters, recipe: first.recipe, step: first.step };
    const content = JSON.stringify([pinned, first.counts, first.next, gallery.items(first)]);
    const withCards = (/** @type {P} */ page) => ({ page, cards: gallery.cards(page, run) });
    const wanted = Math.max(1, Number(address().get(keys.pages)) || 1);
    const next = content === dealt ? pages.slice(0, wanted) : [withCards(first)];
    for (let start = next.at(-1)?.page.next; next.length < wanted && start; start = next.at(-1)?.page.next)
      next.push(withCards(/** @type {P} */ (await fetchJson(url(route, { ...pinned, start })))));
    const cards = next.flatMap((own) => own.cards);
    if (content === dealt && next.length >= pages.length) grid.append(...cards.slice(grid.children.length));
    else refill(grid, ...cards);
    [pages, dealt] = [next, content];
  }

  /**
   * Says where the page differs from what was asked for, and what else there is.
   * @param {P} page
   */
  function detours(page) {
    const [recipe, step] = [address().get(keys.recipe), address().get(keys.step)];
    const label = page.recipes.find((own) => own.id === page.recipe)?.label;
    const ways = (/** @type {(steps: number[]) => number | undefined} */ stepOf) =>
      page.recipes.flatMap((own) => {
        const at = stepOf(own.steps);
        const changes = { ...afresh(), [keys.recipe]: own.id, [keys.step]: at ?? null };
        return at === undefined ? [] : [" ", link(changes, {}, `See ${own.label} at step ${number(at)}.`)];
      });
    const notice = (/** @type {(Node | string)[]} */ ...words) => make("p", { className: "notice" }, ...words);
    if (page.recipes.every((own) => !own.steps.length)) return [advice(...gallery.whenEmpty(page))];
    return [
      recipe === null || recipe === page.recipe ? null : notice(`This run has no such recipe, so this is ${label}.`),
      page.step === null ? notice(`${label} has no ${route} yet.`, ...ways((steps) => steps.at(-1))) : null,
      page.step === null || step === null || Number(step) === page.step
        ? null
        : notice(
            `${label} has no ${route} at step ${number(Number(step))}, so this is step ${number(page.step)}.`,
            ...ways((steps) => steps.find((own) => own === Number(step))),
          ),
    ];
  }

  /**
   * The figures of the charts, each a link to what it counts.
   * @param {P} page
   */
  function counts(page) {
    const items = page.counts.map(({ count, total, what, filters: own }, i) => {
      const text = `${number(count)} of ${number(total)} ${what}`;
      const changes = withFilters(route, { ...filters(), verdict: null, copy: null, ...own });
      return make("li", {}, count ? link(changes, { id: `count-${i}` }, text) : text);
    });
    const title = make("li", {}, gallery.scope(page, filters()));
    return items.length ? make("ul", { className: "counts" }, title, ...items) : null;
  }

  /**
   * @param {Run} run
   * @param {P} first
   */
  function frame(run, first) {
    const hasMore = pages.at(-1)?.page.next !== null;
    const content = JSON.stringify([String(address()), dealt, pages.length, first.recipes, gallery.whenEmpty(first)]);
    // Redrawing what has not changed could swallow a click.
    if (content === framed) return;
    framed = content;
    const none = make(
      "p",
      { className: "hint" },
      hasMore ? "None so far passes the filters. " : "None at this checkpoint passes the filters. ",
      link(withFilters(route, {}), {}, "Clear the filters"),
    );
    refill(above, ...detours(first), counts(first), first.step === null || grid.children.length ? null : none);
    const more = { ...placeOf(route, run, first), [keys.pages]: pages.length + 1 };
    refill(
      below,
      address().has(keys.start) ? link(afresh(), { id: `first-${route}` }, "Back to the first") : null,
      hasMore ? link(more, { id: `more-${route}` }, `More ${route}`) : null,
    );
  }

  /**
   * Each task has its own verdicts and copies, so another run or recipe may lack the chosen ones.
   * @param {P} page
   */
  function lostFilters(page) {
    const chosen = filters();
    const isOffered = (/** @type {string} */ name) =>
      gallery.options(page)[name]?.some(([own]) => own === chosen[name]);
    return ["verdict", "copy"].filter((name) => chosen[name] && !isOffered(name));
  }

  const load = coalesced(async () => {
    controls.hidden = !known.some((run) => run.domain === gallery.domain);
    const asked = address();
    const request = [keys.run, keys.recipe, keys.step, keys.start].map((key) => asked.get(key));
    const wanted = JSON.stringify([request, filters()]);
    try {
      const run = runMenu.show(known);
      if (!run) return showOnly(gallery.withoutRuns());
      const [, recipe = null, step = null, start = null] = request;
      const parameters = { ...filters(), run: run.name, recipe, step, start };
      const first = /** @type {P} */ (await fetchJson(url(route, parameters)));
      // The address may have changed meanwhile, and then its own request follows.
      const lost = String(address()) === String(asked) ? lostFilters(first) : [];
      if (lost.length)
        return choose(withFilters(route, { ...filters(), ...Object.fromEntries(lost.map((name) => [name, null])) }));
      recipeMenu.show(
        first.recipes.map((own) => [own.id, own.label]),
        first.recipe ?? "",
      );
      slider.show(first.recipes.find((own) => own.id === first.recipe)?.steps ?? [], first.step ?? Infinity);
      for (const { name, show } of filterMenus) show([["", "any"], ...(gallery.options(first)[name] ?? [])]);
      await deal(run, first, parameters);
      frame(run, first);
      requested = wanted;
      await gallery.overlay?.update(run, first);
    } catch (failure) {
      // Old cards may stand while a banner says that they are old, but not those of another request.
      if (wanted !== requested) showOnly(hint(reason(failure)));
      dispatchEvent(new Event("stale"));
      if (wanted === requested) throw failure;
    }
  });

  controls.append(...[runMenu, recipeMenu, slider, ...filterMenus].map((control) => control.element));
  const key = make("p", { className: "note" }, gallery.key);
  return {
    element: make("div", {}, controls, key, above, grid, below, gallery.overlay?.element ?? null),
    update(runs) {
      known = runs;
      return load();
    },
    close: slider.stop,
  };
}

/**
 * Holds the address to what a page shows, which a newer checkpoint would otherwise replace under its reader.
 * @param {Target["route"]} route
 * @param {Run} run
 * @param {GalleryPage} page
 */
export function placeOf(route, run, page) {
  const keys = GALLERIES[route];
  return { [keys.run]: run.name, [keys.recipe]: page.recipe, [keys.step]: page.step };
}
