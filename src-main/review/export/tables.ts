import type { Report } from '@main/domain/progress';
import { framesDone, scoreOf, type Detection, type Run } from '@main/domain/run';
import type { Library } from '@main/library/library';
import { openRecording } from '@main/library/open-recording';
import { listStretches, listZones, verdictReader } from '@main/library/verdicts';
import { stringify } from 'csv-stringify';
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { gridOf } from '../grid';
import { detectionLister, detectionsOf, listedSpot, listedVerdict, type Listed } from '../listing';

/** A run as seen at one Pfa. */
export interface Exported {
  library: Library;
  run: Run;
  pfa: number;
  report: Report;
}

export async function* reportedDetections({ library, run, pfa, report }: Exported): AsyncGenerator<Detection> {
  let frame = -1;
  for (const detection of detectionsOf(library, run, pfa)) {
    if (detection.frame > frame)
      await report({ stage: 'Exporting', fraction: (detection.frame - run.firstFrame) / framesDone(run) });
    frame = detection.frame;
    yield detection;
  }
}

async function* rowsOf(exported: Exported): AsyncGenerator<Listed> {
  const list = detectionLister(exported.library, exported.run);
  for await (const detection of reportedDetections(exported)) yield list(detection);
}

/** Writes `head` with one more field, an array that is never held whole. */
export function writeJsonStream(path: string, head: object, key: string, items: AsyncIterable<object>): Promise<void> {
  async function* text(): AsyncGenerator<string> {
    yield JSON.stringify({ ...head, [key]: [] }, null, 2).replace(/\]\s*\}$/, '');
    let separator = '';
    for await (const item of items) {
      yield `${separator}\n    ${JSON.stringify(item)}`;
      separator = ',';
    }
    yield '\n  ]\n}\n';
  }
  return pipeline(text, createWriteStream(path));
}

export function writeCsv(exported: Exported, path: string): Promise<void> {
  const { library, run } = exported;
  const place = listedSpot(gridOf(library, run.recordingId), { frame: 0, rangeM: 0, velocityMps: 0, azimuthDeg: 0 });
  const ofObjects = openRecording(library, run.recordingId).kind === 'fmcw' ? ['object', 'class', 'confidence'] : [];
  const columns = ['id', 'run', ...Object.keys(place), 'snrDb', 'score', ...ofObjects, 'status', 'reason', 'note'];
  return pipeline(
    rowsOf(exported),
    stringify({ header: true, columns, escape_formulas: true }),
    createWriteStream(path),
  );
}

export function writeJson(exported: Exported, path: string): Promise<void> {
  const { library, run, pfa } = exported;
  const { id, name, isSimulated } = openRecording(library, run.recordingId);
  const grid = gridOf(library, id);
  const head = {
    recording: { id, name, isSimulated },
    run,
    pfa,
    threshold: scoreOf(pfa),
    zones: listZones(library, id),
    stretches: listStretches(library, id),
    verdicts: verdictReader(library, id)(run).map((verdict) => listedVerdict(grid, verdict)),
  };
  return writeJsonStream(path, head, 'detections', rowsOf(exported));
}
