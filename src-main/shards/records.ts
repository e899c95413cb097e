import { FileError } from '@main/domain/errors';
import { isPlausibleSize } from '@main/formats/containers/inflate';
import { createReadStream, createWriteStream, statSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';

// Gzipped JSON, one record a line. Gzip's checksum tells a whole file from one that was cut short or damaged.

/** JSON has no typed arrays, and would turn NaN and Infinity into null. */
function pack(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const given = this[key]; // `value` is past a Buffer's own toJSON.
  if (typeof given === 'number' && !Number.isFinite(given)) return { $number: String(given) };
  if (!(given instanceof Float32Array || given instanceof Uint8Array)) return value;
  const text = Buffer.from(given.buffer, given.byteOffset, given.byteLength).toString('base64');
  return given instanceof Float32Array ? { $float32: text } : { $bytes: text };
}

function unpack(_: string, value: Partial<Record<'$number' | '$float32' | '$bytes', string>> | null): unknown {
  const bytesOf = (text: string): Uint8Array => new Uint8Array(Buffer.from(text, 'base64'));
  if (value?.$number !== undefined) return Number(value.$number);
  if (value?.$float32 !== undefined) return new Float32Array(bytesOf(value.$float32).buffer);
  return value?.$bytes === undefined ? value : bytesOf(value.$bytes);
}

export function writeRecords(path: string, records: Iterable<object> | AsyncIterable<object>): Promise<void> {
  async function* lines(): AsyncGenerator<string> {
    // Line readers also break at Unicode's two separators, which JSON leaves bare.
    const escaped = (separator: string): string => `\\u${separator.charCodeAt(0).toString(16)}`;
    for await (const record of records) yield `${JSON.stringify(record, pack).replace(/[\u2028\u2029]/g, escaped)}\n`;
  }
  return pipeline(lines, createGzip({ level: 1 }), createWriteStream(path, { flush: true }));
}

export async function* readLines(path: string): AsyncGenerator<string> {
  const packedBytes = statSync(path).size;
  let unpackedBytes = 0;
  // Level 1 packs 229 to 1 at the very most, so the limit refuses no file of ours.
  const input = createGunzip().on('data', ({ length }: Buffer) => {
    if (isPlausibleSize(packedBytes, (unpackedBytes += length))) return;
    input.destroy(
      new FileError(path, 'it unpacks to far more than a shard does. Delete it, and run that shard again.'),
    );
  });
  // A failure of either stream comes out of the lines.
  pipeline(createReadStream(path), input).catch(() => undefined);
  try {
    yield* createInterface({ input });
  } finally {
    input.destroy();
  }
}

export async function* readRecords<Kind>(path: string): AsyncGenerator<Kind> {
  for await (const line of readLines(path)) yield JSON.parse(line, unpack);
}
