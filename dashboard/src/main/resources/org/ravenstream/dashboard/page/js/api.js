// Addresses are relative, so that the page works under any prefix of a proxy.

const PATIENCE_MS = 60_000;
const LONGEST_SILENCE_MS = 8000;
const RETRY_MS = 1000;

/** @type {Map<string, unknown> | undefined} what the server has answered since it said that it is ending */
let lastAnswers;

/** Whether whatever is not fetched now never will be. */
export function isEnding() {
  return lastAnswers !== undefined;
}

/**
 * @param {string} route
 * @param {Changes} parameters
 */
export function url(route, parameters = {}) {
  const pairs = Object.entries(parameters).flatMap(([key, value]) =>
    value === null ? [] : [value].flat().map((item) => [key, String(item)]),
  );
  return `api/${route}?${new URLSearchParams(pairs)}`;
}

/**
 * @param {string} from
 * @returns {Promise<unknown>}
 */
export async function fetchJson(from) {
  const kept = lastAnswers;
  if (kept?.has(from)) return kept.get(from);
  const response = await fetch(from, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => {
    throw new Error(
      kept
        ? "This was not open when the dashboard's command ended. Serve the page again to see it."
        : "The dashboard does not answer. Check that its command still runs.",
    );
  });
  const body = await response
    .json()
    .catch(() => ({ error: `The answer was not ours (status ${response.status}). Check any proxy.` }));
  if (body.error) throw new Error(body.error);
  kept?.set(from, body);
  return body;
}

/** @param {unknown} failure */
export function reason(failure) {
  return failure instanceof Error ? failure.message : String(failure);
}

/**
 * Listens for changes, and reconnects for as long as it takes. A browser allows a server only six connections, so just
 * one of its hidden tabs listens, and only for the last tick.
 * @param {(tick: Tick) => void} onTick
 * @param {(tick: Tick) => Promise<void>} onLast the server waits for this before it stops
 * @param {() => void} onLost
 */
export function listen(onTick, onLast, onLost) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;
  let turn = new AbortController();
  let farewell = { version: -1, over: Promise.resolve() };
  const after = (/** @type {number} */ delay, /** @type {() => void} */ action) => {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  };
  const hangUp = () => {
    source?.close();
    after(RETRY_MS, connect);
  };
  const lose = () => {
    hangUp();
    if (!isEnding()) onLost();
  };
  const hear = (/** @type {Tick} */ tick, /** @type {EventSource} */ from) => {
    after(LONGEST_SILENCE_MS, lose);
    if (!tick.last) {
      lastAnswers = undefined;
      if (!document.hidden) onTick(tick);
      return;
    }
    if (farewell.version !== tick.version) {
      lastAnswers = new Map();
      farewell = { version: tick.version, over: onLast(tick) };
    }
    farewell.over.then(() => from.readyState === EventSource.OPEN && hangUp());
  };
  const connect = () => {
    const opened = new EventSource("api/events");
    opened.onerror = lose;
    opened.addEventListener("tick", (event) => hear(JSON.parse(event.data), opened));
    source = opened;
    after(LONGEST_SILENCE_MS, lose);
  };
  const takeTurn = () => {
    source?.close();
    clearTimeout(timer);
    turn.abort();
    turn = new AbortController();
    const { signal } = turn;
    if (!document.hidden) return connect();
    const hold = () => {
      if (signal.aborted) return undefined;
      connect();
      return new Promise((release) => signal.addEventListener("abort", release));
    };
    // Over plain HTTP only loopback has locks. A request fails when its tab is shown again before its turn.
    navigator.locks?.request("hidden listener", { signal }, hold).catch(() => {});
  };
  document.addEventListener("visibilitychange", takeTurn);
  takeTurn();
}
