import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import { npyBytes, npyText } from './npy';

/** The bytes of a .npy file. */
export type NpyStream = AsyncGenerator<Buffer>;

export function textArray(texts: string[]): NpyStream {
  const { type, values } = npyText(texts);
  return npyBytes(type, [texts.length], [values]);
}

export function integerArray(values: number[], shape = [values.length]): NpyStream {
  return npyBytes('<i8', shape, [BigInt64Array.from(values, BigInt)]);
}

export function flagArray(flags: boolean[], shape = [flags.length]): NpyStream {
  return npyBytes('|b1', shape, [Uint8Array.from(flags, Number)]);
}

export function floatArray(values: ArrayLike<number>, shape = [values.length]): NpyStream {
  return npyBytes('<f4', shape, [values instanceof Float32Array ? values : Float32Array.from(values)]);
}

export async function writeNpz(path: string, arrays: Record<string, NpyStream>): Promise<void> {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  for (const [name, bytes] of Object.entries(arrays)) {
    const stream = Readable.from(bytes).on('error', (error) => output.destroy(error));
    // Noise does not compress.
    zip.addReadStream(stream, `${name}.npy`, { compress: false });
  }
  zip.end();
  await pipeline(output, createWriteStream(path, { flush: true }));
}
