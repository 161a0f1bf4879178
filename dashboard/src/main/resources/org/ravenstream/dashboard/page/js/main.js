import { address, choose, followRenames, linkTo, selectByDefault } from "./address.js";
import { answersView } from "./answers.js";
import { fetchJson, listen, reason, url } from "./api.js";
import { chartsView } from "./charts.js";
import { coalesced, find, hint, make } from "./dom.js";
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
const NO_RUNS = "There are no runs yet. Start one with raven demo or raven train, and it appears here.";
const LOST =
  "The connection is lost, so nothing here is current. Check that the dashboard's command still runs; this page keeps trying.";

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
  const name = showFrame();
  if (!runs) return;
  if (!runs.length || open?.name !== name) {
    open?.view.close?.();
    const view = runs.length ? VIEWS.get(name)?.[1]() : undefined;
    open = view && { name, view };
    find("main").replaceChildren(view?.element ?? hint(NO_RUNS));
  }
  selectByDefault(runs);
  await Promise.all([sidebar.update(runs), open?.view.update(runs)]);
}

/** @param {string} text */
function warn(text) {
  Object.assign(find("#trouble"), { textContent: text, hidden: !text });
}

/** @param {unknown} failure */
function retryAtNextTick(failure) {
  warn(reason(failure));
  version = 0;
}

const refresh = coalesced(async () => {
  const fetched = /** @type {Run[]} */ (await fetchJson(url("runs")));
  followRenames(runs ?? [], fetched);
  runs = fetched;
  await show();
});

find("nav").append(...tabs.values());
find("aside").append(sidebar.element);
addEventListener("hashchange", () => show().catch(retryAtNextTick));
addEventListener("stale", () => {
  version = 0;
});
prefersDark.addEventListener("change", () => show().catch(retryAtNextTick));
showFrame();
listen(
  (tick) => {
    Object.assign(find("#connection"), {
      textContent: tick.trouble ? "Log unreachable" : "Live",
      className: tick.trouble ? "" : "live",
    });
    warn(tick.trouble && `Nothing here is current: ${tick.trouble}.`);
    if (tick.version !== version && tick.version > 0) {
      version = tick.version;
      refresh().catch(retryAtNextTick);
    }
  },
  () => {
    Object.assign(find("#connection"), { textContent: "Reconnecting", className: "" });
    retryAtNextTick(LOST);
  },
);
