// Watches the inside of one running session: its players, its map and the actor that is picked.
import {ApiError, get, sessionPath} from './api.js';
import {find, say} from './dom.js';
import {Inspector} from './inspector.js';
import {MAP_PERIOD_MS, MapView} from './map.js';
import {bindControls} from './map_controls.js';
import {teamColourOf} from './palette.js';
import {createPlayerTable} from './players.js';
import {poll} from './poller.js';

/** @typedef {import('./types.js').Actor} Actor */
/** @typedef {import('./types.js').Level} Level */
/** @typedef {import('./types.js').Player} Player */
/** @typedef {import('./types.js').Portrait} Portrait */
/** @typedef {import('./types.js').Sketch} Sketch */

const PLAYERS_PERIOD_MS = 1000;

// Whatever goes wrong with a session or the server, the list of sessions says within a second.
function leaveToSessionList() {}

export class World {
  constructor() {
    /** @type {string | null} */
    this.session = null;
    /** @type {(() => void)[]} */
    this.stops = [];
    /** @type {Level | null} */
    this.level = null;
    /** @type {import('./types.js').Site[]} */
    this.wrecks = [];
    this.wrecksRevision = '';
    this.isPaused = false;
    this.isCutOff = false; // the server is in trouble, and is asked nothing
    /** @type {Map<number, Actor>} */
    this.actors = new Map();
    /** @type {Map<number, Player>} */
    this.players = new Map();

    // A player is followed from one body to the next.
    /** @type {number | null} */
    this.followedPlayer = null;
    /** @type {number | null} */
    this.pickedId = null;
    this.stopInspecting = () => {};

    this.map = new MapView(actor => this.pickActor(actor));
    bindControls(this.map);
    this.inspector = new Inspector({
      nameOf: id => this.nameOf(id),
      pick: id => this.actors.has(id) && this.pickActor(this.actors.get(id)),
    });
    this.playerTable = createPlayerTable(player => this.pickPlayer(player));
    find('pause').onclick = () => this.setPaused(!this.isPaused);
  }

  /**
   * Holds the map and the inspector still, to be read. The game goes on.
   * @param {boolean} isPaused
   */
  setPaused(isPaused) {
    this.isPaused = isPaused;
    find('pause').setAttribute('aria-pressed', String(isPaused));
  }

  /** @param {string | null} session null for none */
  watch(session) {
    if (session === this.session) {
      return;
    }
    this.forget();
    this.session = session;
    find('world').hidden = session === null;
    find('players').hidden = session === null;
    if (session !== null) {
      this.stops = [
        poll(PLAYERS_PERIOD_MS, () => this.ask(session, 'players'),
          answer => this.showPlayers(answer.players), leaveToSessionList),
        poll(MAP_PERIOD_MS, () => this.fetchMap(session),
          ({level, sketch}) => this.showMap(level, sketch), leaveToSessionList),
      ];
    }
  }

  forget() {
    this.stops.forEach(stop => stop());
    this.level = null;
    this.wrecksRevision = '';
    this.actors.clear();
    this.showPlayers([]);
    this.map.showGround([], []);
    this.pickActor(undefined);
  }

  /**
   * @param {string} session
   * @param {string} rest of the path
   */
  async ask(session, rest) {
    if (this.isCutOff) {
      throw new ApiError(0, 'The server was not asked');
    }
    return get(sessionPath(session, rest));
  }

  /** @param {string} session */
  async fetchMap(session) {
    const query = this.wrecksRevision && `?wrecks_revision=${this.wrecksRevision}`;
    const known = this.level;
    /** @type {Sketch} */
    const sketch = await this.ask(session, `map${query}`);
    /** @type {Level} */
    const level = known !== null && known.revision === sketch.level_revision
      ? known
      : await this.ask(session, 'level');
    return {level, sketch};
  }

  /** @param {Player[]} players */
  showPlayers(players) {
    this.players = new Map(players.map(player => [player.id, player]));
    this.playerTable.show(players);
  }

  /**
   * @param {Level} level
   * @param {Sketch} sketch
   */
  showMap(level, sketch) {
    if (this.isPaused) {
      return;
    }
    if (level !== this.level || sketch.wrecks !== null) {
      this.wrecks = sketch.wrecks || this.wrecks;
      this.wrecksRevision = sketch.wrecks_revision;
      this.showGround(level);
    }
    const isCut = level.omitted_shapes > 0 || sketch.omitted_wrecks > 0;
    say(find('map-note'), isCut ? 'The level has more detail than the map shows.' : '');
    this.actors = new Map(sketch.actors.map(actor => [actor.id, actor]));
    this.follow();
    this.showActors();
  }

  /** @param {Level} level */
  showGround(level) {
    if (this.level === null || this.level.name !== level.name) {
      this.map.fit();
    }
    this.level = level;
    // A wreck takes the place of its site.
    const sites = new Map([...level.sites, ...this.wrecks].map(({site, shapes}) => [site, shapes]));
    this.map.showGround(level.shapes, [...sites.values()].flat());
  }

  showActors() {
    const markers = [...this.actors.values()].map(actor =>
      ({...actor, colour: teamColourOf(actor), label: this.nameOf(actor.id)}));
    this.map.showActors(markers, this.pickedId);
  }

  /** @param {number} id of an actor, which may be gone */
  nameOf(id) {
    const actor = this.actors.get(id);
    const player = actor && this.players.get(Number(actor.player));
    if (player) {
      return player.name;
    }
    return actor ? `${actor.pawn} #${id}` : `#${id}`;
  }

  /** @param {number} player */
  bodyOf(player) {
    return [...this.actors.values()].find(actor => actor.player === player);
  }

  follow() {
    const body = this.followedPlayer === null ? undefined : this.bodyOf(this.followedPlayer);
    if (body && body.id !== this.pickedId) {
      this.inspect(body.id);
    }
  }

  /** @param {Player} player */
  pickPlayer(player) {
    const body = this.bodyOf(player.id);
    this.pickActor(body);
    this.followedPlayer = player.id;
    if (!body) {
      this.inspector.clear(player.name, 'They have no body now.');
    }
    find('inspector').scrollIntoView({block: 'nearest'});
  }

  /** @param {Actor | undefined} actor */
  pickActor(actor) {
    this.setPaused(false);
    this.followedPlayer = actor ? actor.player : null;
    this.inspect(actor ? actor.id : null);
    if (actor) {
      this.map.bringIntoView(actor);
    } else {
      this.inspector.clear();
    }
    this.showActors();
  }

  /** @param {number | null} id */
  inspect(id) {
    const session = this.session;
    this.stopInspecting();
    this.pickedId = id;
    if (id !== null && session !== null) {
      this.stopInspecting = poll(MAP_PERIOD_MS, () => this.fetchActor(session, id),
        portrait => this.showPortrait(portrait), leaveToSessionList);
    }
  }

  /** @param {Portrait | null} portrait */
  showPortrait(portrait) {
    if (this.isPaused) {
      return;
    }
    if (portrait === null) {
      this.inspector.showGone();
    } else {
      this.inspector.show(portrait);
    }
  }

  /**
   * @param {string} session
   * @param {number} id
   * @returns {Promise<Portrait | null>} null once it has left the map
   */
  async fetchActor(session, id) {
    return this.actors.has(id) ? this.ask(session, `actors/${id}`) : null;
  }
}
