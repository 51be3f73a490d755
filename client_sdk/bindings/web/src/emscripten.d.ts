// What the linker writes beside riposte.wasm.
import {Module} from './heap.js';

export default function instantiate(options: {wasmBinary: BufferSource}): Promise<Module>;
