// The heading, tiles and plots: of one session, or of all.
import {element, find, reconcile, say, setText, showPhase} from './dom.js';
import * as format from './format.js';
import {linkTo} from './place.js';
import {Plot} from './plot.js';
import {Table} from './table.js';

/** @typedef {import('./history.js').History} History */
/** @typedef {import('./history.js').Sample} Sample */
/** @typedef {import('./plot.js').Series} Series */
/** @typedef {import('./types.js').Session} Session */

const FIRST_COLOUR = '#5cc8ff';
const SECOND_COLOUR = '#f0b35a';
const BUSIEST_COUNT = 10;

/** @type {Series[]} */
const TICK_SERIES = [
  {title: 'mean', colour: FIRST_COLOUR, value: sample => sample.tickMs},
  {title: 'slowest session', colour: SECOND_COLOUR, value: sample => sample.slowestTickMs},
];

/** @type {Series[]} */
const TRAFFIC_SERIES = [
  {title: 'sent', colour: FIRST_COLOUR, value: sample => sample.sentRate},
  {title: 'received', colour: SECOND_COLOUR, value: sample => sample.receivedRate},
];

/** @type {import('./table.js').Column<Session & Sample>[]} */
const BUSIEST_COLUMNS = [
  {title: 'Session', text: row => row.name, activate: row => location.assign(linkTo(row.name))},
  {title: 'Level', text: row => row.level || format.NOTHING},
  {title: 'Players', isNumber: true, text: row => String(row.players)},
  {title: 'Tick time', isNumber: true, text: row => format.quantity(row.tickMs, 'ms')},
  {title: 'Sent', isNumber: true, text: row => format.quantity(row.sentRate, 'kB/s')},
  {title: 'Received', isNumber: true, text: row => format.quantity(row.receivedRate, 'kB/s')},
];

/** @param {string[][]} tiles each a title and a value */
function showTiles(tiles) {
  reconcile(find('tiles'), tiles, ([title]) => title,
    ([title]) => element('div', '', element('dt', '', title), element('dd', 'name')),
    (tile, [, value]) => setText(tile.children[1], value));
}

/**
 * @param {string} title
 * @param {string} phase
 * @param {string} notice
 */
function showHeading(title, phase, notice) {
  document.title = `${title} · Riposte`;
  setText(find('title'), title);
  showPhase(find('session-phase'), phase);
  say(find('notice'), notice);
}

/** @param {Session} session */
function tilesOf(session) {
  const secondsLeft = session.seconds_left;
  return [
    ['Level', session.level || format.NOTHING],
    ['Players', `${session.players} of ${session.max_players}`],
    ['Spectators', String(session.spectators)],
    ['Time left', secondsLeft > 0 ? format.duration(secondsLeft) : format.NOTHING],
    ['Address', session.address],
  ];
}

/** @param {Session[]} sessions */
function noticeOnAll(sessions) {
  if (sessions.length === 0) {
    return 'There are no sessions. POST /v1/sessions opens one.';
  }
  return sessions.every(session => session.phase === 'empty')
    ? `Nobody is playing. To bring some bots: riposte-bots ${sessions[0].address} --count 4`
    : '';
}

export class Figures {
  /** @param {History} history */
  constructor(history) {
    this.history = history;
    this.tickPlot = new Plot(find('tick-plot'), 'Tick time', 'ms');
    this.trafficPlot = new Plot(find('traffic-plot'), 'Traffic', 'kB/s');
    this.busiest = new Table(find('busiest'), BUSIEST_COLUMNS, 'None is running.', row => row.name);
    /** @type {string | null} */
    this.lastSeen = null;
  }

  /** @param {string | null} name */
  showPlots(name) {
    const samples = this.history.samplesOf(name);
    const tickSeries = name === null ? TICK_SERIES : TICK_SERIES.slice(0, 1);
    this.tickPlot.show(tickSeries, samples, this.history.time);
    this.trafficPlot.show(TRAFFIC_SERIES, samples, this.history.time);
    find('busiest').hidden = name !== null;
  }

  /** @param {Session[]} sessions */
  showAll(sessions) {
    /** @param {'players' | 'spectators'} key */
    const count = key => String(sessions.reduce((total, session) => total + session[key], 0));
    const running = sessions.filter(session => session.phase !== 'empty');
    showHeading('All sessions', '', noticeOnAll(sessions));
    showTiles([
      ['Running', `${running.length} of ${sessions.length}`],
      ['Players', count('players')],
      ['Spectators', count('spectators')],
      ['Ticks take', format.quantity(100 * this.history.latestOf(null).cores, '% of a core')],
    ]);
    this.showPlots(null);
    const rows = running.map(session => ({...session, ...this.history.latestOf(session.name)}));
    rows.sort((first, second) => (second.tickMs || 0) - (first.tickMs || 0));
    this.busiest.show(rows.slice(0, BUSIEST_COUNT));
  }

  /** @param {Session} session */
  showOne(session) {
    const isEmpty = session.phase === 'empty';
    this.lastSeen = session.name;
    showHeading(session.name, session.phase,
      isEmpty ? 'Nobody is in this session. Its map appears when somebody joins.' : '');
    showTiles(tilesOf(session));
    this.showPlots(session.name);
  }

  /** @param {string} name */
  showMissing(name) {
    if (name === this.lastSeen) {
      showHeading(name, 'ended', 'This session has ended.');
    } else {
      showHeading(name, '', 'There is no session of this name.');
    }
    showTiles([]);
    this.showPlots(name);
  }
}
