// Paints the map. A context's unit is the CSS pixel.
import {number, roundStep} from './format.js';
import {mix} from './palette.js';

/** @typedef {import('./camera.js').Camera} Camera */
/** @typedef {import('./types.js').Shape} Shape */
/** @typedef {CanvasRenderingContext2D} Context */

/**
 * An actor as it is drawn.
 * @typedef {import('./types.js').Actor & {colour: string, label: string}} Marker
 */

const BACKGROUND = '#0b0f15';
const INK = '#e6ebf2';
export const RUBBLE_COLOUR = '#e0a458';
const FONT = '12px system-ui, sans-serif';
const LEAST_MARKER_PIXELS = 3;
const LEAST_PLAYER_PIXELS = 5;
const LABEL_PIXELS = {width: 110, height: 14};
const LEAST_GRID_PIXELS = 50;

/** @param {Shape} shape */
export function cornersOf({outline}) {
  const corners = [];
  for (let index = 0; index < outline.length; index += 2) {
    corners.push({x: outline[index], z: outline[index + 1]});
  }
  return corners;
}

/** @param {Shape} shape */
function isOnEdge(shape) {
  return shape.outline.length <= 4;
}

/**
 * @param {Context} context
 * @param {Camera} camera
 * @param {Shape} shape
 */
function trace(context, camera, shape) {
  context.beginPath();
  for (const corner of cornersOf(shape)) {
    const {x, y} = camera.pixelOf(corner);
    context.lineTo(x, y);
  }
  context.closePath();
}

/**
 * The higher is the brighter. Ground is dim, so that structures and actors stand out.
 * @param {Shape} shape
 * @param {number} height from 0 to 1
 * @param {boolean} isPart
 */
function inksOf(shape, height, isPart) {
  if (isPart) {
    const colour = shape.is_loose ? RUBBLE_COLOUR : shape.colour;
    return {fill: mix(BACKGROUND, colour, 0.7), line: mix(BACKGROUND, colour, 1)};
  }
  const fill = mix(BACKGROUND, shape.colour, 0.2 + 0.3 * Math.sqrt(height));
  // A triangle's own colour along its edges closes the seams.
  return {fill, line: isOnEdge(shape) ? mix(BACKGROUND, shape.colour, 0.75) : fill};
}

/**
 * @param {Context} context
 * @param {Camera} camera
 * @param {Shape[]} triangles of the level
 * @param {Shape[]} parts of structures
 */
export function drawGround(context, camera, triangles, parts) {
  context.fillStyle = BACKGROUND;
  context.fillRect(0, 0, camera.width, camera.height);
  const partSet = new Set(parts);
  const shapes = triangles.concat(parts).sort((first, second) =>
    first.top - second.top || Number(isOnEdge(first)) - Number(isOnEdge(second)));
  const lowest = shapes.length > 0 ? shapes[0].top : 0;
  const rise = shapes.length > 0 ? shapes[shapes.length - 1].top - lowest : 0;
  context.lineWidth = 1;
  context.lineJoin = 'round';
  for (const shape of shapes) {
    const inks = inksOf(shape, (shape.top - lowest) / (rise || 1), partSet.has(shape));
    context.fillStyle = inks.fill;
    context.strokeStyle = inks.line;
    trace(context, camera, shape);
    context.fill();
    context.stroke();
  }
  drawGrid(context, camera);
}

/**
 * With a bar that is as long as one of its squares.
 * @param {Context} context
 * @param {Camera} camera
 */
function drawGrid(context, camera) {
  const metres = roundStep(LEAST_GRID_PIXELS / camera.scale);
  const pixels = metres * camera.scale;
  const origin = camera.pixelOf({x: 0, z: 0});
  context.fillStyle = '#ffffff0b';
  for (let x = origin.x % pixels; x < camera.width; x += pixels) {
    context.fillRect(Math.round(x), 0, 1, camera.height);
  }
  for (let y = origin.y % pixels; y < camera.height; y += pixels) {
    context.fillRect(0, Math.round(y), camera.width, 1);
  }
  context.fillStyle = INK;
  context.fillRect(12, camera.height - 14, pixels, 2);
  context.font = FONT;
  context.fillText(`${number(metres)} m`, 12, camera.height - 20);
}

