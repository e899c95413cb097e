import { FileError } from '@main/domain/errors';
import { type Bytes, readBytes, readHead, sliceBytes } from '../bytes';
import { MAX_VARIABLES } from '../limits';

const BLOCK_BYTES = 512;
const MAX_EXTENSION_BYTES = 65_536;

/** The files of a tar archive, in place. Tar libraries stream, and so would read 10 GB to find the last header. */
export function tarMembers(archive: Bytes): Map<string, Bytes> {
  const members = new Map<string, Bytes>();
  let extended: { path?: string; size?: string } = {};
  for (let position = 0, count = 0; position < archive.size; count++) {
    const header = readBytes(archive, position, BLOCK_BYTES);
    if (header[0] === 0) break;
    const field = (start: number, length: number): string => textOf(header.subarray(start, start + length));
    // Sizes from 8 GiB on are binary (GNU) or stand in an extension record (POSIX).
    const stated = header[124] & 0x80 ? header.readUIntBE(130, 6) : parseInt(field(124, 12), 8);
    const size = Number(extended.size ?? stated);
    if (!(size >= 0) || !field(257, 6).startsWith('ustar') || count > MAX_VARIABLES) {
      throw new FileError(archive.path, 'this is not a sound tar archive. Unpack it, and import what it holds.');
    }
    const content = sliceBytes(archive, position + BLOCK_BYTES, size);
    const kind = field(156, 1);
    const prefix = field(257, 6) === 'ustar' ? field(345, 155) : '';
    if (kind === '0' || kind === '') members.set(extended.path ?? (prefix && `${prefix}/`) + field(0, 100), content);
    const text = kind === 'x' || kind === 'L' ? textOf(readHead(content, MAX_EXTENSION_BYTES)) : undefined;
    const record = (key: string): string | undefined => text?.match(new RegExp(`^\\d+ ${key}=(.*)$`, 'm'))?.[1];
    extended = kind === 'L' ? { path: text } : { path: record('path'), size: record('size')?.match(/^\d+$/)?.[0] };
    position += BLOCK_BYTES + Math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES;
  }
  return members;
}

function textOf(raw: Buffer): string {
  return raw.toString().split('\0', 1)[0];
}
