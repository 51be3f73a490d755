// A link over a WebSocket. docs/protocol.md has the framing.
/* global globalThis */
import {RiposteError} from './calls.js';
import {bytesOf} from './heap.js';
import {MAX_PACKET_BYTES} from './links.js';

/** @typedef {import('./links.js').LinkMessage} LinkMessage */

/**
 * @typedef {object} JoinOptions
 * @property {string} url Of the server's listener: "wss://HOST/" or "ws://HOST:PORT/".
 * @property {string} [token] From the game's backend, and good for one try.
 * @property {string} [session] Only without a token. By default the server chooses.
 * @property {boolean} [isSpectator] Only without a token.
 * @property {typeof WebSocket} [WebSocket] Where there is no global one.
 */

const STATE_LANE = 0;
const LANE_COUNT = 4;
const FRAMING_VERSION = 1;
const KINDS = {join: 16, welcome: 17, pulse: 18};
const PASSES = {wish: 0, token: 1, ticket: 2};
const REASONS = {timedOut: 2, unreachable: 3, badPacket: 7, tooSlow: 9};
const GOODBYE_CODE = 1000;
const FIRST_REASON_CODE = 4000;
const TICKET_BYTES = 48;
const MAX_SESSION_BYTES = 255;

// An input is dropped if this much has yet to leave. The next one makes up for it.
const MAX_UNSENT_BYTES = 1024;

// While the client is not updated, only the newest snapshots are kept.
const MAX_WAITING_SNAPSHOTS = 32;
const MAX_WAITING_MESSAGES = 8192;

/** @param {JoinOptions} options */
function addressOf({url, token}) {
  if (!/^wss?:\/\/[^#]+$/.test(url) || !isUrl(url)) {
    throw new RiposteError('address', `"${url}" is not a ws:// or wss:// address`);
  }
  const {protocol, hostname, href} = new URL(url);
  if (token && protocol === 'ws:' && !/^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname)) {
    throw new RiposteError('address', `a token would go to ${hostname} unencrypted: use wss://`);
  }
  return href;
}

/** @param {string} text */
function isUrl(text) {
  try {
    return Boolean(new URL(text));
  } catch (_error) {
    return false;
  }
}

/** @param {JoinOptions} options */
function firstPassOf({token, session = '', isSpectator = false}) {
  if (token && (session || isSpectator)) {
    throw new RiposteError('argument', 'a token decides the session and the role by itself');
  }
  if (token && (!/^rp1\.[\w=-]+$/.test(token) || token.length > MAX_PACKET_BYTES - 2)) {
    throw new RiposteError('argument', 'that is not a connect token, which begins with "rp1."');
  }
  const name = bytesOf(session);
  if (name.length > MAX_SESSION_BYTES) {
    throw new RiposteError('argument', 'the name of the session is too long');
  }
  return token ?
    [PASSES.token, ...bytesOf(token)] :
    [PASSES.wish, Number(isSpectator), name.length, ...name];
}

/**
 * @param {typeof WebSocket} Socket
 * @param {string} url
 */
function openSocket(Socket, url) {
  try {
    return new Socket(url, 'riposte');
  } catch (error) { // such as for ws:// from a page that came over https://
    throw new RiposteError('network', /** @type {Error} */ (error).message);
  }
}

/** @param {LinkMessage} message */
function isSnapshot(message) {
  return message.kind === 'packet' && message.lane === STATE_LANE;
}

export class SocketLink {
  /**
   * @param {JoinOptions} options
   * @param {() => void} onArrival Called when there is something to receive.
   */
  constructor(options, onArrival) {
    this.url = addressOf(options);
    this.pass = firstPassOf(options);
    this.Socket = options.WebSocket || globalThis.WebSocket;
    if (this.Socket === undefined) {
      throw new RiposteError('unsupported', 'there is no WebSocket here: give one in the options');
    }
    this.onArrival = onArrival;
    /** @type {LinkMessage[]} */
    this.inbox = [];
    this.snapshotCount = 0;
    this.isWelcome = false;
    /** @type {WebSocket | undefined} */
    this.socket = undefined;
    this.dial();
  }

