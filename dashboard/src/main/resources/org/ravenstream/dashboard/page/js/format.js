const SIGNIFICANT = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 5 });

/** @param {number} value */
export function number(value) {
  return Number.isInteger(value) ? value.toLocaleString("en") : SIGNIFICANT.format(value);
}

/**
 * Rounds a half upwards, as the command's tables do. `toFixed` would go by its binary form.
 * @param {number} value
 * @param {number} digits
 */
export function fixed(value, digits) {
  const places = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return value.toLocaleString("en", { ...places, useGrouping: false });
}

/** @param {number} value */
export function tick(value) {
  const rounded = Number(value.toPrecision(6));
  const size = Math.abs(rounded);
  // A learning rate's zeros would not fit beside the axis.
  if ((size > 0 && size < 1e-4) || size >= 1e15) return rounded.toExponential();
  return size < 1000 ? String(rounded) : COMPACT.format(value).replace("K", "k");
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
