import { linkTo, opening } from "./address.js";
import { make } from "./dom.js";
import { number, withInterval } from "./format.js";

const REACH = 60;
const MOVES = /** @type {Record<string, Span | undefined>} */ ({
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
});

/** Picks one point of a plot, by mouse or keyboard, tells its value, and opens its samples. */
export class Pointer {
  #tip = make("div", { className: "tip", role: "status", hidden: true });
  #spot = make("div", { className: "spot", hidden: true });
  #onZoom;
  /** @type {{chart: uPlot, plot: Plot} | undefined} */
  #on;
  /** @type {Span | undefined} the places of a series and of one of its points */
  #picked;

  /**
   * @param {HTMLElement} frame
   * @param {(span: Span | null) => void} onZoom
   */
  constructor(frame, onZoom) {
    this.#onZoom = onZoom;
    frame.addEventListener("keydown", (event) => this.#press(event));
    frame.addEventListener("blur", () => this.#pick(undefined));
  }

  /**
   * @param {uPlot} chart
   * @param {Plot} plot
   */
  attach(chart, plot) {
    this.#on = { chart, plot };
    chart.over.append(this.#spot, this.#tip);
    chart.over.addEventListener("mousemove", (event) => this.#pick(this.#nearest(event)));
    chart.over.addEventListener("mouseleave", () => this.#pick(undefined));
    chart.over.addEventListener("click", (event) => {
      this.#pick(this.#nearest(event));
      this.#open();
    });
    // uPlot knows where its scales are only once it has drawn.
    queueMicrotask(() => this.#pick(this.#picked));
  }

  /** @param {MouseEvent} event */
  #nearest(event) {
    if (!this.#on) return undefined;
    const { chart, plot } = this.#on;
    const box = chart.over.getBoundingClientRect();
    /** @type {Span | undefined} */
    let nearest;
    let least = REACH;
    plot.series.forEach((series, which) => {
      series.y.forEach((y, i) => {
        const distance =
          y === null
            ? Infinity
            : Math.hypot(
                box.left + chart.valToPos(series.x[i] ?? 0, "x") - event.clientX,
                box.top + chart.valToPos(y, "y") - event.clientY,
              );
        if (distance < least) [nearest, least] = [[which, i], distance];
      });
    });
    return nearest;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (!this.#on || event.ctrlKey || event.metaKey || event.altKey) return;
    const { chart, plot } = this.#on;
    const move = MOVES[event.key];
    if (move) {
      const [which, i] = this.#picked ?? [0, Infinity];
      const series = (which + move[0] + plot.series.length) % plot.series.length;
      this.#pick([series, Math.max(0, Math.min(i + move[1], (plot.series[series]?.x.length ?? 1) - 1))]);
    } else if (event.key === "Enter") {
      this.#open();
    } else if (event.key === "+" || event.key === "=") {
      const width = chart.over.clientWidth;
      const centre = Math.max(width / 4, Math.min(this.#picked ? this.#spot.offsetLeft : width / 2, (3 * width) / 4));
      this.#onZoom([chart.posToVal(centre - width / 4, "x"), chart.posToVal(centre + width / 4, "x")]);
    } else if (event.key === "-") {
      this.#onZoom(null);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** A list of one value holds for all of a series' points. */
  #point() {
    const [which, i] = this.#picked ?? [-1, -1];
    const series = this.#on?.plot.series[which];
    const y = series?.y[i];
    if (!series || typeof y !== "number") return undefined;
    const shared = Math.min(i, series.targets.length - 1);
    return {
      series,
      i,
      y,
      x: series.x[i] ?? 0,
      step: series.step[i] ?? 0,
      label: series.labels[i] ?? series.labels[0],
      target: series.targets[shared],
    };
  }

  #open() {
    const point = this.#point();
    if (point?.target) location.hash = linkTo(opening(point.target, point.step));
  }

  /** @param {Span | undefined} picked */
  #pick(picked) {
    this.#picked = picked;
    const point = this.#point();
    this.#tip.hidden = this.#spot.hidden = !point;
    if (!this.#on) return;
    const { chart, plot } = this.#on;
    chart.over.style.cursor = point?.target ? "pointer" : "";
    if (!point) return;
    const { series, i } = point;
    this.#tip.textContent = [
      point.label || series.label,
      withInterval(point.y, series.low[i], series.high[i]) + (series.unfinished.includes(i) ? ", unfinished" : ""),
      `${plot.x.title} ${plot.x.categories[point.x] ?? number(point.x)}`,
    ].join("\n");
    const [left, top] = [chart.valToPos(point.x, "x"), chart.valToPos(point.y, "y")];
    const [late, high] = [left > chart.over.clientWidth / 2, top < chart.over.clientHeight / 2];
    Object.assign(this.#spot.style, { left: `${left}px`, top: `${top}px` });
    Object.assign(this.#tip.style, {
      left: `${left}px`,
      top: `${top}px`,
      width: "max-content",
      translate: `${late ? "calc(-100% - 10px)" : "10px"} ${high ? "10px" : "calc(-100% - 10px)"}`,
    });
  }
}
