// The table of those who are in a session.
import {find} from './dom.js';
import * as format from './format.js';
import {teamNameOf} from './palette.js';
import {Table} from './table.js';

/** @typedef {import('./types.js').Player} Player */

const POOR_ROUND_TRIP_SECONDS = 0.15;
const POOR_LOSS = 0.03;

/**
 * @param {string} title
 * @param {(player: Player) => string} text
 * @param {(player: Player) => boolean} isPoor
 * @returns {import('./table.js').Column<Player>}
 */
function linkColumn(title, text, isPoor) {
  return {
    title,
    isNumber: true,
    text: player => (player.is_away ? format.NOTHING : text(player)),
    decorate: (cell, player) => cell.classList.toggle('marked', isPoor(player)),
  };
}

/**
 * @param {(player: Player) => void} pick
 * @returns {Table<Player>}
 */
export function createPlayerTable(pick) {
  return new Table(find('players'), [
    {title: 'Name', text: player => player.name, activate: pick},
    linkColumn('Round trip', player => `${Math.round(1000 * player.round_trip_seconds)} ms`,
      player => player.round_trip_seconds >= POOR_ROUND_TRIP_SECONDS),
    linkColumn('Loss', player => `${(100 * player.loss).toFixed(1)} %`,
      player => player.loss >= POOR_LOSS),
    {title: 'Score', isNumber: true, text: player => String(player.score)},
    {title: 'Deaths', isNumber: true, text: player => String(player.deaths)},
    {title: 'Team', text: player => (player.team === 0 ? format.NOTHING : teamNameOf(player))},
    {title: 'Role', text: player => (player.is_away ? `${player.role}, away` : player.role)},
    {title: 'Account', text: player => player.account || format.NOTHING},
    {title: 'Here for', isNumber: true, text: player => format.duration(player.seconds_present)},
  ], 'Nobody has joined yet.', player => player.id);
}
