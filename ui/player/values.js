// Looks sweeps up by where the live controls stand.

import { readDocument } from "./packet.js";

/** @import { Blobs, Numbers, Sweep } from "./types.js" */
/** @typedef {{values: ArrayLike<number>, run: number}} Slice `run` is the number of points in one line. */

const MISSING = 0xffff;

export class Values {
  /** @type {Blobs} */
  blobs = new Map();
  /** @type {Record<string, number>} */
  positions = {};
  /** How far playback is on its way from the current step to the next, from 0 to 1. */
  blend = 0;
  /** While a question is asked, the steps still to come are not drawn. */
  veiled = false;
  /** @type {WeakMap<Sweep, any>} */
  #decoded = new WeakMap();

  /**
   * @param {Sweep} sweep
   * @returns {Float64Array}
   */
  all(sweep) {
    if (!this.#decoded.has(sweep)) this.#decoded.set(sweep, this.#decode(sweep));
    return this.#decoded.get(sweep);
  }

  /** @param {Sweep} sweep */
  #decode({ type, blob, low = 0, stride = 1, log }) {
    if (type === "text") return readDocument(this.blobs, blob);
    const { buffer } = /** @type {Uint8Array<ArrayBuffer>} */ (this.blobs.get(blob));
    if (type === "i1") return new Int8Array(buffer);
    if (type === "f4") return new Float32Array(buffer);
    if (type === "f8") return new Float64Array(buffer);
    const codes = new Uint16Array(buffer);
    const values = new Float64Array(codes.length);
    for (let i = 0; i < codes.length; i++) {
      const value = codes[i] === MISSING ? NaN : low + codes[i] * stride;
      values[i] = log ? Math.exp(Math.LN10 * value) : value;
    }
    return values;
  }

  /**
   * Where the current entry starts and how long it is, leaving `along` and all after it free.
   * @param {Sweep} sweep
   * @param {string} [along]
   * @param {number} [ahead] steps beyond the current one
   */
  #locate({ axes, shape }, along, ahead = 0) {
    let size = shape.reduce((product, length) => product * length, 1);
    let start = 0;
    for (const [axis, name] of axes.entries()) {
      if (name === along) break;
      size /= shape[axis];
      start += size * Math.min(this.positions[name] + (name === "step" ? ahead : 0), shape[axis] - 1);
    }
    return [start, size];
  }

  /**
   * One value; a string if the sweep holds strings.
   * @param {Sweep | number} value
   */
  current(value) {
    return typeof value === "number" ? value : this.all(value)[this.#locate(value)[0]];
  }

  /**
   * The points of a mark, between two steps while playing.
   * @param {Numbers} numbers
   * @param {string} [along]
   * @returns {Slice}
   */
  points(numbers, along) {
    if (typeof numbers === "number") return { values: [numbers], run: 1 };
    if (Array.isArray(numbers)) return { values: numbers, run: numbers.length };
    const all = this.all(numbers);
    const [start, size] = this.#locate(numbers, along);
    let values = all.subarray(start, start + size);
    const [next] = this.#locate(numbers, along, this.blend ? 1 : 0);
    if (next !== start) values = Float64Array.from(values, (from, i) => from + (all[next + i] - from) * this.blend);
    return { values, run: Math.min(size, numbers.shape.at(-1) ?? 1) };
  }
}

/**
 * @param {ArrayLike<number>} ticks
 * @param {number} value
 */
export function nearest(ticks, value) {
  let best = 0;
  for (let i = 1; i < ticks.length; i++) {
    if (Math.abs(ticks[i] - value) < Math.abs(ticks[best] - value)) best = i;
  }
  return best;
}
