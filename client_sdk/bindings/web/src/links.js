// The SDK's transport hook, riposte/link.h, for links that are written in JavaScript.
import {codecs} from './api.js';

/** @typedef {import('./heap.js').Heap} Heap */

/**
 * @typedef {{kind: 'opened'} | {kind: 'packet', lane: number, bytes: Uint8Array} |
 *   {kind: 'closed', reason: number, detail: string}} LinkMessage
 * Lanes and reasons have their numbers in C.
 */

/**
 * @typedef {object} Link As rp_link. None of these may call the client.
 * @property {() => LinkMessage | undefined} receive
 * @property {(lane: number, bytes: Uint8Array) => void} send The bytes last only for the call.
 * @property {() => void} close
 * @property {() => boolean} redial
 */

export const MAX_PACKET_BYTES = 1140;
const MESSAGE_KINDS = {opened: 1, packet: 2, closed: 3};

/**
 * An exception must not unwind through C, so it is thrown again afterwards.
 * @param {Heap} heap
 * @param {string} signature In Emscripten's notation.
 * @param {(...words: number[]) => unknown} action
 */
export function addHook(heap, signature, action) {
  return heap.module.addFunction((/** @type {number[]} */ ...words) => {
    try {
      return action(...words);
    } catch (error) {
      queueMicrotask(() => {
        throw error;
      });
      return 0;
    }
  }, signature);
}

export class Links {
  /** @param {Heap} heap */
  constructor(heap) {
    /** @private */
    this.heap = heap;
    /** @private @type {Map<number, Link>} By context: the address of room for its last message. */
    this.open = new Map();
    /** @private */
    this.hooks = {
      receive: addHook(heap, 'iii', (context, message) => this.receive(context, message)),
      send: addHook(heap, 'viiii', (context, lane, bytes, size) =>
        this.linkOf(context).send(lane, heap.bytes.subarray(bytes, bytes + size))),
      close: addHook(heap, 'vi', context => this.close(context)),
      redial: addHook(heap, 'ii', context => this.linkOf(context).redial()),
    };
  }

  /**
   * The fields of an rp_link, which the SDK must be given, so that it is closed.
   * @param {Link} link
   */
  adopt(link) {
    const context = this.heap.allocate(MAX_PACKET_BYTES + 1);
    this.open.set(context, link);
    return {context, ...this.hooks};
  }

  /**
   * @private
   * @param {number} context
   */
  linkOf(context) {
    return /** @type {Link} */ (this.open.get(context));
  }

  /**
   * @private
   * @param {number} context
   * @param {number} address Of an rp_link_message.
   */
  receive(context, address) {
    const message = this.linkOf(context).receive();
    if (message === undefined) {
      return false;
    }
    const room = this.heap.bytes.subarray(context, context + MAX_PACKET_BYTES);
    const fields = {kind: MESSAGE_KINDS[message.kind]};
    if (message.kind === 'packet') {
      // The SDK refuses one that is too long by its size.
      room.set(message.bytes.subarray(0, room.length));
      Object.assign(fields, {lane: message.lane, bytes: context, size: message.bytes.length});
    } else if (message.kind === 'closed') {
      const {written} = new TextEncoder().encodeInto(message.detail, room.fill(0));
      Object.assign(fields, {reason: message.reason, detail: written ? context : 0});
    }
    codecs.LinkMessage.write(this.heap, address, fields);
    return true;
  }

  /**
   * @private
   * @param {number} context
   */
  close(context) {
    const link = this.linkOf(context);
    this.open.delete(context);
    this.heap.module._free(context);
    link.close();
  }
}
