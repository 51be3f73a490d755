// Mouse, touch and keyboard on the map.
import {find} from './dom.js';

/** @typedef {import('./map.js').MapView} MapView */

const DRAG_PIXELS = 4;
const PAN_PIXELS = 60;
const ZOOM_FACTOR = 1.4;
const WHEEL_PIXELS_TO_DOUBLE = 300;
const WHEEL_PIXELS_IN_LINE = 30;

/** @param {MouseEvent} event */
function pixelOf(event) {
  return {x: event.offsetX, y: event.offsetY};
}

/** @param {MapView} map */
function bindPointer(map) {
  const canvas = map.canvas;
  /** @type {{x: number, y: number} | null} */
  let grip = null;
  let hasDragged = false;
  canvas.onpointerdown = event => {
    if (event.isPrimary && event.button === 0) {
      canvas.setPointerCapture(event.pointerId);
      grip = pixelOf(event);
      hasDragged = false;
    }
  };
  canvas.onpointermove = event => {
    const pixel = pixelOf(event);
    if (grip === null || !event.isPrimary) {
      canvas.classList.toggle('over-actor', map.markerAt(pixel) !== undefined);
    } else if (hasDragged || Math.hypot(pixel.x - grip.x, pixel.y - grip.y) > DRAG_PIXELS) {
      map.pan(pixel.x - grip.x, pixel.y - grip.y);
      grip = pixel;
      hasDragged = true;
    }
  };
  canvas.onpointerup = event => {
    if (grip !== null && !hasDragged) {
      map.onPick(map.markerAt(pixelOf(event)));
    }
    grip = null;
  };
  canvas.onpointercancel = () => {
    grip = null;
  };
}

/** @param {MapView} map */
function bindWheel(map) {
  map.canvas.addEventListener('wheel', event => {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_PIXELS_IN_LINE;
    map.zoom(2 ** (-event.deltaY * unit / WHEEL_PIXELS_TO_DOUBLE), pixelOf(event));
  }, {passive: false});
}

/** @param {MapView} map */
function bindKeys(map) {
  const actions = new Map([
    ['arrowleft', () => map.pan(PAN_PIXELS, 0)],
    ['arrowright', () => map.pan(-PAN_PIXELS, 0)],
    ['arrowup', () => map.pan(0, PAN_PIXELS)],
    ['arrowdown', () => map.pan(0, -PAN_PIXELS)],
    ['+', () => map.zoom(ZOOM_FACTOR)],
    ['=', () => map.zoom(ZOOM_FACTOR)],
    ['-', () => map.zoom(1 / ZOOM_FACTOR)],
    ['0', () => map.fit()],
    ['n', () => map.pickNeighbour(1)],
    ['p', () => map.pickNeighbour(-1)],
    [' ', () => find('pause').click()],
    ['escape', () => map.onPick(undefined)],
  ]);
  map.canvas.onkeydown = event => {
    const action = actions.get(event.key.toLowerCase());
    if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      action();
    }
  };
}

/** @param {MapView} map */
export function bindControls(map) {
  bindPointer(map);
  bindWheel(map);
  bindKeys(map);
  find('zoom-in').onclick = () => map.zoom(ZOOM_FACTOR);
  find('zoom-out').onclick = () => map.zoom(1 / ZOOM_FACTOR);
  find('zoom-fit').onclick = () => map.fit();
}
