// What abilities look like: cues, projectiles, strikes and damage.
import {circle, hueOf, radiusOf, write} from './figures.js';

/** @typedef {import('./riposte/index.js').CueEvent} CueEvent */

/**
 * @typedef {object} Flash
 * @property {number} key Of the cue, or 0.
 * @property {number} secondsLeft
 * @property {number} seconds
 * @property {(pen: CanvasRenderingContext2D, progress: number) => void} draw
 */

const MAX_FLASHES = 128; // while the page is hidden, none fades

/** @type {Array<[RegExp, string]>} */
const COLOURS = [
  [/Fire|Burn|Blast|Rocket/, '#ff6a1c'], [/Heal|Acid/, '#35c96b'], [/Hit|Death|WindUp/, '#e8332a'],
  [/Guard|Parry/, '#3a9bff'], [/Swing|Jump|Land|Dodge|Sprint/, '#ffffff'],
  [/Bullet|Tracer|Hill|Buff/, '#ffb400'],
];

export class Flashes {
  /** @param {import('./riposte/index.js').Client} client */
  constructor(client) {
    this.client = client;
    /** @type {Flash[]} */
    this.flashes = [];
    /** @type {Map<number, CueEvent>} By key. */
    this.lasting = new Map();
  }

  /** @param {number} tag */
  colourOf(tag) {
    const name = this.client.name(tag);
    const known = COLOURS.find(([pattern]) => pattern.test(name));
    return known ? known[1] : `hsl(${hueOf(name)} 80% 50%)`;
  }

  /**
   * @param {number} seconds
   * @param {Flash['draw']} draw
   */
  add(seconds, draw, key = 0) {
    this.flashes.push({key, seconds, secondsLeft: seconds, draw});
    this.flashes = this.flashes.slice(-MAX_FLASHES);
  }

  /** @param {import('./riposte/index.js').ClientEvent} event */
  hear(event) {
    if (event.kind === 'cue') {
      this.hearCue(event.cue);
    } else if (event.kind === 'hit' && event.hit.amount >= 1) {
      const {amount, place, outcome} = event.hit;
      this.add(0.9, (pen, progress) => write(pen, String(Math.round(amount)),
        {x: place.x + 1.2, z: place.z - progress}, outcome === 'healed' ? '#63d98b' : '#ffe08a'));
    }
  }

  /** @param {CueEvent} cue */
  hearCue(cue) {
    if (cue.phase === 'executed') {
      this.addCue(cue);
    } else if (cue.phase === 'added' || cue.phase === 'present') {
      this.lasting.set(cue.key, cue);
    } else if (cue.phase === 'removed') {
      this.lasting.delete(cue.key);
    } else if (cue.phase === 'revoked') {
      this.flashes = this.flashes.filter(({key}) => key !== cue.key);
    }
  }

  /**
   * A swing is an arc before its maker, and any other cue a ring that widens.
   * @param {CueEvent} cue
   */
  addCue({tag, place, key, target}) {
    const colour = this.colourOf(tag);
    const swinger = this.client.name(tag).startsWith('Cue.Swing') &&
      this.client.actors().find(({id}) => id === target);
    this.add(0.4, (pen, progress) => {
      if (swinger) {
        const ahead = Math.PI / 2 - swinger.yaw;
        pen.beginPath();
        pen.arc(place.x, place.z, 1.5, ahead - 1, ahead - 1 + Math.min(6 * progress, 2));
      } else {
        circle(pen, place, 0.8 + 0.8 * Math.sqrt(progress));
      }
      Object.assign(pen, {strokeStyle: colour, lineWidth: 0.2 * (1.2 - progress)}).stroke();
    }, key);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {import('./riposte/index.js').ActorInfo[]} actors
   */
  drawBeneath(pen, actors) {
    pen.save();
    pen.lineCap = 'round';
    for (const {tag, target} of this.lasting.values()) {
      const actor = actors.find(({id}) => id === target);
      if (actor) {
        this.drawArea(pen, actor.position, radiusOf(actor) + 0.35, tag);
      }
    }
    for (const {form, from, to, radius, look} of this.client.strikes()) {
      if (form === 'zone' || form === 'explosion') {
        this.drawArea(pen, from, radius, look);
      } else {
        this.drawLine(pen, from, to, Math.max(2 * radius, 0.08), look);
      }
    }
    pen.restore();
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} seconds Since the last frame.
   */
  drawAbove(pen, seconds) {
    pen.save();
    pen.lineCap = 'round';
    for (const {position, velocity, radius, look} of this.client.projectiles()) {
      const tail = {x: position.x - 0.07 * velocity.x, z: position.z - 0.07 * velocity.z};
      const size = Math.max(radius, 0.16);
      this.drawLine(pen, tail, position, 1.4 * size, look);
      circle(pen, position, size);
      Object.assign(pen, {globalAlpha: 1, fillStyle: '#fff6dc', lineWidth: 0.14}).fill();
      pen.stroke();
    }
    for (const flash of this.flashes) {
      const progress = 1 - flash.secondsLeft / flash.seconds;
      pen.globalAlpha = 1 - progress ** 2;
      flash.draw(pen, progress);
      flash.secondsLeft -= seconds;
    }
    this.flashes = this.flashes.filter(({secondsLeft}) => secondsLeft > 0);
    pen.restore();
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {{x: number, z: number}} centre
   * @param {number} radius
   * @param {number} tag
   */
  drawArea(pen, centre, radius, tag) {
    const colour = this.colourOf(tag);
    circle(pen, centre, radius);
    Object.assign(pen, {globalAlpha: 0.25, fillStyle: colour}).fill();
    Object.assign(pen, {globalAlpha: 0.9, strokeStyle: colour, lineWidth: 0.07}).stroke();
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {{x: number, z: number}} from
   * @param {{x: number, z: number}} to
   * @param {number} lineWidth
   * @param {number} tag
   */
  drawLine(pen, from, to, lineWidth, tag) {
    pen.beginPath();
    pen.moveTo(from.x, from.z);
    pen.lineTo(to.x, to.z);
    Object.assign(pen, {globalAlpha: 0.65, strokeStyle: this.colourOf(tag), lineWidth}).stroke();
  }
}
