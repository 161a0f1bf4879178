// What the routes under api/ answer, and the part of uPlot that the page uses.

interface Run {
  name: string;
  id: string;
  model: string;
  domain: "matrices" | "choices";
  state: string;
  detail: string;
  note: string;
  step: number;
  steps: number;
  secondsLeft: number | null;
  backlog: number;
  revision: number;
  origin: { run: string; step: number } | null;
  figures: Record<string, number | string | undefined>;
  settings: Record<string, string | undefined>;
}
interface LiveWorker {
  role: string;
  host: string;
  device: string;
  work: string;
}
interface Panel {
  id: string;
  title: string;
  note: string;
  whenEmpty: string;
  commands: string[];
}
interface Commands {
  serve: string;
  up: string;
  demo: string;
  pictures: string;
  resume: Record<string, string | undefined>;
}
interface Tick {
  version: number;
  trouble: string;
  last: boolean;
}
interface Target {
  route: "samples" | "answers";
  run: string;
  recipe: string;
  filters: Filters;
}
interface Axis {
  title: string;
  log: boolean;
  categories: string[];
}
interface Guide {
  label: string;
  at: number;
}
interface Series {
  label: string;
  colour: number;
  dash: number;
  style: "line" | "faint" | "marked" | "dots";
  x: number[];
  y: (number | null)[];
  low: (number | null)[];
  high: (number | null)[];
  step: number[];
  unfinished: number[];
  labels: string[];
  targets: (Target | null)[];
}
interface Plot {
  type: "plot";
  title: string;
  empty: boolean;
  x: Axis;
  y: Axis;
  series: Series[];
  references: Guide[];
  marks: Guide[];
}
interface Cell {
  label: string;
  value: number | null;
  low: number | null;
  high: number | null;
  framed: boolean;
  target: Target | null;
}
interface Heatmap {
  type: "heatmap";
  title: string;
  empty: boolean;
  x: Axis;
  y: Axis;
  unit: string;
  min: number;
  max: number;
  step: number;
  frameMeaning: string;
  cells: Cell[];
}
interface Sample {
  step: number;
  index: number;
  verdict: string;
  copy: string;
  rows: string[][];
  chosen: string[];
  drawing: string;
  puzzleRule: string | null;
  truth: string | null;
  mistake: string | null;
}
interface GalleryPage {
  recipes: { id: string; task: string; label: string; steps: number[] }[];
  recipe: string | null;
  step: number | null;
  counts: { count: number; total: number; what: string; filters: Filters }[];
  next: number | null;
}
interface SamplePage extends GalleryPage {
  whenEmpty: { text: string; commands: string[] };
  freshNoise: boolean;
  rules: { id: string; label: string }[];
  samples: Sample[];
}

interface Answer {
  index: number;
  group: string;
  rules: string[];
  target: number;
  choice: number;
  probabilities: number[];
  codes: number[];
  panels: string[];
  reconstructions: string[];
}
interface AnswerPage extends GalleryPage {
  rules: string[];
  groups: string[];
  answers: Answer[];
}

/** What tells Samples from Answers. */
interface Gallery<P extends GalleryPage> {
  route: Target["route"];
  domain: Run["domain"];
  /** How to read a card. */
  key: string;
  overlay?: { element: HTMLElement; update(run: Run, page: P): Promise<void> };
  items(page: P): unknown[];
  cards(page: P, run: Run): HTMLElement[];
  /** For each filter, pairs of a value and its label. */
  options(page: P): Record<string, string[][] | undefined>;
  /** What the counts are of. */
  scope(page: P, filters: Filters): string;
  whenEmpty(page: P): [text: string, commands: string[]];
  withoutRuns(): HTMLElement;
}

/** One of the page's tabs. */
interface View {
  element: HTMLElement;
  update(runs: Run[]): Promise<void>;
  close?(): void;
}

type Changes = Record<string, string | number | string[] | null>;
type Filters = Record<string, string | null | undefined>;
type Span = [number, number];

declare class uPlot {
  constructor(options: object, data: unknown, target: HTMLElement);
  static join(tables: (number | null)[][][]): unknown;
  readonly ctx: CanvasRenderingContext2D;
  readonly bbox: { left: number; top: number; width: number; height: number };
  readonly over: HTMLElement;
  readonly select: { left: number; width: number };
  readonly cursor: { left: number; top: number };
  valToPos(value: number, scale: "x" | "y", inCanvasPixels?: boolean): number;
  posToVal(position: number, scale: "x" | "y"): number;
  destroy(): void;
}
