// Writes a zip, uncompressed, so that an edited game can be taken home.
"use strict";

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
  return value;
});

/**
 * @param {Uint8Array} bytes
 * @returns {number}
 */
function crc32(bytes) {
  return ~bytes.reduce((crc, byte) => (crc >>> 8) ^ CRC_TABLE[(crc ^ byte) & 255], ~0);
}

/**
 * @param {Files} files
 * @returns {Blob}
 */
function zip(files) {
  const VERSION = 20, NAME_IS_UTF8 = 1 << 11, FIRST_DAY_OF_2000 = 0x2821;
  const short = (value) => [value & 255, (value >>> 8) & 255];
  const long = (value) => [...short(value), ...short(value >>> 16)];
  const entries = [], directory = [];
  let offset = 0;
  for (const [path, bytes] of files) {
    const name = new TextEncoder().encode(path);
    const description = [
      ...[VERSION, NAME_IS_UTF8, 0, 0, FIRST_DAY_OF_2000].flatMap(short),
      ...[crc32(bytes), bytes.length, bytes.length].flatMap(long), ...long(name.length)];
    const header = Uint8Array.of(...long(0x04034b50), ...description, ...name);
    entries.push(header, bytes);
    directory.push(...long(0x02014b50), ...short(VERSION), ...description, ...Array(10).fill(0),
      ...long(offset), ...name);
    offset += header.length + bytes.length;
  }
  const end = [...long(0x06054b50), ...long(0), ...short(files.size), ...short(files.size),
    ...long(directory.length), ...long(offset), ...short(0)];
  return new Blob([...entries, Uint8Array.from(directory), Uint8Array.from(end)]);
}
