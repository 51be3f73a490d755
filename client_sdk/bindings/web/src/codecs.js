// C's types as JavaScript values. The generated api.js builds the SDK's types of these.
import {bytesOf} from './heap.js';

/** @typedef {import('./heap.js').Heap} Heap */

/**
 * @typedef {object} Codec
 * @property {number} size
 * @property {(heap: Heap, address: number) => any} read
 * @property {(heap: Heap, address: number, value: any) => void} write Over zeroes.
 * @property {(heap: Heap, value: any) => number} [pack] Into one number, as calls pass scalars.
 * @property {(heap: Heap, packed: number) => any} [unpack]
 * @property {Float32ArrayConstructor | Uint32ArrayConstructor} [List] Holds many of them.
 */

/** @typedef {Record<string, [offset: number, codec: Codec]>} Fields */

/** @param {unknown} value */
function numberOf(value) {
  if (typeof value !== 'number') {
    throw new TypeError(`${JSON.stringify(value)} is not a number`);
  }
  return value;
}

/**
 * @param {number} size
 * @param {'Uint8' | 'Uint16' | 'Int32' | 'Uint32' | 'Float32' | 'Float64'} type
 * @param {Partial<Codec>} [more]
 * @returns {Codec}
 */
function scalar(size, type, more = {}) {
  const {pack = (_heap, value) => numberOf(value), unpack = (_heap, packed) => packed} = more;
  const get = DataView.prototype[`get${type}`];
  const set = DataView.prototype[`set${type}`];
  return {
    ...more,
    size,
    pack,
    unpack,
    read: (heap, address) => unpack(heap, get.call(heap.view, address, true)),
    write(heap, address, value) {
      const packed = pack(heap, value);
      set.call(heap.view, address, packed, true);
    },
  };
}

export const u8 = scalar(1, 'Uint8');
export const u16 = scalar(2, 'Uint16');
export const i32 = scalar(4, 'Int32');
export const u32 = scalar(4, 'Uint32', {unpack: (_heap, word) => word >>> 0, List: Uint32Array});
export const f32 = scalar(4, 'Float32', {List: Float32Array});
export const f64 = scalar(8, 'Float64');

export const flag = scalar(1, 'Uint8', {
  pack: (_heap, value) => (value ? 1 : 0),
  unpack: (_heap, byte) => byte !== 0,
});

export const text = scalar(4, 'Uint32', {
  pack: (heap, value) => heap.lend(bytesOf(value)),
  unpack: (heap, address) => heap.text(address >>> 0),
});

/**
 * These are counters, which a double holds exactly.
 * @type {Codec}
 */
export const u64 = {
  size: 8,
  read: (heap, address) => u32.read(heap, address) + u32.read(heap, address + 4) * 2 ** 32,
  write(heap, address, value) {
    u32.write(heap, address, value % 2 ** 32);
    u32.write(heap, address + 4, Math.floor(value / 2 ** 32));
  },
};

/**
 * @param {Record<string, number>} values By name.
 * @returns {Codec}
 */
export function enumeration(values) {
  const numbers = new Map(Object.entries(values));
  const names = new Map([...numbers].map(([name, number]) => [number, name]));
  return scalar(4, 'Uint32', {
    pack(_heap, name) {
      const number = name === 'unknown' ? 0 : numbers.get(name);
      if (number === undefined) {
        throw new TypeError(`${JSON.stringify(name)} is none of ${[...numbers.keys()].join(', ')}`);
      }
      return number;
    },
    unpack: (_heap, number) => names.get(number) || 'unknown',
  });
}

/**
 * @param {number} size
 * @returns {Codec}
 */
export function characters(size) {
  return {
    size,
    read: (heap, address) => heap.text(address, size),
    write: (heap, address, value) => heap.bytes.set(bytesOf(value).subarray(0, size - 1), address),
  };
}

/**
 * @param {Heap} heap
 * @param {Codec} item
 * @param {number} address
 * @param {number} count
 */
export function readItems(heap, item, address, count) {
  const items = [];
  for (let index = 0; index < count; index++) {
    items.push(item.read(heap, address + index * item.size));
  }
  return items;
}

/**
 * @param {Codec} item
 * @param {number} count
 * @returns {Codec}
 */
export function array(item, count) {
  return {
    size: item.size * count,
    read: (heap, address) => readItems(heap, item, address, count),
    write(heap, address, items) {
      for (let index = 0; index < count; index++) {
        item.write(heap, address + index * item.size, items[index]);
      }
    },
  };
}

/**
 * A pointer, and after it the count of the items there.
 * @param {Uint8ArrayConstructor | Uint32ArrayConstructor} List
 * @returns {Codec}
 */
export function span(List) {
  return {
    size: 8,
    read(heap, address) {
      const size = u32.read(heap, address + 4) * List.BYTES_PER_ELEMENT;
      return new List(heap.copy(u32.read(heap, address), size).buffer);
    },
    write(heap, address, items) {
      const bytes = new Uint8Array(items.buffer, items.byteOffset, items.byteLength);
      u32.write(heap, address, heap.lend(bytes));
      u32.write(heap, address + 4, items.length);
    },
  };
}

/**
 * A field that is left out is zero, and one that the struct lacks is a mistake.
 * @param {number} size
 * @param {Fields} fields
 * @param {{statesSize?: boolean}} options Whether it begins with its own size.
 * @returns {Codec}
 */
export function struct(size, fields, {statesSize = false} = {}) {
  const byName = new Map(Object.entries(fields));
  return {
    size,
    read(heap, address) {
      /** @type {Record<string, unknown>} */
      const value = {};
      byName.forEach(([offset, codec], name) => {
        value[name] = codec.read(heap, address + offset);
      });
      return value;
    },
    write(heap, address, value) {
      if (statesSize) {
        u32.write(heap, address, size);
      }
      for (const [name, member] of Object.entries(value)) {
        const field = byName.get(name);
        if (field === undefined) {
          throw new TypeError(`"${name}" is none of the fields ${[...byName.keys()].join(', ')}`);
        }
        if (member !== undefined) {
          field[1].write(heap, address + field[0], member);
        }
      }
    },
  };
}

/**
 * A struct that begins with a `kind`, which says what else it holds.
 * @param {number} size
 * @param {Codec} kinds
 * @param {Record<string, Fields>} fieldsByKind
 * @returns {Codec}
 */
export function variant(size, kinds, fieldsByKind) {
  /** @param {Fields} fields */
  const structWith = fields => struct(size, {kind: [0, kinds], ...fields});
  const bare = structWith({});
  const forms = new Map(Object.entries(fieldsByKind).map(([kind, own]) => [kind, structWith(own)]));
  return {
    size,
    read: (heap, address) => (forms.get(kinds.read(heap, address)) || bare).read(heap, address),
    write: (heap, address, value) => (forms.get(value.kind) || bare).write(heap, address, value),
  };
}
