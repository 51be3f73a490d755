// The module's memory, and what one call borrows of it.

/**
 * @typedef {object} Module What Emscripten gives.
 * @property {Uint8Array} HEAPU8
 * @property {(size: number) => number} _malloc
 * @property {(address: number) => void} _free
 * @property {(callback: Function, signature: string) => number} addFunction
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Heap {
  /** @param {Module} module */
  constructor(module) {
    this.module = module;
    /** @private */
    this.lastView = new DataView(module.HEAPU8.buffer);
    /** @private @type {number[]} */
    this.loans = [];
  }

  // Do not keep either of these across a call or a loan: memory that grows gets a new buffer.

  get bytes() {
    return this.module.HEAPU8;
  }

  get view() {
    if (this.lastView.buffer !== this.bytes.buffer) {
      this.lastView = new DataView(this.bytes.buffer);
    }
    return this.lastView;
  }

  /**
   * Zeroed memory, until `_free`.
   * @param {number} size
   */
  allocate(size) {
    const address = this.module._malloc(Math.max(size, 1)) >>> 0;
    if (address === 0) {
      throw new RangeError(`Riposte has no memory for ${size} bytes`);
    }
    this.bytes.fill(0, address, address + size);
    return address;
  }

  /**
   * What is borrowed within the action lasts until its end.
   * @template T
   * @param {() => T} action
   */
  withLoans(action) {
    const earlierCount = this.loans.length;
    try {
      return action();
    } finally {
      this.loans.splice(earlierCount).forEach(address => this.module._free(address));
    }
  }

  /** @param {number} size */
  borrow(size) {
    const address = this.allocate(size);
    this.loans.push(address);
    return address;
  }

  /**
   * A borrowed copy, followed by a NUL.
   * @param {Uint8Array} bytes
   */
  lend(bytes) {
    const address = this.borrow(bytes.length + 1);
    this.bytes.set(bytes, address);
    return address;
  }

  /**
   * @param {number} address
   * @param {number} size
   */
  copy(address, size) {
    return this.bytes.slice(address, address + size);
  }

  /**
   * @param {number} address
   * @param {number} [capacity]
   */
  text(address, capacity = Infinity) {
    const rest = this.bytes.subarray(address, address + capacity);
    const end = rest.indexOf(0);
    return address === 0 ? '' : decoder.decode(end < 0 ? rest : rest.subarray(0, end));
  }
}

/** @param {Uint8Array | string} data */
export function bytesOf(data) {
  if (typeof data === 'string') {
    return encoder.encode(data);
  }
  if (!(data instanceof Uint8Array)) {
    throw new TypeError(`${data} is neither a string nor a Uint8Array`);
  }
  return data;
}
