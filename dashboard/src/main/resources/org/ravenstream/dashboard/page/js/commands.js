// Commands that the page suggests. The server writes them, since it knows where the log is and what fits a run.

import { fetchJson, url } from "./api.js";
import { make } from "./dom.js";

/** @type {Commands | undefined} */
let known;

export async function fetchCommands() {
  known = /** @type {Commands} */ (await fetchJson(url("commands")));
}

/** Those that belong to no chart, once they have been fetched. */
export function commands() {
  return known;
}

/** @param {string | undefined} line */
export function command(line) {
  return line ? make("code", { className: "command" }, line) : null;
}

/**
 * Stands where there is nothing to show.
 * @param {string} text
 * @param {(string | undefined)[]} lines
 */
export function advice(text, lines) {
  return make("p", { className: "hint" }, text, ...lines.map(command));
}
