import type { Report } from '@main/domain/progress';
import { encodeHandOver, readHandOver, type HandedRecording, type HandOver } from '@main/formats/hand-over';
import { writeWhole, type Destination } from '@main/formats/writing/write-whole';
import { listItems, stateOfItem } from '@main/library/campaign/items';
import { sharedClasses } from '@main/library/labels/classes';
import { holdsLibrary } from '@main/library/layout';
import type { Library } from '@main/library/library';
import { findOutdated } from '@main/library/recordings/outdated';
import { findRecording, listRecordings } from '@main/library/recordings/recordings';
import { withCurrentFormat } from '@main/library/upkeep/other-library';
import { existsSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';

async function workOn(library: Library, ids: number[], report: Report): Promise<HandOver> {
  const recordings: HandedRecording[] = [];
  for (const [index, id] of ids.entries()) {
    await report({ stage: 'Gathering the work', fraction: index / ids.length });
    const { name, source, description } = findRecording(library, id);
    const items = listItems(library, id).map(({ kind, versions }) => ({ kind, versions }));
    recordings.push({
      name,
      fingerprint: source.fingerprint,
      radar: description?.radar,
      isOutdated: !!findOutdated(library, id),
      items,
    });
  }
  return {
    classes: sharedClasses(library).map(({ key, name, colour, isRemoved }) => ({
      key,
      name,
      colour,
      isRemoved: !!isRemoved,
    })),
    recordings,
  };
}

export async function handOver(
  library: Library,
  ids: number[],
  destination: Destination,
  report: Report,
): Promise<{ recordings: number; labels: number; verdicts: number; bytes: number }> {
  const work = await workOn(library, ids, report);
  const bytes = encodeHandOver(destination.path, work);
  await writeWhole(destination, (staged) => writeFile(staged, bytes));
  const present = work.recordings.flatMap(({ items }) => items).filter(stateOfItem);
  const [labels, verdicts] = ['labels', 'verdicts'].map((kind) => present.filter((item) => item.kind === kind).length);
  return { recordings: ids.length, labels, verdicts, bytes: bytes.length };
}

/** A dialog that picks files can only reach a library by its database. */
export function sourceOfWork(path: string): string {
  return basename(path).endsWith('.sqlite') && holdsLibrary(dirname(path)) ? dirname(path) : path;
}

/** From a hand-over file, a library or a backup. */
export function readWork(library: Library, path: string, report: Report): HandOver | Promise<HandOver> {
  if (existsSync(path) && !statSync(path).isDirectory()) return readHandOver(path);
  return withCurrentFormat(path, library.folder, (other) =>
    workOn(
      other,
      listRecordings(other)
        .map(({ id }) => id)
        .reverse(),
      report,
    ),
  );
}
