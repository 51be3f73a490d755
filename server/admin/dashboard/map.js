// The map: what is on it, where it looks, and when it is painted.
import {Camera} from './camera.js';
import {element, find, swatch} from './dom.js';
import {RUBBLE_COLOUR, cornersOf, drawActors, drawGround, radiusOf} from './map_drawing.js';
import {teamNameOf} from './palette.js';

/** @typedef {import('./camera.js').Pixel} Pixel */
/** @typedef {import('./map_drawing.js').Marker} Marker */
/** @typedef {import('./types.js').Shape} Shape */

export const MAP_PERIOD_MS = 200;
const PICK_PIXELS = 12;
const TELEPORT_METRES = 10;

const prefersStillness = matchMedia('(prefers-reduced-motion: reduce)');

/**
 * @param {Marker | undefined} from
 * @param {Marker} to
 * @param {number} fraction
 */
function glide(from, to, fraction) {
  if (!from || Math.hypot(to.x - from.x, to.z - from.z) > TELEPORT_METRES) {
    return to;
  }
  const turn = Math.atan2(Math.sin(to.yaw - from.yaw), Math.cos(to.yaw - from.yaw));
  return {
    ...to,
    x: from.x + (to.x - from.x) * fraction,
    z: from.z + (to.z - from.z) * fraction,
    yaw: from.yaw + turn * fraction,
  };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Camera} camera
 */
function prepare(canvas, camera) {
  const width = Math.round(camera.width * devicePixelRatio);
  const height = Math.round(camera.height * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) {
    canvas.width = width;
    canvas.height = height;
  }
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  return context;
}

export class MapView {
  /** @param {(marker: Marker | undefined) => void} onPick */
  constructor(onPick) {
    this.onPick = onPick;
    this.canvas = /** @type {HTMLCanvasElement} */ (find('map'));
    this.camera = new Camera();
    this.wantsFit = true;
    this.isFitted = true; // until the operator moves it

    // The ground is painted only when it or the camera has changed.
    this.ground = element('canvas');
    this.isGroundStale = true;
    /** @type {Shape[]} */
    this.triangles = [];
    /** @type {Shape[]} */
    this.parts = [];

    /** @type {Marker[]} */
    this.markers = [];
    /** @type {Marker[]} */
    this.drawn = [];
    /** @type {Map<number, Marker>} */
    this.departures = new Map();
    this.departedAt = 0;
    /** @type {number | null} */
    this.pickedId = null;
    this.hasFrameDue = false;
    new ResizeObserver(() => this.resize()).observe(this.canvas);
  }

  resize() {
    this.camera.width = this.canvas.clientWidth;
    this.camera.height = this.canvas.clientHeight;
    this.wantsFit = this.isFitted;
    this.repaintGround();
  }

  /**
   * @param {Shape[]} triangles
   * @param {Shape[]} parts
   */
  showGround(triangles, parts) {
    this.triangles = triangles;
    this.parts = parts;
    this.repaintGround();
  }

  /**
   * @param {Marker[]} markers
   * @param {number | null} pickedId
   */
  showActors(markers, pickedId) {
    this.departures = new Map(this.drawn.map(marker => [marker.id, marker]));
    this.departedAt = performance.now();
    this.markers = markers;
    this.pickedId = pickedId;
    this.showLegend();
    this.repaint();
  }

  showLegend() {
    /** @type {Map<string, {colour: string, count: number}>} */
    const teams = new Map();
    for (const marker of this.markers) {
      const entry = teams.get(teamNameOf(marker)) || {colour: marker.colour, count: 0};
      entry.count++;
      teams.set(teamNameOf(marker), entry);
    }
    const entries = [...teams].sort(([first], [second]) => first.localeCompare(second));
    const looseCount = this.parts.filter(part => part.is_loose).length;
    if (looseCount > 0) {
      entries.push(['rubble', {colour: RUBBLE_COLOUR, count: looseCount}]);
    }
    find('map-legend').replaceChildren(...entries.map(([name, {colour, count}]) =>
      element('li', '', swatch(colour), element('span', 'name', name),
        element('b', '', String(count)))));
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.settleFit();
    this.camera.pan(right, down);
    this.isFitted = false;
    this.repaintGround();
  }

  /**
   * @param {number} factor
   * @param {Pixel} [pivot]
   */
  zoom(factor, pivot) {
    this.settleFit();
    this.camera.zoom(factor, pivot);
    this.isFitted = false;
    this.repaintGround();
  }

  // Takes effect when the camera is next needed, by when a new level has its shapes and actors.
  fit() {
    this.wantsFit = true;
    this.isFitted = true;
    this.repaintGround();
  }

  settleFit() {
    if (this.wantsFit) {
      const corners = this.triangles.flatMap(cornersOf);
      this.camera.fit(corners.length > 0 ? corners : this.markers);
      this.wantsFit = false;
    }
  }

  /** @param {import('./camera.js').Place} place */
  bringIntoView(place) {
    if (!this.camera.sees(place)) {
      const {x, y} = this.camera.pixelOf(place);
      this.pan(this.camera.width / 2 - x, this.camera.height / 2 - y);
    }
  }

  /** @param {Pixel} pixel */
  markerAt(pixel) {
    let nearest;
    let leastGap = PICK_PIXELS;
    for (const marker of this.drawn.filter(each => !each.is_stowed)) {
      const {x, y} = this.camera.pixelOf(marker);
      const gap = Math.hypot(x - pixel.x, y - pixel.y) - radiusOf(this.camera, marker);
      if (gap < leastGap) {
        nearest = marker;
        leastGap = gap;
      }
    }
    return nearest;
  }

  /** @param {1 | -1} step */
  pickNeighbour(step) {
    const count = this.markers.length;
    const present = this.markers.findIndex(marker => marker.id === this.pickedId);
    const start = present < 0 && step < 0 ? 0 : present;
    this.onPick(this.markers[(start + step + count) % count]);
  }

  repaintGround() {
    this.isGroundStale = true;
    this.repaint();
  }

  repaint() {
    if (!this.hasFrameDue) {
      this.hasFrameDue = true;
      requestAnimationFrame(() => {
        this.hasFrameDue = false;
        if (this.camera.width > 0 && this.camera.height > 0) {
          this.paint();
        }
      });
    }
  }

  paint() {
    const camera = this.camera;
    this.settleFit();
    if (this.isGroundStale) {
      drawGround(prepare(this.ground, camera), camera, this.triangles, this.parts);
      this.isGroundStale = false;
    }
    const passed = (performance.now() - this.departedAt) / MAP_PERIOD_MS;
    const fraction = prefersStillness.matches ? 1 : Math.min(passed, 1);
    this.drawn = this.markers.map(each => glide(this.departures.get(each.id), each, fraction));
    const context = prepare(this.canvas, camera);
    context.drawImage(this.ground, 0, 0, camera.width, camera.height);
    drawActors(context, camera, this.drawn, this.drawn.find(marker => marker.id === this.pickedId));
    if (fraction < 1) {
      this.repaint();
    }
  }
}
