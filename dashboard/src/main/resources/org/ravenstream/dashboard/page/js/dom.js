// Everything on the page is built here, from nodes and text, so that no name can become markup.

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string | null)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child !== null));
  return element;
}

/** @param {string} selector */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {string} text */
export function hint(text) {
  return make("p", { className: "hint" }, text);
}

/**
 * Replaces an element's children, and gives the focus back to the one with the same id.
 * @param {HTMLElement} parent
 * @param {(Node | string | null)[]} children
 */
export function refill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement?.id : "";
  parent.replaceChildren(...children.filter((child) => child !== null));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {string} name a variable of the theme */
export function themed(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/**
 * Wraps a task so that calls made while it runs lead to one more run, and no two overlap. A call ends with a run that
 * started after it.
 * @param {() => Promise<void>} task
 */
export function coalesced(task) {
  /** @type {Promise<void> | undefined} */
  let running;
  /** @type {Promise<void> | undefined} */
  let waiting;
  const start = () => {
    waiting = undefined;
    running = task().finally(() => {
      running = undefined;
    });
    return running;
  };
  return () => {
    waiting ??= running?.then(start, start);
    return waiting ?? start();
  };
}
