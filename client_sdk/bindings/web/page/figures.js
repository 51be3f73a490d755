// Bodies and their labels. Every pen here draws in metres.

/** @typedef {import('./riposte/index.js').ActorInfo} ActorInfo */

const INK = '#161a24';
const MIN_RADIUS_METRES = 0.5;
const TEXT_UNITS = 32; // to a metre, since a font of under a pixel is set badly
const GOLDEN_DEGREES = 137.5; // keeps the hues of successive players apart
const TEAM_COLOURS = new Map([['red', '#e5534b'], ['blue', '#4c8dff'], ['monsters', '#9b59d0']]);

/**
 * The same name always has the same hue.
 * @param {string} name
 */
export function hueOf(name) {
  return [...name].reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0)) % 360, 0);
}

/**
 * Begins a path.
 * @param {CanvasRenderingContext2D} pen
 * @param {{x: number, z: number}} centre
 * @param {number} radius
 */
export function circle(pen, {x, z}, radius) {
  pen.beginPath();
  pen.arc(x, z, radius, 0, 2 * Math.PI);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {{x: number, z: number}} place Of the middle of its baseline.
 * @param {string} colour
 */
export function write(pen, text, {x, z}, colour) {
  pen.save();
  pen.translate(x, z);
  pen.scale(1 / TEXT_UNITS, 1 / TEXT_UNITS);
  Object.assign(pen, {font: '700 15px system-ui, sans-serif', textAlign: 'center', lineWidth: 4,
    lineJoin: 'round', strokeStyle: INK, fillStyle: colour});
  pen.strokeText(text, 0, 0);
  pen.fillText(text, 0, 0);
  pen.restore();
}

/** @param {ActorInfo} actor */
export function radiusOf({radius}) {
  return Math.max(radius, MIN_RADIUS_METRES);
}

/**
 * A disc with a point where it aims. In the air it is larger, and leaves its shadow behind.
 * @param {CanvasRenderingContext2D} pen
 * @param {ActorInfo} actor
 * @param {import('./riposte/index.js').Client} client
 */
export function drawActor(pen, actor, client) {
  const radius = radiusOf(actor) * (actor.isGrounded ? 1 : 1.15);
  const drop = actor.isGrounded ? 0.1 : 0.35;
  const hue = actor.player ? actor.player * GOLDEN_DEGREES : hueOf(client.name(actor.pawn));
  const colour = TEAM_COLOURS.get(client.name(actor.team)) || `hsl(${hue} 65% 52%)`;
  pen.save();
  pen.translate(actor.position.x, actor.position.z);
  pen.globalAlpha = actor.isDead ? 0.35 : 1;
  pen.fillStyle = 'rgb(30 25 45 / 35%)';
  circle(pen, {x: drop, z: drop}, radius);
  pen.fill();
  pen.rotate(Math.PI / 2 - actor.yaw);
  pen.beginPath();
  pen.arc(0, 0, radius, 0.9, -0.9);
  pen.lineTo(1.7 * radius, 0);
  pen.closePath();
  Object.assign(pen, {lineJoin: 'round', lineWidth: actor.isOwn ? 0.14 : 0.08,
    strokeStyle: actor.isOwn ? 'white' : INK, fillStyle: actor.isDead ? 'grey' : colour});
  pen.fill();
  pen.stroke();
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {ActorInfo} actor
 * @param {string} name
 * @param {boolean} isFriend
 */
export function drawLabel(pen, actor, name, isFriend) {
  const x = actor.position.x;
  const z = actor.position.z - radiusOf(actor) - 0.65;
  if (actor.maxHealth > 0) {
    pen.fillStyle = INK;
    pen.fillRect(x - 0.8, z, 1.6, 0.26);
    pen.fillStyle = isFriend ? '#63d98b' : '#ff6b5e';
    pen.fillRect(x - 0.75, z + 0.05, 1.5 * Math.min(actor.health / actor.maxHealth, 1), 0.16);
  }
  write(pen, name, {x, z: z - 0.18}, actor.isOwn ? '#ffc94d' : 'white');
}
