// The panel that says all there is to say of one actor.
import {element, find, reconcile, say, setText} from './dom.js';
import * as format from './format.js';
import {teamNameOf} from './palette.js';
import {Table} from './table.js';

/** @typedef {import('./types.js').Portrait} Portrait */
/** @template Row @typedef {import('./table.js').Column<Row>} Column */

/** @typedef {{nameOf: (actor: number) => string, pick: (actor: number) => void}} Cast */

/** @type {Column<{name: string}>} */
const NAME_COLUMN = {title: 'Name', text: row => row.name};

/** @type {Column<Portrait['attributes'][number]>[]} */
const ATTRIBUTE_COLUMNS = [
  NAME_COLUMN,
  {title: 'Base', isNumber: true, text: row => format.number(row.base)},
  {
    title: 'Current',
    isNumber: true,
    text: row => format.number(row.current),
    decorate: (cell, row) => cell.classList.toggle('marked', row.current !== row.base),
  },
  {title: 'Maximum', isNumber: true, text: row => format.number(row.maximum)},
];

/** @type {Column<Portrait['cooldowns'][number]>[]} */
const COOLDOWN_COLUMNS = [
  NAME_COLUMN,
  {title: 'Charges', isNumber: true, text: row => `${row.charges_left} of ${row.charges}`},
  {title: 'Next in', isNumber: true, text: row => format.seconds(row.seconds_left)},
];

/** @param {Portrait['refusals'][number]} refusal */
function describeReason({reason, culprit, culprit_kind: kind}) {
  const words = reason.replace(/_/g, ' ');
  if (culprit === null) {
    return words;
  }
  return reason === 'blocked' ? `${words} by the ${kind} ${culprit}` : `${words}: ${culprit}`;
}

/** @type {Column<Portrait['refusals'][number]>[]} */
const REFUSAL_COLUMNS = [
  {title: 'Ability', text: row => row.ability},
  {title: 'Reason', text: describeReason, decorate: cell => cell.classList.add('wraps')},
  {title: 'Times', isNumber: true, text: row => String(row.count)},
  {title: 'Ago', isNumber: true, text: row => format.duration(row.seconds_ago)},
];

/**
 * @template Row
 * @param {string} title
 * @param {Cast} cast
 * @param {(row: Row) => number | null} actorOf
 * @returns {Column<Row>}
 */
function actorColumn(title, cast, actorOf) {
  return {
    title,
    text: row => (actorOf(row) === null ? '' : cast.nameOf(Number(actorOf(row)))),
    activate: row => cast.pick(Number(actorOf(row))),
  };
}

/**
 * @param {Cast} cast
 * @returns {Column<Portrait['effects'][number]>[]}
 */
function effectColumns(cast) {
  return [
    {title: 'Name', text: row => (row.is_paused ? `${row.name} (paused)` : row.name)},
    actorColumn('Source', cast, row => row.source),
    {title: 'Stacks', isNumber: true, text: row => String(row.stacks)},
    {title: 'Left', isNumber: true, text: row => format.seconds(row.seconds_left)},
  ];
}

/**
 * @param {Cast} cast
 * @returns {Column<Portrait['running'][number]>[]}
 */
function runningColumns(cast) {
  return [
    NAME_COLUMN,
    actorColumn('Target', cast, row => row.target),
    {title: 'For', isNumber: true, text: row => format.seconds(row.seconds)},
  ];
}

/**
 * @param {Portrait} portrait
 * @param {Cast} cast
 */
function describeActor({actor, time_scale: timeScale, speech}, cast) {
  const place = [actor.x, actor.y, actor.z].map(value => value.toFixed(1)).join(', ');
  const facts = [
    `${actor.pawn} #${actor.id}`,
    teamNameOf(actor),
    `at ${place}`,
    actor.is_dead && 'dead',
    actor.is_stowed && 'carried',
    timeScale !== 1 && `time × ${timeScale}`,
    speech.line !== null && `says ${speech.line} (${format.seconds(speech.seconds)})`,
    speech.mood !== null && `${speech.mood} ${speech.mood_level}`,
    speech.looks_at !== null && `looks at ${cast.nameOf(speech.looks_at)}`,
  ];
  return facts.filter(Boolean).join(' · ');
}

/**
 * @param {string} id
 * @param {string} title
 */
function addSection(id, title) {
  const section = element('section', '', element('h3', '', title));
  section.id = id;
  find('actor-details').append(section);
  return section;
}

export class Inspector {
  /** @param {Cast} cast */
  constructor(cast) {
    this.cast = cast;
    this.tags = element('ul', 'chips');
    addSection('tags', 'Tags').append(this.tags);
    this.running = new Table(addSection('running', 'Running abilities'),
      runningColumns(cast), 'None');
    this.effects = new Table(addSection('effects', 'Effects'), effectColumns(cast), 'None');
    this.cooldowns = new Table(addSection('cooldowns', 'Cooldowns'), COOLDOWN_COLUMNS, 'None');
    this.refusals = new Table(addSection('refusals', 'Latest refusals'), REFUSAL_COLUMNS, 'None');
    this.attributes = new Table(addSection('attributes', 'Attributes'), ATTRIBUTE_COLUMNS, 'None');
    this.clear();
  }

  /**
   * @param {string} title
   * @param {string} hint
   */
  clear(title = 'No actor picked', hint = 'Click an actor on the map, or a player’s name.') {
    setText(find('actor-name'), title);
    setText(find('actor-facts'), hint);
    say(find('actor-note'), '');
    find('actor-details').hidden = true;
  }

  /** What was last known stays to be read. */
  showGone() {
    say(find('actor-note'), 'This actor is not in the world now.');
  }

  /** @param {Portrait} portrait */
  show(portrait) {
    setText(find('actor-name'), this.cast.nameOf(portrait.actor.id));
    setText(find('actor-facts'), describeActor(portrait, this.cast));
    say(find('actor-note'), '');
    find('actor-details').hidden = false;
    reconcile(this.tags, portrait.tags, tag => tag.name, () => element('li', 'name'),
      (chip, {name, count}) => setText(chip, count > 1 ? `${name} × ${count}` : name));
    this.running.show(portrait.running);
    this.effects.show(portrait.effects);
    this.cooldowns.show(portrait.cooldowns);
    this.refusals.show(portrait.refusals);
    this.attributes.show(portrait.attributes);
  }
}
