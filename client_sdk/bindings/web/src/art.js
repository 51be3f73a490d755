import {ArtCalls} from './api.js';
import {given} from './calls.js';
import {text, u32} from './codecs.js';

const FIND_FILE = {name: 'rp_art_file', inputs: [given(text), given(u32)], returns: u32};
const OPEN_MODEL = {name: 'rp_art_open_model', inputs: [given(text), given(u32)], returns: u32};

/** Files, by their paths in a game's folder. */
export class Art extends ArtCalls {
  /**
   * A copy, or null if there is no such file.
   * @param {string} path
   */
  file(path) {
    return this.heap.withLoans(() => {
      const size = this.heap.borrow(u32.size);
      const address = this.call(FIND_FILE, path, size);
      return address === 0 ? null : this.heap.copy(address, u32.read(this.heap, size));
    });
  }

  /**
   * For Client.addOutfit. It is 0 after a problem.
   * @param {string} path
   * @returns {number}
   */
  modelAddress(path) {
    return this.call(OPEN_MODEL, path, 0);
  }
}
