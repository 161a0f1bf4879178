import { address, choose, followRenames, linkTo, selectByDefault } from "./address.js";
import { answersView } from "./answers.js";
import { fetchJson, isEnding, listen, reason, url } from "./api.js";
import { chartsView } from "./charts.js";
import { advice, command, commands, fetchCommands } from "./commands.js";
import { coalesced, find, make, refill } from "./dom.js";
import { picker } from "./picker.js";
import { runsView } from "./runs.js";
import { samplesView } from "./samples.js";

/** @type {Map<string, [string, () => View]>} */
const VIEWS = new Map([
  ["runs", ["Runs", runsView]],
  ["learning", ["Learning", () => chartsView("learning")]],
  ["rules", ["Rules", () => chartsView("rules")]],
  ["samples", ["Samples", samplesView]],
  ["answers", ["Answers", answersView]],
  ["comparisons", ["Comparisons", () => chartsView("comparisons")]],
  ["metrics", ["All metrics", () => chartsView("metrics")]],
]);
const NO_RUNS = "There are no runs yet. Start one, and it appears here:";
const LOST =
  "The connection is lost, so nothing here is current. This page keeps trying. If its command has ended, run:";
const ENDED = "The command that served this page has ended";
const SERVE_AGAIN = "To serve the page again, run this, and open the address that it prints:";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const sidebar = picker();
const tabs = new Map([...VIEWS].map(([name, [title]]) => [name, make("a", {}, title)]));
/** @type {Run[] | undefined} */
let runs;
/** @type {{name: string, view: View} | undefined} */
let open;
let version = 0;

function showFrame() {
  const asked = address().get("view") ?? "";
  const current = VIEWS.has(asked) ? asked : "learning";
  const dark = (address().get("theme") ?? (prefersDark.matches ? "dark" : "light")) === "dark";
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  Object.assign(find("#theme"), {
    textContent: dark ? "Light" : "Dark",
    onclick: () => choose({ theme: dark ? "light" : "dark" }),
  });
  for (const [name, tab] of tabs)
    Object.assign(tab, { href: linkTo({ view: name }), ariaCurrent: name === current ? "page" : null });
  find("aside").hidden = !runs?.length || ["runs", "samples", "answers"].includes(current);
  return current;
}

async function show() {
  if (runs) followRenames(runs);
  const name = showFrame();
  if (!runs) return;
  if (!runs.length || open?.name !== name) {
    open?.view.close?.();
    const view = runs.length ? VIEWS.get(name)?.[1]() : undefined;
    open = view && { name, view };
    find("main").replaceChildren(view?.element ?? advice(NO_RUNS, [commands()?.demo]));
  }
  selectByDefault(runs);
  await Promise.all([sidebar.update(runs), open?.view.update(runs)]);
}

/**
 * @param {string} text
 * @param {string} [cure] a command
 */
function warn(text, cure) {
  const banner = find("#trouble");
  banner.hidden = !text;
  // Replacing the same words would undo a selection of the command.
  if (banner.textContent !== text + (cure ?? "")) refill(banner, text, command(cure));
}

/** @param {string} state */
function showConnection(state) {
  Object.assign(find("#connection"), { textContent: state, className: state === "Live" ? "live" : "" });
}

/** @param {unknown} failure */
function retryAtNextTick(failure) {
  if (!isEnding()) warn(reason(failure));
  version = 0;
}

const refresh = coalesced(async () => {
  [runs] = await Promise.all([/** @type {Promise<Run[]>} */ (fetchJson(url("runs"))), fetchCommands()]);
  await show();
});

/** @param {Tick} tick */
function onTick(tick) {
  showConnection(tick.trouble ? "Log unreachable" : "Live");
  warn(tick.trouble && `Nothing here is current: ${tick.trouble}.`);
  if (tick.version !== version && tick.version > 0) {
    version = tick.version;
    refresh().catch(retryAtNextTick);
  }
}

/** @param {Tick} tick */
async function onLast(tick) {
  const isFinal = await Promise.all([refresh(), fetchJson(url("workers"))]).then(
    () => !tick.trouble,
    () => false,
  );
  version = 0;
  showConnection("Ended");
  const state = isFinal ? "and this is the final state" : "and this may not be the final state";
  warn(`${ENDED}, ${state}. ${SERVE_AGAIN}`, commands()?.serve);
}

function onLost() {
  version = 0;
  showConnection("Reconnecting");
  warn(LOST, commands()?.serve ?? "raven serve dashboard");
}

find("nav").append(...tabs.values());
find("aside").append(sidebar.element);
addEventListener("hashchange", () => show().catch(retryAtNextTick));
addEventListener("stale", () => {
  version = 0;
});
prefersDark.addEventListener("change", () => show().catch(retryAtNextTick));
showFrame();
listen(onTick, onLast, onLost);
