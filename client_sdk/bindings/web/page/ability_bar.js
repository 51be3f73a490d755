// A tile for each of the body's buttons, with the ability that it would start.
import {byId, element, setText, titleOf} from './dom.js';

/** @typedef {import('./riposte/index.js').AbilityInfo} AbilityInfo */

const KEY_NAMES = new Map([['Mouse0', 'LMB'], ['Mouse2', 'RMB'], ['ShiftLeft', 'Shift']]);

export class AbilityBar {
  /**
   * @param {import('./riposte/index.js').Client} client
   * @param {import('./controls.js').Controls} controls
   */
  constructor(client, controls) {
    this.client = client;
    this.controls = controls;
    /** @type {Map<number, HTMLElement>} By button. */
    this.tiles = new Map();
    this.builtFor = '';
  }

  clear() {
    this.builtFor = '';
    this.build([]);
  }

  refresh() {
    const abilities = this.client.abilities().filter(({button}) => button !== 0);
    const buttons = [...new Set(abilities.map(({button}) => button))].sort((a, b) => a - b);
    if (buttons.length > 0 && String(buttons) !== this.builtFor) {
      this.builtFor = String(buttons);
      this.build(buttons);
    }
    this.tiles.forEach((tile, button) => {
      this.fill(tile, abilities.filter(ability => ability.button === button));
    });
  }

  /** @param {number[]} buttons */
  build(buttons) {
    this.tiles.clear();
    this.controls.bind(buttons).forEach((button, key) => {
      const keyName = KEY_NAMES.get(key) || key.replace(/^(Key|Digit)/, '');
      const tile = element('button', element('kbd', keyName), element('span'), element('output'));
      tile.tabIndex = -1;
      tile.dataset.button = this.client.name(button);
      tile.addEventListener('pointerdown', event => {
        tile.setPointerCapture(event.pointerId);
        this.controls.down(key);
      });
      tile.addEventListener('lostpointercapture', () => this.controls.up(key));
      this.tiles.set(button, tile);
    });
    byId('abilities').replaceChildren(...this.tiles.values());
  }

  /**
   * The one that a press would start, if it were ready and paid for.
   * @param {AbilityInfo[]} abilities Of one button.
   */
  foremostOf(abilities) {
    return abilities.sort((a, b) => b.priority - a.priority).find(({ability}) =>
      ['none', 'on_cooldown', 'cannot_afford'].includes(this.client.obstacle(ability).reason));
  }

  /**
   * While none could start, the tile stays with the last that could.
   * @param {HTMLElement} tile
   * @param {AbilityInfo[]} abilities
   */
  fill(tile, abilities) {
    const shown = this.foremostOf(abilities) ||
      abilities.find(({ability}) => String(ability) === tile.dataset.ability) ||
      abilities[abilities.length - 1];
    if (shown === undefined) {
      tile.classList.add('barred');
      return;
    }
    const secondsLeft = shown.charges === 0 ? shown.cooldownSecondsLeft : 0;
    tile.dataset.ability = String(shown.ability);
    setText(tile.children[1], titleOf(this.client.name(shown.ability)));
    setText(tile.children[2], secondsLeft > 0 ? secondsLeft.toFixed(1) : '');
    tile.style.setProperty('--wait', String(secondsLeft && secondsLeft / shown.cooldownSeconds));
    tile.classList.toggle('running', abilities.some(({isRunning}) => isRunning));
    tile.classList.toggle('barred', this.client.obstacle(shown.ability).reason !== 'none');
  }
}
