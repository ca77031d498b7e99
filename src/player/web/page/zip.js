// Reads the zips that `stance pack` writes.
"use strict";

/**
 * @param {Uint8Array} bytes
 * @returns {Promise<Files>}
 */
async function unzip(bytes) {
  const FILE_HEADER = 0x04034b50, HEADER_SIZE = 30, STORED = 0;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const files = [];
  for (let at = 0; view.getUint32(at, true) === FILE_HEADER; ) {
    const nameEnd = at + HEADER_SIZE + view.getUint16(at + 26, true);
    const start = nameEnd + view.getUint16(at + 28, true);
    const end = start + view.getUint32(at + 18, true);
    const name = new TextDecoder().decode(bytes.subarray(at + HEADER_SIZE, nameEnd));
    const content = bytes.slice(start, end);
    files.push(view.getUint16(at + 8, true) === STORED
      ? [name, content]
      : inflate(content).then((inflated) => [name, inflated]));
    at = end;
  }
  if (files.length === 0) throw new Error("A file of the game is damaged.");
  return new Map(await Promise.all(files));
}

/**
 * @param {Uint8Array} bytes
 * @returns {Promise<Uint8Array>}
 */
async function inflate(bytes) {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
