// Numbers with their units.

export const NOTHING = '–';

/**
 * To three significant digits, or to a whole number if it has more.
 * @param {number | null} value
 */
export function number(value) {
  if (value === null || !Number.isFinite(value)) {
    return NOTHING;
  }
  return String(Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)));
}

/**
 * @param {number | null} value
 * @param {string} unit
 */
export function quantity(value, unit) {
  return value === null || !Number.isFinite(value) ? NOTHING : `${number(value)} ${unit}`;
}

/** @param {number | null} value null for a time without end */
export function seconds(value) {
  return value === null ? '∞' : `${value.toFixed(1)} s`;
}

/** @param {number} total in seconds */
export function duration(total) {
  const minutes = Math.floor(total / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) {
    return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  }
  if (hours > 0) {
    return `${hours} h ${minutes % 60} min`;
  }
  return minutes > 0 ? `${minutes} min ${Math.floor(total % 60)} s` : `${Math.floor(total)} s`;
}

/**
 * The least of 1, 2, 5, 10, 20 and so on, in any decade, that is at least the value.
 * @param {number} value above 0
 */
export function roundStep(value) {
  const decade = 10 ** Math.floor(Math.log10(value));
  return decade * ([1, 2, 5].find(factor => factor * decade >= value) || 10);
}