  receive() {
    const message = this.inbox.shift();
    if (message && isSnapshot(message)) {
      this.snapshotCount--;
    }
    return message;
  }

  /**
   * @param {number} lane
   * @param {Uint8Array} bytes
   */
  send(lane, bytes) {
    const socket = this.socket;
    if (!socket || !this.isWelcome || socket.readyState !== socket.OPEN) {
      return;
    }
    if (lane !== STATE_LANE || socket.bufferedAmount <= MAX_UNSENT_BYTES) {
      const frame = new Uint8Array(1 + bytes.length);
      frame[0] = lane;
      frame.set(bytes, 1);
      socket.send(frame);
    }
  }

  close() {
    this.hangUp(GOODBYE_CODE);
  }

  redial() {
    if (this.pass[0] !== PASSES.ticket) {
      return false;
    }
    this.hangUp(FIRST_REASON_CODE + REASONS.timedOut);
    this.inbox = [];
    this.snapshotCount = 0;
    this.dial();
    return true;
  }

  /** @private */
  dial() {
    const socket = openSocket(this.Socket, this.url);
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => socket.send(Uint8Array.of(KINDS.join, FRAMING_VERSION, ...this.pass));
    socket.onmessage = ({data}) => {
      this.takeFrame(new Uint8Array(typeof data === 'string' ? 0 : data));
      this.onArrival();
    };
    socket.onclose = ({code, reason}) => {
      this.takeClose(code, reason);
      this.onArrival();
    };
    socket.onerror = () => {}; // a close follows
    this.socket = socket;
  }

  /**
   * @private
   * @param {number} code
   */
  hangUp(code) {
    if (this.socket) {
      Object.assign(this.socket, {onopen: null, onmessage: null, onclose: null}).close(code);
    }
    this.socket = undefined;
    this.isWelcome = false;
  }

  /**
   * @private
   * @param {number} reason
   * @param {string} detail
   */
  end(reason, detail) {
    this.hangUp(FIRST_REASON_CODE + reason);
    this.inbox.push({kind: 'closed', reason, detail});
  }

  /**
   * @private
   * @param {number} code
   * @param {string} detail
   */
  takeClose(code, detail) {
    if (code > FIRST_REASON_CODE) {
      this.end(code - FIRST_REASON_CODE, detail);
    } else {
      this.end(this.isWelcome ? REASONS.timedOut : REASONS.unreachable, '');
    }
  }

  /**
   * @private
   * @param {Uint8Array} frame
   */
  takeFrame(frame) {
    const kind = frame[0];
    const bytes = frame.subarray(1);
    if (!this.isWelcome && kind === KINDS.welcome && bytes.length === TICKET_BYTES) {
      this.isWelcome = true;
      this.pass = [PASSES.ticket, ...bytes];
      this.inbox.push({kind: 'opened'});
    } else if (this.isWelcome && kind < LANE_COUNT && bytes.length <= MAX_PACKET_BYTES) {
      this.takePacket({kind: 'packet', lane: kind, bytes});
    } else if (kind !== KINDS.pulse) {
      this.end(REASONS.badPacket, 'it came from the server');
    }
  }

  /**
   * @private
   * @param {LinkMessage} packet
   */
  takePacket(packet) {
    this.inbox.push(packet);
    if (isSnapshot(packet) && this.snapshotCount === MAX_WAITING_SNAPSHOTS) {
      this.inbox.splice(this.inbox.findIndex(isSnapshot), 1);
    } else if (isSnapshot(packet)) {
      this.snapshotCount++;
    }
    if (this.inbox.length > MAX_WAITING_MESSAGES) {
      this.end(REASONS.tooSlow, '');
    }
  }
}
