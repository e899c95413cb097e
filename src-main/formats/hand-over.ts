// A hand-over file is gzipped JSON: people's work on some recordings, with neither frames nor crops.
import { columnSchemasOf, KINDS, type Item } from '@main/domain/campaign/work';
import { FileError } from '@main/domain/errors';
import { gunzipSync, gzipSync } from 'node:zlib';
import { z } from 'zod';
import { conforming, parseJson, readSmallFile } from './text';

export const HAND_OVER_EXTENSION = 'handover';

export interface HandedRecording {
  name: string;
  /** With `radar`, which a set of crops lacks, it tells the recording in another library. */
  fingerprint: string;
  radar?: unknown;
  /** An earlier version read it, perhaps wrongly. */
  isOutdated?: boolean;
  items: Item[];
}

export interface HandOver {
  classes: { key: string; name: string; colour: string; isRemoved?: boolean }[];
  recordings: HandedRecording[];
}

const FORMAT = 'radardesk-hand-over';
const VERSION = 1;
/** About a million labels. The longest text that V8 can hold is a little more. */
const MOST_BYTES = 500 * 2 ** 20;
const GZIP_MAGIC = Buffer.of(0x1f, 0x8b);

const name = z.string().trim().min(1).max(400);
const [firstItem, ...otherItems] = KINDS.map((kind) => {
  const version = z.object({
    id: name,
    parents: z.array(name),
    by: name.optional(),
    at: z.iso.datetime().optional(),
    state: z.object(columnSchemasOf(kind)).nullable(),
  });
  const versions = z.array(version).refine(([first]) => first?.state, 'it begins with nothing');
  return z.object({ kind: z.literal(kind), versions });
});
const schema = z.object({
  classes: z.array(z.object({ key: name, name, colour: z.string(), isRemoved: z.boolean().optional() })),
  recordings: z.array(
    z.object({
      name,
      fingerprint: name,
      radar: z.unknown().optional(),
      isOutdated: z.boolean().optional(),
      items: z.array(z.discriminatedUnion('kind', [firstItem, ...otherItems])),
    }),
  ),
});

export function encodeHandOver(path: string, handOver: HandOver): Buffer {
  const recordings = handOver.recordings.map((recording) => JSON.stringify(recording));
  if (recordings.reduce((bytes, text) => bytes + Buffer.byteLength(text), 0) > MOST_BYTES * 0.99)
    throw new FileError(path, 'this is too much work for one file. Hand over fewer recordings at a time.');
  const opening = JSON.stringify({ format: FORMAT, version: VERSION, classes: handOver.classes }).slice(0, -1);
  return gzipSync(`${opening},"recordings":[${recordings}]}`);
}

export function readHandOver(path: string): HandOver {
  const bytes = unpacked(path, readSmallFile(path));
  const content = (bytes.subarray(0, 200).includes(FORMAT) && parseJson(path, bytes)) as { version?: number } | false;
  if (!content)
    throw new FileError(path, "this is no hand-over file. Choose one, or the folder of a colleague's library.");
  if (content.version !== VERSION)
    throw new FileError(path, 'a newer RadarDesk wrote it. Update RadarDesk to merge it.');
  return conforming(path, schema, content, true) as HandOver;
}

/** A browser or a mail program may have unpacked it on the way. */
function unpacked(path: string, bytes: Buffer): Buffer {
  if (!GZIP_MAGIC.equals(bytes.subarray(0, 2))) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: MOST_BYTES });
  } catch {
    throw new FileError(path, 'it is damaged or cut short. Ask for it again.');
  }
}
