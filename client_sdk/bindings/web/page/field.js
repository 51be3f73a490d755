// The canvas, which follows the player's body. To the right is +x, and down is +z.
import {byId} from './dom.js';
import {drawActor, drawLabel} from './figures.js';
import {Flashes} from './flashes.js';
import {Plan} from './plan.js';

/** @typedef {import('./riposte/index.js').ActorInfo} ActorInfo */

const VIEW_METRES = 28; // across the window's shorter side
const SHEET_MARGIN_PIXELS = 256;
const FOE_METRES = 4.5;
const FOE_RADIANS = Math.PI / 4;

/** @param {HTMLCanvasElement} canvas */
function penOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', {alpha: false}));
}

export class Field {
  /** @param {import('./riposte/index.js').Client} client */
  constructor(client) {
    this.client = client;
    this.canvas = /** @type {HTMLCanvasElement} */ (byId('field'));
    this.pen = penOf(this.canvas);
    this.flashes = new Flashes(client);
    /** @type {Plan | undefined} */
    this.plan = undefined;

    // The plan is slow to draw, so it is kept on a sheet that is larger than the canvas.
    this.sheet = document.createElement('canvas');
    this.sheetCorner = {x: Infinity, y: Infinity};

    this.corner = {x: 0, y: 0}; // of the canvas, in pixels from the world's origin
    this.pixelsPerMetre = 1;
    /** @type {ActorInfo[]} */
    this.actors = [];
    /** @type {ActorInfo | undefined} */
    this.body = undefined;
    this.centre = {x: 0, z: 0};
  }

  readGame() {
    this.plan = new Plan(this.client);
    this.sheetCorner.x = Infinity;
  }

  /** @param {import('./riposte/index.js').ClientEvent} event */
  hear(event) {
    this.flashes.hear(event);
  }

  /** @param {{x: number, y: number}} point In the window. */
  placeAt({x, y}) {
    return {
      x: (this.corner.x + x * devicePixelRatio) / this.pixelsPerMetre,
      z: (this.corner.y + y * devicePixelRatio) / this.pixelsPerMetre,
    };
  }

  /** @param {ActorInfo} actor */
  isFriend({team, isOwn}) {
    return isOwn || (team !== 0 && this.body !== undefined && team === this.body.team);
  }

  /**
   * The nearest one that is about that way and within a lunge, or 0.
   * @param {number} yaw
   */
  foeToward(yaw) {
    const nearest = {id: 0, metres: FOE_METRES};
    for (const actor of this.actors.filter(each => !each.isDead && !this.isFriend(each))) {
      const [x, z] = [actor.position.x - this.centre.x, actor.position.z - this.centre.z];
      const metres = Math.hypot(x, z);
      if (metres < nearest.metres && Math.cos(Math.atan2(x, z) - yaw) > Math.cos(FOE_RADIANS)) {
        Object.assign(nearest, {id: actor.id, metres});
      }
    }
    return nearest.id;
  }

  /** @param {number} seconds */
  draw(seconds) {
    this.actors = this.client.actors().filter(({isStowed}) => !isStowed);
    this.body = this.actors.find(({isOwn}) => isOwn);
    this.aimCamera();
    this.drawPlan();
    const pen = this.pen;
    const scale = this.pixelsPerMetre;
    pen.setTransform(scale, 0, 0, scale, -this.corner.x, -this.corner.y);
    this.flashes.drawBeneath(pen, this.actors);
    const actors = [...this.actors].sort((a, b) => Number(b.isDead) - Number(a.isDead));
    actors.forEach(actor => drawActor(pen, actor, this.client));
    this.flashes.drawAbove(pen, seconds);
    const names = new Map(this.client.players().map(({id, name}) => [id, name]));
    for (const actor of actors.filter(({isDead}) => !isDead)) {
      drawLabel(pen, actor, names.get(actor.player) || '', this.isFriend(actor));
    }
  }

  aimCamera() {
    const width = Math.round(innerWidth * devicePixelRatio);
    const height = Math.round(innerHeight * devicePixelRatio);
    const scale = Math.min(width, height) / VIEW_METRES;
    if (width !== this.canvas.width || height !== this.canvas.height ||
        scale !== this.pixelsPerMetre) {
      Object.assign(this.canvas, {width, height});
      this.pixelsPerMetre = scale;
      this.sheetCorner.x = Infinity;
    }
    const followed = this.body || (this.client.isSpectator() ? this.actors[0] : undefined);
    this.centre = followed ? followed.position : this.centre;
    this.corner = {
      x: Math.round(this.centre.x * scale - width / 2),
      y: Math.round(this.centre.z * scale - height / 2),
    };
  }

  drawPlan() {
    const margin = SHEET_MARGIN_PIXELS;
    const isOffSheet = Math.abs(this.corner.x - margin - this.sheetCorner.x) > margin ||
      Math.abs(this.corner.y - margin - this.sheetCorner.y) > margin;
    if (this.plan && (this.plan.refresh() || isOffSheet)) {
      this.sheetCorner = {x: this.corner.x - margin, y: this.corner.y - margin};
      this.sheet.width = this.canvas.width + 2 * margin;
      this.sheet.height = this.canvas.height + 2 * margin;
      const pen = penOf(this.sheet);
      const scale = this.pixelsPerMetre;
      pen.fillStyle = '#1b2130';
      pen.fillRect(0, 0, this.sheet.width, this.sheet.height);
      pen.setTransform(scale, 0, 0, scale, -this.sheetCorner.x, -this.sheetCorner.y);
      this.plan.draw(pen);
    }
    this.pen.setTransform(1, 0, 0, 1, -this.corner.x, -this.corner.y);
    this.pen.drawImage(this.sheet, this.sheetCorner.x, this.sheetCorner.y);
  }
}
