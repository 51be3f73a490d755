// The names and colours of teams. The colours are the viewer's.

/** @typedef {{team: number, team_name: string | null}} Member */

const TEAM_COLOURS = new Map([
  ['red', '#e5484d'], ['blue', '#3b82f6'], ['green', '#3fb950'], ['yellow', '#f5c518'],
  ['purple', '#9d5cf0'], ['orange', '#f9802c'], ['cyan', '#22c3dd'], ['pink', '#f25fae'],
  ['lime', '#a3d930'], ['indigo', '#6366e8'], ['teal', '#14b89a'], ['white', '#e8edf2'],
]);

const COLOURS_IN_ORDER = [...TEAM_COLOURS.values()];
const NO_TEAM_COLOUR = '#d5dde8';

/**
 * A team that is named for a colour has it.
 * @param {Member} member
 */
export function teamColourOf({team, team_name: name}) {
  if (team === 0) {
    return NO_TEAM_COLOUR;
  }
  return TEAM_COLOURS.get((name || '').toLowerCase()) ||
    COLOURS_IN_ORDER[(team - 1) % COLOURS_IN_ORDER.length];
}

/** @param {Member} member */
export function teamNameOf({team, team_name: name}) {
  if (team === 0) {
    return 'no team';
  }
  return name === null || /^\d+$/.test(name) ? `team ${name || team}` : name;
}

/**
 * @param {string} from "#rrggbb"
 * @param {string} to likewise
 * @param {number} fraction
 */
export function mix(from, to, fraction) {
  const channels = [1, 3, 5].map(start => {
    const [first, second] = [from, to].map(text => parseInt(text.slice(start, start + 2), 16));
    return Math.round(first + (second - first) * fraction);
  });
  return `rgb(${channels.join(',')})`;
}
