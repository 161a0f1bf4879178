const SIGNIFICANT = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 5 });

/** @param {number} value */
export function number(value) {
  return Number.isInteger(value) ? value.toLocaleString("en") : SIGNIFICANT.format(value);
}

/** @param {number} value */
export function tick(value) {
  return Math.abs(value) < 1000 ? String(Number(value.toPrecision(6))) : COMPACT.format(value).replace("K", "k");
}

/**
 * @param {number} value
 * @param {number | null | undefined} low
 * @param {number | null | undefined} high
 */
export function withInterval(value, low, high) {
  return typeof low === "number" && typeof high === "number"
    ? `${number(value)} [${number(low)}, ${number(high)}]`
    : number(value);
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 90) return `${Math.round(seconds)} s`;
  if (seconds < 5400) return `${Math.round(seconds / 60)} min`;
  return seconds < 172800 ? `${(seconds / 3600).toFixed(1)} h` : `${(seconds / 86400).toFixed(1)} days`;
}
