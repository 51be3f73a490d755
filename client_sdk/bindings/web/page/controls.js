// Keys move along the screen's axes, and the body aims at the mouse.
import {RiposteError} from './riposte/index.js';

/** @typedef {import('./riposte/index.js').Id} Id */

const MOVES = new Map([
  ['KeyW', {x: 0, z: -1}], ['KeyS', {x: 0, z: 1}], ['KeyA', {x: -1, z: 0}], ['KeyD', {x: 1, z: 0}],
  ['ArrowUp', {x: 0, z: -1}], ['ArrowDown', {x: 0, z: 1}],
  ['ArrowLeft', {x: -1, z: 0}], ['ArrowRight', {x: 1, z: 0}],
]);

// By the game's buttons. Any other takes a spare key.
const USUAL_KEYS = new Map(Object.entries({
  attack: 'Mouse0', guard: 'Mouse2', heavy: 'KeyF', shoot: 'KeyQ', skill_1: 'Digit1',
  skill_2: 'Digit2', skill_3: 'Digit3', special: 'KeyG', jump: 'Space', dodge: 'KeyC', dash: 'KeyX',
  sprint: 'ShiftLeft', use: 'KeyE', reload: 'KeyR', heal: 'KeyH', grapple: 'KeyV', walk: 'KeyZ',
}));
const SPARE_KEYS = [...[...'4567890'].map(digit => `Digit${digit}`),
  ...[...'TYUIOPJKLBNM'].map(letter => `Key${letter}`)];

export class Controls {
  /**
   * @param {import('./riposte/index.js').Client} client
   * @param {import('./field.js').Field} field
   */
  constructor(client, field) {
    this.client = client;
    this.field = field;
    /** @type {Map<string, Id>} */
    this.buttonsByKey = new Map();
    /** @type {Set<string>} */
    this.movingKeys = new Set();
    /** @type {Map<string, Id>} By the key, or whatever else holds it. */
    this.heldButtons = new Map();
    /** @type {{x: number, y: number} | undefined} */
    this.mouse = undefined;
    this.yaw = 0;
    this.listening = new AbortController();
    this.listen({signal: this.listening.signal});
  }

  /** @param {AddEventListenerOptions} options */
  listen(options) {
    const canvas = this.field.canvas;
    addEventListener('keydown', event => this.keyDown(event), options);
    addEventListener('keyup', event => this.up(event.code), options);
    canvas.addEventListener('mousedown', event => this.down(`Mouse${event.button}`), options);
    addEventListener('mouseup', event => this.up(`Mouse${event.button}`), options);
    canvas.addEventListener('mousemove', event => {
      this.mouse = {x: event.clientX, y: event.clientY};
    }, options);
    canvas.addEventListener('contextmenu', event => event.preventDefault(), options);

    // The page does not hear of keys that go up while it is elsewhere.
    addEventListener('blur', () => this.letGo(), options);
    document.addEventListener('visibilitychange', () => this.letGo(), options);
  }

  stop() {
    this.listening.abort();
  }

  /**
   * Gives each button a key, in the order in which to show them.
   * @param {Id[]} buttons
   */
  bind(buttons) {
    const byName = new Map(buttons.map(button => [this.client.name(button), button]));
    const spareKeys = [...SPARE_KEYS];
    this.buttonsByKey.clear();
    for (const name of new Set([...USUAL_KEYS.keys(), ...byName.keys()])) {
      const button = byName.get(name);
      const key = button && (USUAL_KEYS.get(name) || spareKeys.shift());
      if (button && key) {
        this.buttonsByKey.set(key, button);
      }
    }
    return this.buttonsByKey;
  }

  /** @param {import('./riposte/index.js').ClientEvent} event */
  hear(event) {
    if (event.kind === 'actor_entered' && event.actor.isNewLife) {
      this.yaw = event.actor.yaw;
      this.steer();
    }
  }

  /** @param {KeyboardEvent} event */
  keyDown(event) {
    const isOurs = MOVES.has(event.code) || this.buttonsByKey.has(event.code);
    if (isOurs && this.isPlaying() && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      this.down(event.code);
    }
  }

  /** @param {string} key */
  down(key) {
    const button = this.buttonsByKey.get(key);
    if (MOVES.has(key)) {
      this.movingKeys.add(key);
    } else if (button && !this.heldButtons.has(key) && !this.client.isResuming()) {
      this.heldButtons.set(key, button);
      this.command(() => this.client.press(button));
    }
    this.steer();
  }

  /** @param {string} key */
  up(key) {
    const button = this.heldButtons.get(key);
    this.movingKeys.delete(key);
    this.heldButtons.delete(key);
    if (button) {
      this.command(() => this.client.release(button));
    }
    this.steer();
  }

  letGo() {
    [...this.movingKeys, ...this.heldButtons.keys()].forEach(key => this.up(key));
  }

  isPlaying() {
    return this.client.connection() === 'playing';
  }

  /**
   * One that the SDK refuses, because too many wait or a reload took the button, is dropped.
   * @param {() => void} action
   */
  command(action) {
    try {
      action();
    } catch (error) {
      if (!(error instanceof RiposteError)) {
        throw error;
      }
    }
  }

  steer() {
    if (!this.isPlaying()) {
      return;
    }
    const body = this.field.body;
    if (this.mouse && body) {
      const aim = this.field.placeAt(this.mouse);
      this.yaw = Math.atan2(aim.x - body.position.x, aim.z - body.position.z);
    }
    const moves = [...this.movingKeys].flatMap(key => MOVES.get(key) || []);
    const x = Math.sign(moves.reduce((sum, move) => sum + move.x, 0));
    const z = Math.sign(moves.reduce((sum, move) => sum + move.z, 0));
    const length = Math.hypot(x, z) || 1;
    const sine = Math.sin(this.yaw) / length;
    const cosine = Math.cos(this.yaw) / length;
    this.client.setInput({
      forward: x * sine + z * cosine,
      right: z * sine - x * cosine,
      yaw: this.yaw,
      target: this.field.foeToward(this.yaw),
    });
  }
}
