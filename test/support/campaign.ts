import { roughCalibration } from '@main/domain/camera/projection';
import { sort } from 'd3-array';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { numberedPicture, TINY_RADAR, tinyFrames } from './importing';
import { scratchLibrary } from './library';
import { writeFrames } from './recordings';

const ROLES = ['Labeller', 'Reviewer', 'Lead'];

const tableOf = (rows) => ['frame,class,range_m,azimuth_deg,velocity_mps,track', ...rows].join('\n');

/** Libraries that have each imported one recording of three frames, with the labels of `table` beside it. */
export async function team(size, { table, isOnlyFirstLabelled } = {}) {
  const people = ROLES.slice(0, size).map(() => scratchLibrary());
  const camera = { calibration: roughCalibration(1, 1), cameraJpeg: numberedPicture };
  const source = await writeFrames(people[0].folder, TINY_RADAR, tinyFrames(3), camera);
  if (table) writeFileSync(join(source, 'labels.csv'), tableOf(table));
  for (const [index, { run, library }] of people.entries()) {
    library.db.pragma('synchronous = OFF');
    await run('user set', { name: ROLES[index] });
    await run('import', { path: source });
    if (isOnlyFirstLabelled) rmSync(join(source, 'labels.csv'), { force: true });
  }
  return people.map((person) => ({
    ...person,
    source,
    importLabels(rows) {
      writeFileSync(join(person.folder, 'table.csv'), tableOf(rows));
      return person.run('label import', { recording: 1, labels: join(person.folder, 'table.csv') });
    },
  }));
}

/** Hands everything over in a file, and merges it. */
export async function passWork(from, to) {
  const { path } = await from.run('library hand-over', {
    all: true,
    out: join(from.folder, 'all.handover'),
    overwrite: true,
  });
  return to.run('library merge', { from: path });
}

/** In a form that is equal between libraries: a track goes by the position of its first label. */
export async function labelsIn({ run }) {
  const labels = sort(
    (await run('label list')).labels,
    (one) => one.recordingId,
    (one) => one.frame,
    (one) => one.rangeM,
  );
  return labels.map(({ recordingId, frame, rangeM, azimuthDeg, isConfirmed, isParked, trackId, ...label }) => ({
    ...{ recordingId, frame, rangeM, azimuthDeg, isConfirmed, isParked, class: label.class },
    track: trackId && labels.findIndex((other) => other.trackId === trackId),
  }));
}
