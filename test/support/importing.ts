import { seededRandom } from '@main/signal/random';
import { pointTargetFrame, tdmRadar } from '@main/simulate/street/point-targets';
import { encode } from 'fast-png';
import { copyFileSync, mkdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeFrames } from './recordings';

export const radar = { ...tdmRadar(), samples: 64, loops: 32 };
export const target = { rangeM: 8, velocityMps: 2, azimuthDeg: 10, amplitude: 1 };
export const framesOf = (count, seed = 0) =>
  Array.from({ length: count }, (_, index) => pointTargetFrame(radar, [target], seededRandom(seed + index)));

export const TINY_RADAR = { ...radar, loops: 8 };
export const tinyFrames = (count, seed = 0) =>
  Array.from({ length: count }, (_, index) => pointTargetFrame(TINY_RADAR, [target], seededRandom(seed + index)));

/** A picture that its last byte tells from others. */
export const numberedPicture = (number) =>
  Buffer.concat([encode({ width: 1, height: 1, channels: 1, data: new Uint8Array(1) }), Buffer.of(number)]);

export function writeCrops(folder, classNames, perClass = 30) {
  for (const className of classNames) {
    for (let index = 0; index < perClass; index++) {
      const path = join(folder, className, `take${index % 3}`, `${index}.csv`);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, `-1,-2,${-index}\n-4,-5,-6\n`);
    }
  }
  return folder;
}

/** Every row of a library. */
export function contents({ db }) {
  const tables = db.prepare(`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'`);
  return tables.all().map(({ name }) => [name, db.prepare(`SELECT * FROM ${name}`).all()]);
}

/** A lone .npy of three frames as (frame, tx, rx, loop, sample), with no radar file near it. */
export async function writeBareArray(folder) {
  const path = join(folder, 'bare', 'capture.npy');
  mkdirSync(dirname(path));
  copyFileSync(join(await writeFrames(folder, radar, framesOf(3)), 'frames.npy'), path);
  return path;
}

/** Files that cannot be imported, each with the cause that its error must name. */
export async function writeBadFiles(folder) {
  const spoilt = async (spoil) => {
    const path = join(await writeFrames(folder, radar, framesOf(1)), 'frames.npy');
    spoil(path);
    return path;
  };
  const withNan = (path) => writeFileSync(path, readFileSync(path).fill(0xff, 1024, 1032));
  writeFileSync(join(folder, 'notes.txt'), 'Drive on Tuesday');
  return [
    { path: await spoilt((path) => truncateSync(path, statSync(path).size >> 1)), cause: /truncated/ },
    { path: await spoilt((path) => truncateSync(path, 0)), cause: /empty/ },
    { path: await spoilt((path) => writeFileSync(path, '%PDF-1.7 and so on')), cause: /PDF|not a/ },
    { path: await spoilt(withNan), cause: /NaN/ },
    { path: join(folder, 'notes.txt'), cause: /no radar recording/ },
  ];
}
