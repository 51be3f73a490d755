// Which part of the ground the map shows. Seen from above, +x is to the right and +z is down.

/** @typedef {{x: number, y: number}} Pixel */
/** @typedef {{x: number, z: number}} Place */

const LEAST_SCALE = 0.02;
const GREATEST_SCALE = 400;
const FIT_MARGIN = 0.94;
const LEAST_FIT_METRES = 20;

export class Camera {
  constructor() {
    this.width = 0;
    this.height = 0;
    /** @type {Place} */
    this.centre = {x: 0, z: 0};
    this.scale = 10; // pixels to a metre
  }

  /**
   * @param {Place} place
   * @returns {Pixel}
   */
  pixelOf({x, z}) {
    return {
      x: this.width / 2 + (x - this.centre.x) * this.scale,
      y: this.height / 2 + (z - this.centre.z) * this.scale,
    };
  }

  /**
   * @param {Pixel} pixel
   * @returns {Place}
   */
  placeOf({x, y}) {
    return {
      x: this.centre.x + (x - this.width / 2) / this.scale,
      z: this.centre.z + (y - this.height / 2) / this.scale,
    };
  }

  /** @param {Place} place */
  sees(place) {
    const {x, y} = this.pixelOf(place);
    return x >= 0 && x <= this.width && y >= 0 && y <= this.height;
  }

  /**
   * Moves the picture by so many pixels.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.centre = {x: this.centre.x - right / this.scale, z: this.centre.z - down / this.scale};
  }

  /**
   * @param {number} factor
   * @param {Pixel} pivot stays over the same place
   */
  zoom(factor, pivot = {x: this.width / 2, y: this.height / 2}) {
    const place = this.placeOf(pivot);
    this.scale = Math.min(Math.max(this.scale * factor, LEAST_SCALE), GREATEST_SCALE);
    const moved = this.pixelOf(place);
    this.pan(pivot.x - moved.x, pivot.y - moved.y);
  }

  /** @param {Place[]} places */
  fit(places) {
    const across = rangeOf(places.map(place => place.x));
    const down = rangeOf(places.map(place => place.z));
    this.centre = {x: across.middle, z: down.middle};
    const scale = FIT_MARGIN * Math.min(this.width / across.length, this.height / down.length);
    this.scale = Math.max(scale, LEAST_SCALE);
  }
}

/** @param {number[]} values */
function rangeOf(values) {
  const lowest = values.reduce((first, second) => Math.min(first, second), values[0] || 0);
  const highest = values.reduce((first, second) => Math.max(first, second), lowest);
  return {middle: (lowest + highest) / 2, length: Math.max(highest - lowest, LEAST_FIT_METRES)};
}
