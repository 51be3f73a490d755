// One stay on a server, from dialling until the end.
import {AbilityBar} from './ability_bar.js';
import {Controls} from './controls.js';
import {byId} from './dom.js';
import {Field} from './field.js';
import {Hud} from './hud.js';

/** @typedef {import('./riposte/index.js').ClientEvent} ClientEvent */

/**
 * @typedef {object} Door
 * @property {(text: string, fraction: number) => void} onProgress
 * @property {() => void} onPlaying
 * @property {(text: string, isFailure: boolean) => void} onEnd
 */

const HUD_SECONDS = 0.1;

export class Visit {
  /**
   * @param {import('./riposte/index.js').Client} client That has begun to join.
   * @param {Door} door
   */
  constructor(client, door) {
    this.client = client;
    this.door = door;
    this.field = new Field(client);
    this.controls = new Controls(client, this.field);
    this.bar = new AbilityBar(client, this.controls);
    this.hud = new Hud(client);
    this.hasPlayed = false;
    this.hudAgeSeconds = 0;
    door.onProgress('Connecting…', 0);
    client.run({onEvent: event => this.hear(event), onFrame: seconds => this.show(seconds)});
  }

  leave() {
    this.end('You have left.', false);
  }

  /**
   * @param {string} text
   * @param {boolean} isFailure
   */
  end(text, isFailure) {
    this.controls.stop();
    this.client.destroy();
    byId('field').hidden = true;
    byId('hud').hidden = true;
    this.door.onEnd(text, isFailure);
  }

  /** @param {ClientEvent} event */
  hear(event) {
    if (event.kind === 'disconnected') {
      this.end(`${this.hasPlayed ? 'Dropped' : 'Cannot join'}: ${event.disconnect.text}`, true);
    } else if (this.client.connection() === 'playing') {
      const isReloaded = event.kind === 'reload' && event.reload.phase === 'done';
      if (event.kind === 'connected' || isReloaded) {
        this.beginGame();
      }
      this.field.hear(event);
      this.controls.hear(event);
      this.hud.hear(event);
    }
  }

  beginGame() {
    this.hasPlayed = true;
    this.field.readGame();
    this.hud.readGame();
    this.bar.clear();
    byId('field').hidden = false;
    byId('hud').hidden = false;
    this.door.onPlaying();
  }

  /** @param {number} seconds */
  show(seconds) {
    const connection = this.client.connection();
    if (connection === 'downloading') {
      const fraction = this.client.stats().downloadFraction;
      this.door.onProgress(`Downloading the game: ${Math.round(100 * fraction)}%`, fraction);
    } else if (connection === 'playing') {
      this.field.draw(seconds);
      this.controls.steer();
      this.hudAgeSeconds += seconds;
      if (this.hudAgeSeconds >= HUD_SECONDS) {
        this.hudAgeSeconds = 0;
        this.hud.refresh();
        this.bar.refresh();
      }
    }
  }
}
