// A client: the generated calls, with joining and the frame loop of a browser.
import {ClientCalls, DirectorCalls, codecs} from './api.js';
import {Art} from './art.js';
import {given, givenOrNull, givenTexts, made} from './calls.js';
import {text, u32} from './codecs.js';
import {Loop} from './loop.js';
import {SocketLink} from './socket_link.js';

const JOIN = {name: 'rp_client_join_link', inputs: [given(codecs.Link)], result: codecs.Result};
const MAKE_ART = {name: 'rp_client_art', inputs: [], returns: u32};
const MAKE_DIRECTOR = {name: 'rp_director_create', inputs: [given(u32), given(text)], returns: u32};
const ADD_OUTFIT = {
  name: 'rp_client_add_outfit',
  inputs: [given(u32), given(u32), givenOrNull(text), givenTexts],
  outputs: {outfit: u32},
  result: codecs.Result,
};

export class Client extends ClientCalls {
  /**
   * Riposte.createClient makes one.
   * @param {import('./heap.js').Heap} heap
   * @param {number} handle
   * @param {import('./links.js').Links} links
   */
  constructor(heap, handle, links) {
    super(heap, handle);
    /** @private */
    this.links = links;
    /** @private @type {Loop | undefined} */
    this.loop = undefined;
  }

  /**
   * Begins to join over a WebSocket. The event 'connected' or 'disconnected' follows.
   * @param {import('./socket_link.js').JoinOptions} options
   */
  join(options) {
    this.joinLink(new SocketLink(options, () => this.loop && this.loop.nudge()));
  }

  /**
   * The same, over a transport of your own.
   * @param {import('./links.js').Link} link
   */
  joinLink(link) {
    this.call(JOIN, this.links.adopt(link));
  }

  /** Takes all the events that wait. */
  *events() {
    for (let event = this.poll(); event !== null; event = this.poll()) {
      yield event;
    }
  }

  /**
   * Updates the client in each frame, and also while there are none, until `stop` or `destroy`.
   * @param {import('./loop.js').Frontend} frontend
   */
  run(frontend) {
    this.stop();
    this.loop = new Loop(this, frontend);
  }

  stop() {
    if (this.loop) {
      this.loop.stop();
    }
    this.loop = undefined;
  }

  /** Disconnects first. */
  destroy() {
    this.stop();
    super.destroy();
  }

  /** A new set, with the game's models if the client keeps them, and its art if that has come. */
  art() {
    return new Art(this.heap, made(MAKE_ART, this.call(MAKE_ART)));
  }

  /**
   * Fits a model to a rig, for `wear`.
   * @param {number} rig
   * @param {Art} art
   * @param {string} model The path of a .gltf or .glb file in the art.
   * @param {string | null} path That of its file of secondary motion.
   * @param {string[] | null} nodes Those that are shown, if not all.
   * @returns {number}
   */
  addOutfit(rig, art, model, path = null, nodes = null) {
    return this.call(ADD_OUTFIT, rig, art.modelAddress(model), path, nodes);
  }

  /**
   * A camera director, with the scenes of that file.
   * @param {Art} art
   * @param {string} path
   */
  createDirector(art, path) {
    const handle = this.call(MAKE_DIRECTOR, art.handle, path);
    return new DirectorCalls(this.heap, made(MAKE_DIRECTOR, handle));
  }

  /**
   * @protected
   * @param {string} name
   * @param {import('./api.js').Result} code
   */
  explain(name, code) {
    return (this.errorCode() === code && this.error()) || super.explain(name, code);
  }
}
