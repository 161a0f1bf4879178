import { axisOptions } from "./axes.js";
import { make } from "./dom.js";
import { colourOf, dashOf, legendItem, paintOver, paintUnder } from "./paint.js";
import { Pointer } from "./pointer.js";

const HEIGHT = 250;
const LEAST_DRAG = 6;

/**
 * @param {number[]} values
 * @returns {Span}
 */
function extent(values) {
  return [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), -Infinity)];
}

/**
 * @param {Plot} plot
 * @returns {Span}
 */
function spanOfX(plot) {
  const [low, high] = extent(plot.series.flatMap((series) => series.x));
  if (low > high) return [1, 10];
  if (plot.x.categories.length) return [-0.3, plot.x.categories.length - 0.7];
  const share = plot.series.every((series) => series.style === "line" || series.style === "faint") ? 0.01 : 0.05;
  const margin = plot.x.log ? (high / low) ** share : (high - low) * share;
  if (plot.x.log) return low === high ? [low / 2, high * 2] : [low / margin, high * margin];
  return low === high ? [low - 1, high + 1] : [low - margin, high + margin];
}

/**
 * Covers what is in sight and, unless zoomed, the reference lines.
 * @param {Plot} plot
 * @param {Span | null} zoom
 * @returns {Span}
 */
export function spanOfY(plot, zoom) {
  const values = plot.series
    .flatMap((series) => [series.y, series.low, series.high].flat())
    .filter((value) => value !== null);
  const [low, high] = extent([...values, ...(zoom ? [] : plot.references.map((guide) => guide.at))]);
  if (low > high) return [0, 1];
  if (plot.y.log) return [low / 1.2, high * 1.2];
  const margin = 0.07 * (high - low || Math.abs(high) || 1);
  return [low >= 0 ? Math.max(-0.2 * margin, low - margin) : low - margin, high + margin];
}

/** A plot on uPlot, with its legend. Dragging across it zooms. */
export class PlotView {
  #frame = make("div", { className: "plot", tabIndex: 0, role: "application" });
  #legend = make("ul", { className: "legend" });
  #unlabelled = make("p", { className: "note" });
  element = make("div", {}, this.#frame, this.#legend, this.#unlabelled);
  #onZoom;
  #pointer;
  #redraw = () => {};
  #width = 0;
  #resizes = new ResizeObserver(() => this.#frame.clientWidth !== this.#width && this.#redraw());
  /** @type {uPlot | undefined} */
  #chart;
  #dragging = false;
  #stale = false;

  /** @param {(span: Span | null) => void} onZoom */
  constructor(onZoom) {
    this.#onZoom = onZoom;
    this.#pointer = new Pointer(this.#frame, onZoom);
    this.#resizes.observe(this.#frame);
    this.#frame.addEventListener("pointerdown", () => this.#holdStill());
  }

  /**
   * @param {Plot} plot
   * @param {Span | null} zoom
   */
  draw(plot, zoom) {
    this.#redraw = () => this.draw(plot, zoom);
    this.#stale = this.#dragging;
    if (this.#dragging || !this.#frame.clientWidth) return;
    this.#width = this.#frame.clientWidth;
    this.#frame.ariaLabel = `${plot.title}. Arrow keys read the points, Enter opens their samples, plus zooms in and minus out.`;
    const lines = plot.series.filter((series) => series.style !== "dots" && series.x.length);
    const data = lines.length ? uPlot.join(lines.map((series) => [series.x, series.y])) : [spanOfX(plot), [null, null]];
    this.#chart?.destroy();
    this.#chart = new uPlot(this.#options(plot, lines, zoom), data, this.#frame);
    this.#pointer.attach(this.#chart, plot);
    const rings = plot.series.some((series) => series.unfinished.length)
      ? [make("li", { className: "note" }, "○ unfinished")]
      : [];
    this.#legend.replaceChildren(...plot.series.filter((series) => series.style !== "faint").map(legendItem), ...rings);
  }

  close() {
    this.#resizes.disconnect();
    this.#chart?.destroy();
  }

  /** New data waits until a drag or click is over. */
  #holdStill() {
    this.#dragging = true;
    const listening = new AbortController();
    const release = () => {
      listening.abort();
      setTimeout(() => {
        this.#dragging = false;
        if (this.#stale) this.#redraw();
      });
    };
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, { signal: listening.signal });
  }

  /**
   * @param {Plot} plot
   * @param {Series[]} lines
   * @param {Span | null} zoom
   */
  #options(plot, lines, zoom) {
    const strokes = lines.map((series) => ({
      stroke: colourOf(series),
      alpha: series.style === "faint" ? 0.25 : 1,
      width: 1.75,
      dash: dashOf(series),
      points: { show: false },
    }));
    const zoomToSelection = (/** @type {uPlot} */ chart) => {
      const { left, width } = chart.select;
      if (width >= LEAST_DRAG) this.#onZoom([chart.posToVal(left, "x"), chart.posToVal(left + width, "x")]);
    };
    const finish = (/** @type {uPlot} */ chart) => {
      const unplaced = paintOver(chart, plot);
      this.#unlabelled.textContent = unplaced.length ? `Other dotted lines: ${unplaced.join("; ")}.` : "";
    };
    const [x, y] = [zoom ?? spanOfX(plot), spanOfY(plot, zoom)];
    return {
      width: this.#width,
      height: HEIGHT,
      padding: [8, 14, 0, 0],
      legend: { show: false },
      cursor: { x: false, y: false, points: { show: false }, drag: { setScale: false, dist: LEAST_DRAG } },
      scales: {
        x: { time: false, distr: plot.x.log ? 3 : 1, range: () => x },
        y: { distr: plot.y.log ? 3 : 1, range: () => y },
      },
      axes: [axisOptions("x", plot.x, x, this.#width), axisOptions("y", plot.y, y, HEIGHT)],
      series: [{}, ...(strokes.length ? strokes : [{}])],
      hooks: {
        drawAxes: [(/** @type {uPlot} */ chart) => paintUnder(chart, plot)],
        draw: [finish],
        setSelect: [zoomToSelection],
      },
    };
  }
}
