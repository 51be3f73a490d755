// The level and its structures from above: the faces that look up, from the lowest to the highest.

/** @typedef {import('./riposte/index.js').Vector} Vector */
/** @typedef {import('./riposte/index.js').RuinPose} RuinPose */
/** @typedef {{corners: Vector[], colour: number}} Face */

/**
 * @typedef {object} Layer
 * @property {number} height
 * @property {string} colour
 * @property {boolean} isOverhead One can walk beneath it.
 * @property {Path2D} path
 * @property {Path2D} shadow
 */

const HEIGHT_STEP_METRES = 0.05;
const SHADOW_SLOPE = 0.16;
const MIN_SHADOW_METRES = 0.2;
const HEADROOM_METRES = 2.5;

/**
 * @param {Vector} point
 * @param {RuinPose} pose
 * @returns {Vector}
 */
function placed({x, y, z}, {position, rotation: [i, j, k, w]}) {
  const [a, b, c] = [2 * (j * z - k * y), 2 * (k * x - i * z), 2 * (i * y - j * x)];
  return {
    x: position.x + x + w * a + j * c - k * b,
    y: position.y + y + w * b + k * a - i * c,
    z: position.z + z + w * c + i * b - j * a,
  };
}

/**
 * Twice the area that it covers from above; negative if it looks down.
 * @param {Vector[]} corners
 */
function upness([a, b, c]) {
  return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
}

/**
 * All turn the same way, so that those which overlap leave no hole.
 * @param {Path2D} path
 * @param {Vector[]} corners
 */
function addTriangle(path, corners) {
  const [first, ...rest] = upness(corners) > 0 ? corners : [...corners].reverse();
  path.moveTo(first.x, first.z);
  rest.forEach(({x, z}) => path.lineTo(x, z));
}

/**
 * @param {Path2D} path
 * @param {Vector[]} corners Of a face, which casts the shadow of a column down to height 0.
 */
function addShadow(path, corners) {
  const cast = corners.map(({x, y, z}) => ({x: x + SHADOW_SLOPE * y, y, z: z + SHADOW_SLOPE * y}));
  corners.forEach((corner, index) => {
    const next = (index + 1) % corners.length;
    addTriangle(path, [corner, corners[next], cast[next]]);
    addTriangle(path, [corner, cast[next], cast[index]]);
  });
}

/** @param {Face} face */
function cornerKeysOf({corners, colour}) {
  return corners.map(({x, z}) => `${x.toFixed(2)} ${z.toFixed(2)} ${colour}`);
}

/**
 * A face is overhead if its corners lie over those of a high ceiling of its colour.
 * @param {Face[]} faces
 */
function layersOf(faces) {
  const ceilings = new Set(faces
    .filter(({corners}) => upness(corners) < -1e-4 && corners[0].y > HEADROOM_METRES)
    .flatMap(cornerKeysOf));
  /** @type {Map<string, Layer>} */
  const layers = new Map();
  for (const {corners, colour} of faces.filter(face => upness(face.corners) > 1e-4)) {
    const steps = Math.round(Math.max(...corners.map(({y}) => y)) / HEIGHT_STEP_METRES);
    const isOverhead = cornerKeysOf({corners, colour}).every(each => ceilings.has(each));
    const key = `${steps} ${colour} ${isOverhead}`;
    const layer = layers.get(key) || {
      height: steps * HEIGHT_STEP_METRES,
      colour: `#${colour.toString(16).padStart(6, '0')}`,
      isOverhead,
      path: new Path2D(),
      shadow: new Path2D(),
    };
    layers.set(key, layer);
    addTriangle(layer.path, corners);
    if (layer.height >= MIN_SHADOW_METRES && !isOverhead) {
      addShadow(layer.shadow, corners);
    }
  }
  return [...layers.values()];
}

export class Plan {
  /** @param {import('./riposte/index.js').Client} client */
  constructor(client) {
    this.client = client;
    this.level = layersOf(client.level());
    /** @type {Map<number, Layer[]>} */
    this.sites = new Map();
    /** @type {Map<number, Layer[]>} Those at rest, since they can be walked on. */
    this.pieces = new Map();
    this.revision = 0;
  }

  /** Follows what breaks, and says whether the plan has changed. */
  refresh() {
    const client = this.client;
    const changedSites = client.changedSites(this.revision);
    this.revision = client.ruin().revision;
    for (const site of changedSites) {
      this.sites.set(site, this.layersOfParts(site, client.standingParts(site), client.site(site)));
    }
    const earlier = this.pieces;
    const resting = client.pieces().filter(({isResting}) => isResting);
    this.pieces = new Map(resting.map(piece =>
      [piece.id, earlier.get(piece.id) || this.layersOfParts(piece.site, piece.parts, piece)]));
    return changedSites.length > 0 || earlier.size !== this.pieces.size ||
      resting.some(({id}) => !earlier.has(id));
  }

  /**
   * @param {number} site
   * @param {Uint32Array} parts
   * @param {{pose: RuinPose}} whole
   */
  layersOfParts(site, parts, {pose}) {
    const triangles = [...parts].flatMap(part => this.client.partTriangles(site, part));
    return layersOf(triangles.map(({corners, colours}) =>
      ({corners: corners.map(corner => placed(corner, pose)), colour: colours[0]})));
  }

  /** @param {CanvasRenderingContext2D} pen In metres. */
  draw(pen) {
    const layers = [this.level, ...this.sites.values(), ...this.pieces.values()].flat();
    layers.sort((a, b) => a.height - b.height);
    const shadows = new Path2D();
    layers.forEach(({shadow}) => shadows.addPath(shadow));
    /** @param {Layer} layer */
    const paint = ({colour, isOverhead, path}) => {
      Object.assign(pen, {fillStyle: colour, strokeStyle: colour, lineWidth: 0.03, miterLimit: 1});
      pen.globalAlpha = isOverhead ? 0.4 : 1;
      pen.fill(path);
      if (!isOverhead) {
        pen.stroke(path); // or the seams would show what is beneath
      }
    };
    layers.filter(({height}) => height < MIN_SHADOW_METRES).forEach(paint);
    pen.fillStyle = 'rgb(30 25 45 / 35%)';
    pen.fill(shadows);
    layers.filter(({height}) => height >= MIN_SHADOW_METRES).forEach(paint);
  }
}
