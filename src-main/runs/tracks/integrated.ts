import { adaptiveFilter } from '@main/detect/pulsed/adaptive-filter';
import { evidenceLayout } from '@main/detect/pulsed/evidence-layout';
import { swathOf } from '@main/detect/pulsed/swath';
import { viewerOf } from '@main/detect/pulsed/views';
import { binOf, wrap, wrapAroundZero, type Axis } from '@main/domain/axis';
import type { Run } from '@main/domain/detection/run';
import { isFaint, type Track } from '@main/domain/detection/track';
import type { Spot } from '@main/domain/detection/verdict';
import { fromDb, toDb, type Plane } from '@main/domain/plane';
import type { Library } from '@main/library/library';
import { openRecording, type OpenRecording } from '@main/library/recordings/open';
import { pointReader } from '@main/library/runs/tracks';
import { patchAt } from '@main/review/frame-maps';
import { gridOf } from '@main/review/grid';
import { watchOfRecording } from '@main/review/tracks/watch';
import { cpiOf } from '@main/signal/pulse-axes';
import { asSeen, type Watch } from '@main/tracking/plots/watch';
import { minIndex, range } from 'd3-array';

const MOST_FRAMES = { faint: 100, plain: 16 };
const REACH_CELLS = 10;

/** The mean of the maps around a track's points, each moved so that the track lies at the centre. */
export async function integratedAlong(
  library: Library,
  run: Run,
  track: Track,
): Promise<{ plane: Plane; frames: number }> {
  const recording = openRecording(library, run.recordingId);
  const [watch, grid] = [watchOfRecording(recording), gridOf(library, run.recordingId)];
  const seen = pointReader(library)(track).filter(({ basis }) => basis !== 'carried');
  const count = Math.min(seen.length, MOST_FRAMES[isFaint(track) ? 'faint' : 'plain']);
  const spots = range(count).map((index) => seen[Math.floor((index * seen.length) / count)]);
  const patchOf =
    watch && run.chain
      ? whitenedPatches(recording, watch, run)
      : (spot: Spot): Promise<Plane> => patchAt(recording, grid, spot);
  const patches: Plane[] = [];
  for (const spot of spots) patches.push(await patchOf(watch ? asSeen(watch, spot) : spot));
  const valuesDb = patches[0].valuesDb.map((_, cell) => {
    const powers = patches.map(({ valuesDb: own }) => fromDb(own[cell])).filter((power) => !Number.isNaN(power));
    return toDb(powers.reduce((total, power) => total + power, 0) / powers.length);
  });
  const centred = (axis: Axis): Axis => ({
    ...axis,
    name: `${axis.name} from the track`,
    start: (-axis.step * (axis.length - 1)) / 2,
  });
  return { plane: { rows: centred(patches[0].rows), columns: centred(patches[0].columns), valuesDb }, frames: count };
}

/** What the search saw: clutter is whitened away, and the background lies at 0 dB. */
function whitenedPatches(recording: OpenRecording, watch: Watch, run: Run): (spot: Spot) => Promise<Plane> {
  const { radar, grid, foldsAt } = watch;
  const swath = swathOf(radar, { ...run.chain, walkMps: 0 });
  const [{ viewsOf }, { find }] = [viewerOf(swath), adaptiveFilter(swath)];
  const { beamsDeg, bins, gates, firstGate, turned } = evidenceLayout(swath);
  const gateReach = Math.round((REACH_CELLS * grid.cell.rangeM) / gates.step);
  const binReach = Math.min((bins - 1) >> 1, Math.round((REACH_CELLS * bins) / radar.pulses));
  const rows = { ...gates, length: 2 * gateReach + 1 };
  const columns = { ...grid.velocity, length: 2 * binReach + 1, step: foldsAt(0).velocityMps / bins };
  return async ({ frame, rangeM, velocityMps, azimuthDeg }) => {
    const offDeg = wrapAroundZero((azimuthDeg ?? 0) - watch.bearingAt(frame), 360);
    const beam = minIndex(beamsDeg, (beamDeg) => Math.abs(beamDeg - offDeg));
    const cpi = viewsOf(cpiOf(radar, await recording.readFrame(frame)).iq).views[beam].cpi();
    const { at } = find(cpi);
    const nearest = Math.round(binOf(gates, rangeM)) - gateReach;
    const firstBin = Math.round((velocityMps / foldsAt(frame).velocityMps) * bins) - binReach;
    const valuesDb = range(nearest, nearest + rows.length).flatMap((gate) => {
      if (gate < 0 || gate >= gates.length) return new Array<number>(columns.length).fill(NaN);
      const snrs = at((firstGate + gate) * swath.step).snrs(cpi.iq, 2 * cpi.width * (firstGate + gate));
      return range(firstBin, firstBin + columns.length).map((bin) => toDb(snrs[turned(wrap(bin, bins))]));
    });
    return { rows, columns, valuesDb: Float32Array.from(valuesDb) };
  };
}
