// Addresses are relative, so that the page works under any prefix of a proxy.

const PATIENCE_MS = 60_000;
const LONGEST_SILENCE_MS = 8000;
const RETRY_MS = 1000;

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
  const response = await fetch(from, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => {
    throw new Error("The dashboard does not answer. Check that its command still runs.");
  });
  const body = await response
    .json()
    .catch(() => ({ error: `The answer was not ours (status ${response.status}). Check any proxy.` }));
  if (body.error) throw new Error(body.error);
  return body;
}

/** @param {unknown} failure */
export function reason(failure) {
  return failure instanceof Error ? failure.message : String(failure);
}

/**
 * Listens for changes, and reconnects for as long as it takes. A hidden tab lets go of its connection, since a browser
 * allows a server only six.
 * @param {(tick: {version: number, trouble: string}) => void} onTick
 * @param {() => void} onLost
 */
export function listen(onTick, onLost) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;
  const after = (/** @type {number} */ delay, /** @type {() => void} */ action) => {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  };
  const lose = () => {
    source?.close();
    onLost();
    after(RETRY_MS, connect);
  };
  const connect = () => {
    source?.close();
    clearTimeout(timer);
    if (document.hidden) return;
    source = new EventSource("api/events");
    source.onerror = lose;
    source.addEventListener("tick", (event) => {
      after(LONGEST_SILENCE_MS, lose);
      onTick(JSON.parse(event.data));
    });
    after(LONGEST_SILENCE_MS, lose);
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}
