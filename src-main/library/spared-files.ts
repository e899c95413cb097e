import { FileError } from '@main/domain/errors';
import { cameraFile } from '@main/formats/camera/images';
import { describesData } from '@main/formats/descriptions';
import { isInside } from '@main/formats/listing';
import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { holdsLibrary, isLibraryPart } from './layout';
import type { Library } from './library';
import { parseReading, type Reading } from './recordings/recordings';

/** Through links, and in the disk's own letter case. */
const realPath = (path: string): string => (existsSync(path) ? realpathSync.native(path) : resolve(path));

/** Of any library, open or not. */
function libraryOwning(path: string): string | undefined {
  for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder))
    if (holdsLibrary(folder) && isLibraryPart(folder, path)) return folder;
  return undefined;
}

function filesOf({ source, camera }: Reading): string[] {
  const pictures = camera?.shots.flatMap((_, frame) => cameraFile(source, camera, frame) ?? []) ?? [];
  return [...new Set([...source.files.map((file) => join(source.root, file)), ...pictures])];
}

/** Where an import looks for what describes a source: with it, below it, and in the folder above. */
function isNear({ source, camera }: Reading, path: string): boolean {
  const root = realPath(source.root);
  const isPicture = camera?.kind === 'images' && dirname(path) === realPath(resolve(root, camera.path));
  return isPicture || isInside(root, path) || dirname(path) === dirname(root);
}

/** Refuses to replace a part of a library, or the data, pictures or descriptions of a recording that this one reads. */
export function requireSpared(library: Library, destination: string): void {
  if (!existsSync(destination)) return;
  const path = realPath(destination);
  const owner = libraryOwning(path);
  if (owner) throw new FileError(destination, `this is part of the library in ${owner}. Choose another path.`);
  const readings = library.db
    .prepare<[], { name: string | null; reading: string }>(
      `SELECT name, reading FROM readings JOIN recordings ON id = recordingId
       UNION ALL SELECT NULL, reading FROM removedRecordings`,
    )
    .all();
  const isDescription = describesData(path);
  for (const { name, reading: stored } of readings) {
    const reading = parseReading(library, stored);
    const whose = name === null ? 'a recording that a dataset needs' : `"${name}"`;
    if (filesOf(reading).some((file) => isInside(path, realPath(file))))
      throw new FileError(destination, `this holds the source of ${whose}. Choose another path.`);
    if (isDescription && isNear(reading, path))
      throw new FileError(destination, `this belongs with the source of ${whose}. Choose another path.`);
  }
}
