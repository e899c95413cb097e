import { shapeOf } from '@main/domain/crop';
import { npyBytes, npyText } from '@main/formats/npy-writer';
import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import { batchShape } from '../batches';
import type { Contents } from './contents';

const UNLABELLED = -1;

function textArray(texts: string[]): AsyncGenerator<Buffer> {
  const { type, values } = npyText(texts);
  return npyBytes(type, [texts.length], [values]);
}

export async function writeNpz({ dataset, crops, values }: Contents, path: string): Promise<void> {
  const arrays = {
    x: npyBytes('<f4', batchShape(crops.length, shapeOf(dataset)), values()),
    y: npyBytes('<i8', [crops.length], [BigInt64Array.from(crops, ({ classId }) => BigInt(classId ?? UNLABELLED))]),
    classes: textArray(dataset.classNames.map((name) => name ?? '')),
    split: textArray(crops.map(({ split }) => split)),
    synthetic: npyBytes('|b1', [crops.length], [Uint8Array.from(crops, ({ set }) => (set ? 1 : 0))]),
    group: textArray(crops.map(({ groupName }) => groupName)),
    origin: textArray(crops.map(({ origin }) => origin)),
  };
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
