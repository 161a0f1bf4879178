import { address, choose } from "./address.js";
import { fetchJson, isEnding, reason, url } from "./api.js";
import { advice } from "./commands.js";
import { coalesced, hint, make, refill } from "./dom.js";
import { heatmap } from "./heatmap.js";
import { PlotView, spanOfY } from "./plot.js";

/** One chart with its downloads. It fetches only while it is in sight, and only when something has changed. */
export class Card {
  #panel;
  #title;
  #note = make("p", { className: "note" });
  #body = make("div", {}, hint("Loading"));
  #downloads = ["svg", "pdf", "csv"].map((format) => make("a", { download: "", hidden: true }, format.toUpperCase()));
  #reset = make("button", { type: "button", hidden: true, onclick: () => this.#zoomTo(null) }, "Reset zoom");
  #plot;
  #sight = new IntersectionObserver(
    (entries) => {
      this.#inSight = entries.at(-1)?.isIntersecting ?? false;
      this.#load().catch(() => dispatchEvent(new Event("stale")));
    },
    { rootMargin: "100px" },
  );
  #inSight = false;
  /** @type {Changes} */
  #parameters = {};
  #revision = "";
  #shown = "";
  #drawn = "";

  /** @param {Panel} panel */
  constructor(panel) {
    this.#panel = panel;
    this.#title = make("h2", {}, panel.title);
    this.#plot = new PlotView((span) => this.#zoomTo(span));
    this.element = make(
      "section",
      { className: "card", ariaLabel: panel.title },
      make("div", { className: "card-head" }, this.#title, this.#reset, ...this.#downloads),
      this.#note,
      this.#body,
    );
    this.element.dataset.chart = panel.id;
    this.#sight.observe(this.element);
  }

  /**
   * @param {Panel} panel
   * @param {Changes} parameters
   * @param {string} revision changes whenever the selected runs' figures do
   */
  update(panel, parameters, revision) {
    this.#panel = panel;
    if (this.#note.textContent !== panel.note) this.#note.textContent = panel.note;
    this.#parameters = parameters;
    this.#revision = revision;
    return this.#load();
  }

  close() {
    this.#sight.disconnect();
    this.#plot.close();
    this.element.remove();
  }

  /** @param {Span | null} span */
  #zoomTo(span) {
    choose({ [`zoom.${this.#panel.id}`]: span?.map((end) => Number(end.toPrecision(8))).join("~") ?? null });
  }

  /** @returns {Span | null} */
  #zoom() {
    const [from = NaN, to = NaN] = address().get(`zoom.${this.#panel.id}`)?.split("~").map(Number) ?? [];
    return from < to ? [from, to] : null;
  }

  #load = coalesced(async () => {
    const zoom = this.#zoom();
    const parameters = { ...this.#parameters, id: this.#panel.id, from: zoom?.[0] ?? null, to: zoom?.[1] ?? null };
    const wanted = JSON.stringify([parameters, this.#revision, document.documentElement.dataset.theme]);
    // An empty card may have been moved out of sight, and must be able to come back.
    if (!(this.#inSight || this.element.classList.contains("empty") || isEnding()) || wanted === this.#shown) return;
    try {
      this.#draw(/** @type {Plot | Heatmap} */ (await fetchJson(url("chart.json", parameters))), parameters, zoom);
      this.#shown = wanted;
    } catch (failure) {
      // Old figures may stand while a banner says that they are old, but not those of another selection.
      if (!this.#drawn.startsWith(JSON.stringify([parameters]).slice(0, -1))) {
        this.#body.replaceChildren(hint(reason(failure)));
        this.#drawn = "";
      }
      this.#shown = "";
      throw failure;
    }
  });

  /**
   * @param {Plot | Heatmap} chart
   * @param {Changes} parameters
   * @param {Span | null} zoom
   */
  #draw(chart, parameters, zoom) {
    // Redrawing what has not changed could swallow a click.
    const content = JSON.stringify([parameters, chart, this.#panel, document.documentElement.dataset.theme]);
    if (content === this.#drawn) return;
    this.#drawn = content;
    this.#title.textContent = chart.title;
    this.#reset.hidden = !zoom;
    this.element.classList.toggle("empty", chart.empty);
    const [bottom, top] = zoom && chart.type === "plot" ? spanOfY(chart, zoom) : [null, null];
    for (const link of this.#downloads) {
      Object.assign(link, {
        href: url(`chart.${link.text.toLowerCase()}`, { ...parameters, bottom, top }),
        hidden: chart.empty,
        ariaLabel: `${link.text} of ${chart.title}`,
      });
    }
    if (chart.empty) {
      this.#body.replaceChildren(advice(this.#panel.whenEmpty, this.#panel.commands));
    } else if (chart.type === "heatmap") {
      refill(this.#body, ...heatmap(chart, this.#panel.id));
    } else {
      if (!this.#body.contains(this.#plot.element)) this.#body.replaceChildren(this.#plot.element);
      this.#plot.draw(chart, zoom);
    }
  }
}