/**
 * @param {Camera} camera
 * @param {Marker} marker
 */
export function radiusOf(camera, marker) {
  const least = marker.player === null ? LEAST_MARKER_PIXELS : LEAST_PLAYER_PIXELS;
  return Math.max(marker.radius * camera.scale, least);
}

/**
 * A drop that points where the actor aims, or a cross for the dead.
 * @param {Context} context
 * @param {Camera} camera
 * @param {Marker} marker
 */
function drawMarker(context, camera, marker) {
  const {x, y} = camera.pixelOf(marker);
  const radius = radiusOf(camera, marker);
  context.beginPath();
  if (marker.is_dead) {
    for (const side of [-radius, radius]) {
      context.moveTo(x - side, y - radius);
      context.lineTo(x + side, y + radius);
    }
  } else {
    const facing = Math.PI / 2 - marker.yaw;
    const reach = radius + Math.min(radius * 1.2, 14);
    const spread = Math.acos(radius / reach);
    context.arc(x, y, radius, facing + spread, facing - spread);
    context.lineTo(x + reach * Math.cos(facing), y + reach * Math.sin(facing));
    context.closePath();
  }
  const isSolid = !marker.is_dead && marker.player !== null;
  context.lineWidth = isSolid ? 1 : 1.5;
  context.fillStyle = isSolid ? marker.colour : `${marker.colour}40`;
  context.strokeStyle = isSolid ? INK : marker.colour;
  context.fill();
  context.stroke();
}

/**
 * Leaves out any that would cover an earlier one.
 * @param {Context} context
 * @param {Camera} camera
 * @param {Marker[]} markers
 */
function drawLabels(context, camera, markers) {
  /** @type {DOMRect[]} */
  const taken = [];
  context.font = FONT;
  context.fillStyle = INK;
  context.strokeStyle = BACKGROUND;
  context.lineWidth = 3;
  for (const marker of markers) {
    const {x, y} = camera.pixelOf(marker);
    const width = Math.min(context.measureText(marker.label).width + 4, LABEL_PIXELS.width);
    const top = y - radiusOf(camera, marker) - LABEL_PIXELS.height - 6;
    const box = new DOMRect(x - width / 2, top, width, LABEL_PIXELS.height);
    if (taken.some(other => overlap(box, other))) {
      continue;
    }
    taken.push(box);
    context.save();
    context.beginPath();
    context.rect(box.x, box.y, box.width, box.height + 2);
    context.clip();
    context.strokeText(marker.label, box.x + 2, box.bottom - 3);
    context.fillText(marker.label, box.x + 2, box.bottom - 3);
    context.restore();
  }
}

/**
 * @param {DOMRect} first
 * @param {DOMRect} second
 */
function overlap(first, second) {
  return first.left < second.right && second.left < first.right &&
    first.top < second.bottom && second.top < first.bottom;
}

/**
 * @param {Context} context
 * @param {Camera} camera
 * @param {Marker[]} markers
 * @param {Marker | undefined} picked
 */
export function drawActors(context, camera, markers, picked) {
  const seen = markers.filter(marker => !marker.is_stowed && camera.sees(marker));
  context.lineJoin = 'round';
  seen.forEach(marker => drawMarker(context, camera, marker));
  const named = seen.filter(marker => marker.player !== null);
  if (picked) {
    const {x, y} = camera.pixelOf(picked);
    context.beginPath();
    context.arc(x, y, radiusOf(camera, picked) + 6, 0, 2 * Math.PI);
    context.strokeStyle = INK;
    context.lineWidth = 1.5;
    context.stroke();
    named.unshift(picked);
  }
  drawLabels(context, camera, named);
}
