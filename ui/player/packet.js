// Reads the packets that ui/encode.py writes.

/** @import { Blobs } from "./types.js" */

const decoder = new TextDecoder();

/**
 * @param {Uint8Array} bytes
 * @returns {{header: any, blobs: Blobs}}
 */
export function unpack(bytes) {
  let end = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const header = JSON.parse(decoder.decode(bytes.subarray(4, end)));
  const blobs = new Map();
  for (const [name, length] of header.blobs) {
    // A copy, because typed arrays must start on a multiple of their item size.
    blobs.set(name, new Uint8Array(bytes.subarray(end, end + length)));
    end += length;
  }
  return { header, blobs };
}

/**
 * @param {Blobs} blobs
 * @param {string} name
 * @param {(key: string, value: any) => any} [reviver]
 * @returns {any}
 */
export function readDocument(blobs, name, reviver) {
  return JSON.parse(decoder.decode(blobs.get(name)), reviver);
}
