// Riposte's client SDK, for browsers. docs/browsers.md is its manual.
import {LibraryCalls, WASM_URL, codecs} from './api.js';
import {Art} from './art.js';
import {given, made} from './calls.js';
import {Client} from './client.js';
import {u32} from './codecs.js';
import instantiate from './emscripten.js';
import {Heap} from './heap.js';
import {Links, addHook} from './links.js';

export * from './types.js';
export {RiposteError} from './calls.js';
export {Art, Client, WASM_URL};

/** @typedef {import('./api.js').DirectorCalls} Director */
/** @typedef {import('./links.js').Link} Link */
/** @typedef {import('./links.js').LinkMessage} LinkMessage */
/** @typedef {import('./loop.js').Frontend} Frontend */
/** @typedef {import('./socket_link.js').JoinOptions} JoinOptions */

/**
 * @typedef {object} LoadOptions
 * @property {BufferSource} [wasm] The contents of riposte.wasm. By default WASM_URL is fetched.
 * @property {(severity: import('./api.js').Severity, line: string) => void} [log]
 */

/**
 * @typedef {object} ClientOptions
 * @property {string} [name] At most 32 bytes.
 * @property {boolean} [isLight] For load tests: it predicts and shows nothing.
 * @property {boolean} [wantsSamples] Asks for the event 'sample'.
 * @property {boolean} [keepsModels] For Client.art.
 */

const MAKE_CONTEXT =
  {name: 'rp_context_create', inputs: [given(codecs.ContextOptions)], returns: u32};
const MAKE_CLIENT = {name: 'rp_client_create', inputs: [given(codecs.ClientOptions)], returns: u32};
const MAKE_ART = {name: 'rp_art_create', inputs: [given(u32)], returns: u32};

/** One instance of the SDK, whose clients download and compile a game once. */
export class Riposte extends LibraryCalls {
  /**
   * `load` makes one.
   * @param {Heap} heap
   * @param {LoadOptions['log']} log
   */
  constructor(heap, log) {
    super(heap);
    const hook = log && addHook(heap, 'viii', (_context, severity, line) =>
      log(codecs.Severity.unpack(heap, severity), heap.text(line)));
    /** @private */
    this.context = made(MAKE_CONTEXT, this.call(MAKE_CONTEXT, {log: hook}));
    /** @private */
    this.links = new Links(heap);
  }

  /**
   * It lasts until its `destroy`.
   * @param {ClientOptions} [options]
   */
  createClient(options = {}) {
    const handle = this.call(MAKE_CLIENT, {...options, context: this.context});
    return new Client(this.heap, made(MAKE_CLIENT, handle), this.links);
  }

  /** An empty set, which lasts until its `destroy`. */
  createArt() {
    return new Art(this.heap, made(MAKE_ART, this.call(MAKE_ART, this.context)));
  }
}

async function fetchWasm() {
  const response = await fetch(WASM_URL);
  if (!response.ok) {
    throw new Error(`${WASM_URL}: the answer is ${response.status}`);
  }
  return response.arrayBuffer();
}

/** @param {LoadOptions} options */
export async function load({wasm, log} = {}) {
  const module = await instantiate({wasmBinary: wasm || await fetchWasm()});
  return new Riposte(new Heap(module), log);
}
