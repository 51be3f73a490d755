// The list of sessions, with its filter. Those that are running come first.
import {element, find, reconcile, say, setText, showPhase} from './dom.js';
import {linkTo} from './place.js';

/** @typedef {import('./types.js').Session} Session */

const MOST_LISTED = 200;

/** @param {Session} session */
function createEntry(session) {
  const entry = element('a', 'entry', element('span', 'name', session.name),
    element('span', 'badge'), element('span', 'number'));
  entry.href = linkTo(session.name);
  entry.tabIndex = -1; // the arrow keys reach it, so that Tab need not pass them all
  return entry;
}

/**
 * @param {HTMLElement} entry
 * @param {boolean} isCurrent
 */
function markCurrent(entry, isCurrent) {
  entry.setAttribute('aria-current', isCurrent ? 'page' : 'false');
}

/**
 * @param {number} total
 * @param {number} matching
 */
function noteOn(total, matching) {
  if (matching > MOST_LISTED) {
    return `${matching - MOST_LISTED} more. Filter to find them.`;
  }
  return matching === 0 && total > 0 ? 'No session matches.' : '';
}

export class SessionList {
  constructor() {
    this.filter = /** @type {HTMLInputElement} */ (find('filter'));
    this.list = find('session-list');
    /** @type {Session[]} */
    this.sessions = [];
    /** @type {string | null} */
    this.current = null;
    this.filter.oninput = () => this.show(this.sessions, this.current);
    document.addEventListener('keydown', event => this.handleKey(event));
  }

  /** @param {KeyboardEvent} event */
  handleKey(event) {
    const stops = [this.filter, find('all-sessions'), ...this.list.querySelectorAll('a')];
    const place = stops.indexOf(/** @type {HTMLElement} */ (event.target));
    const step = Number(event.key === 'ArrowDown') - Number(event.key === 'ArrowUp');
    if (event.key === '/' && !(event.target instanceof HTMLInputElement)) {
      this.filter.focus();
    } else if (event.key === 'Enter' && place === 0 && this.list.children.length > 0) {
      this.list.querySelectorAll('a')[0].click();
    } else if (step !== 0 && place >= 0 && stops[place + step]) {
      stops[place + step].focus();
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * @param {Session[]} sessions
   * @param {string | null} current
   */
  show(sessions, current) {
    this.sessions = sessions;
    this.current = current;
    const words = this.filter.value.toLowerCase().split(/\s+/);
    const matching = sessions.filter(({name, phase, level}) =>
      words.every(word => `${name} ${phase} ${level || ''}`.toLowerCase().includes(word)));
    matching.sort((one, other) => Number(one.phase === 'empty') - Number(other.phase === 'empty'));
    reconcile(this.list, matching.slice(0, MOST_LISTED), session => session.name, createEntry,
      (entry, session) => {
        showPhase(/** @type {HTMLElement} */ (entry.children[1]), session.phase);
        setText(entry.children[2], `${session.players}/${session.max_players}`);
        markCurrent(entry, session.name === current);
      });
    markCurrent(find('all-sessions'), current === null);
    setText(find('session-count'), String(sessions.length));
    say(find('session-list-note'), noteOn(sessions.length, matching.length));
  }
}
