// Calls a C function with JavaScript's values, as the generated api.js describes it.
import {readItems, text} from './codecs.js';
import {bytesOf} from './heap.js';

/** @typedef {import('./codecs.js').Codec} Codec */
/** @typedef {import('./heap.js').Heap} Heap */

/**
 * @typedef {object} Signature
 * @property {string} name
 * @property {Array<(heap: Heap, value: any) => number[]>} inputs Each gives C's arguments.
 * @property {Codec} [result] An rp_result, which is thrown unless it is 'ok'.
 * @property {Codec} [returns] Any other value.
 * @property {Record<string, Codec>} [outputs] It fills these in; one alone is the answer.
 * @property {boolean} [mayDecline] It returns false if it has not.
 * @property {Codec} [list] It takes an array of these, and a capacity.
 * @property {number} [capacity] The longest that the list has been.
 */

export class RiposteError extends Error {
  /**
   * @param {import('./api.js').Result} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = 'RiposteError';
    this.code = code;
  }
}

/**
 * @param {Signature} signature Of a function that makes a handle.
 * @param {number} handle
 */
export function made({name}, handle) {
  if (handle === 0) {
    throw new RiposteError('argument', `${name}: an argument is wrong, or there is no memory`);
  }
  return handle;
}

/**
 * WebAssembly passes a struct by its address, whether or not C does.
 * @param {Codec} codec
 * @returns {(heap: Heap, value: any) => number[]}
 */
export function given(codec) {
  return (heap, value) => {
    if (codec.pack) {
      return [codec.pack(heap, value)];
    }
    const address = heap.borrow(codec.size);
    codec.write(heap, address, value);
    return [address];
  };
}

/**
 * @param {Codec} codec
 * @returns {(heap: Heap, value: any) => number[]}
 */
export function givenOrNull(codec) {
  const pass = given(codec);
  return (heap, value) => (value === null ? [0] : pass(heap, value));
}

/**
 * @param {Heap} heap
 * @param {Uint8Array | string} data
 */
export function givenBytes(heap, data) {
  const bytes = bytesOf(data);
  return [heap.lend(bytes), bytes.length];
}

/**
 * @param {Heap} heap
 * @param {Caller | null} owner
 */
export function givenHandle(heap, owner) {
  return [(owner && owner.handle) || 0];
}

/**
 * As a list that ends with NULL.
 * @param {Heap} heap
 * @param {string[] | null} texts
 */
export function givenTexts(heap, texts) {
  if (texts === null) {
    return [0];
  }
  const addresses = [...texts.flatMap(each => given(text)(heap, each)), 0];
  return [heap.lend(new Uint8Array(Uint32Array.from(addresses).buffer))];
}

/**
 * @param {Heap} heap
 * @param {Codec} item
 * @param {number} address
 * @param {number} count
 */
function readList(heap, item, address, count) {
  return item.List ?
    new item.List(heap.copy(address, count * item.size).buffer) :
    readItems(heap, item, address, count);
}

// Whatever has functions in C: the library itself, or a handle.
export class Caller {
  /**
   * @param {Heap} heap
   * @param {number} [handle]
   */
  constructor(heap, handle) {
    /** @protected */
    this.heap = heap;
    /** @readonly */
    this.handle = handle;
  }

  /**
   * @protected
   * @param {string} name
   * @param {number[]} words
   * @returns {number}
   */
  callRaw(name, ...words) {
    return Reflect.get(this.heap.module, `_${name}`)(...words);
  }

  /**
   * @protected
   * @param {string} name Of the function that has failed.
   * @param {import('./api.js').Result} code
   */
  explain(name, code) {
    return `${name}: ${code}`;
  }

  /**
   * @protected
   * @param {Signature} signature
   * @param {unknown[]} values
   * @returns {any}
   */
  call(signature, ...values) {
    return this.heap.withLoans(() => {
      const words = this.handle === undefined ? [] : [this.handle];
      signature.inputs.forEach((pass, index) => words.push(...pass(this.heap, values[index])));
      if (signature.list) {
        return this.callForList(signature, signature.list, words);
      }
      return signature.returns ?
        this.callForValue(signature.name, signature.returns, words) :
        this.callForOutputs(signature, words);
    });
  }

  /**
   * @private
   * @param {string} name
   * @param {Codec} codec
   * @param {number[]} words
   */
  callForValue(name, codec, words) {
    if (codec.unpack) {
      return codec.unpack(this.heap, this.callRaw(name, ...words));
    }
    const address = this.heap.borrow(codec.size);
    this.callRaw(name, address, ...words);
    return codec.read(this.heap, address);
  }

  /**
   * @private
   * @param {Signature} signature
   * @param {Codec} item
   * @param {number[]} words
   * @returns {unknown}
   */
  callForList(signature, item, words) {
    const capacity = signature.capacity || 0;
    const address = this.heap.borrow(capacity * item.size);
    const count = this.callRaw(signature.name, ...words, address, capacity);
    if (count <= capacity) {
      return readList(this.heap, item, address, count);
    }
    signature.capacity = count;
    return this.callForList(signature, item, words);
  }

  /**
   * @private
   * @param {Signature} signature
   * @param {number[]} words
   */
  callForOutputs({name, result, outputs = {}, mayDecline}, words) {
    const codecs = Object.values(outputs);
    const addresses = codecs.map(codec => this.heap.borrow(codec.size));
    const answer = this.callRaw(name, ...words, ...addresses);
    if (result && result.unpack && answer !== 0) {
      const code = result.unpack(this.heap, answer);
      throw new RiposteError(code, this.explain(name, code));
    }
    if (mayDecline && !answer) {
      return null;
    }
    const values = codecs.map((codec, index) => codec.read(this.heap, addresses[index]));
    return values.length <= 1 ? values[0] :
      Object.fromEntries(Object.keys(outputs).map((key, index) => [key, values[index]]));
  }
}
