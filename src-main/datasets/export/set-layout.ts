// What the layouts of RADDet, CRUW and CARRADA share: arrays of a fixed shape, classes of their own, and sequences.
import type { DatasetFrame } from '@main/domain/augmentation/frames';
import { binOf, turnOf, valueAt, wholeSpan } from '@main/domain/axis';
import { fromDb, noiseFloorOf } from '@main/domain/plane';
import type { ProcessedRadar } from '@main/domain/radar';
import { counted } from '@main/domain/wording';
import type { ExportNote } from '@main/formats/public/export-note';
import type { SetLabel } from '@main/formats/writing/set-labels';
import type { CubeAxes } from '@main/signal/rad-cube';
import { resampled } from '@main/signal/resample';
import { max } from 'd3-array';
import { examplesIn } from '../frames/list';
import type { FrameExport } from './whole-frames';

/** How a dataset's frames go into one set's layout. */
export interface Fitting {
  /** What the layout's bins mean in this export. */
  radar: ProcessedRadar;
  /** The set's own, and then any that it lacks. */
  classes: string[];
  warnings: string[];
  /** The axes in words, for the data card. */
  axesNote: string;
  labelsOf(frame: DatasetFrame, number: number): (SetLabel & { ownClass: string })[];
  /** The text of a sequence's `ExportNote`. */
  noteOf(sequence: DatasetFrame[], numberOf: (frame: DatasetFrame, position: number) => number): string;
}

/** The set's range bins are kept while they are no coarser than this many of the radar's. */
const COARSEST_BINS = 1.5;

/**
 * The set's own ranges where they hold every box, or else the radar's, stretched over the same number of bins. Doppler
 * is always the radar's own turn, since an echo has one place only on the axis that folded it.
 */
function gridOf(published: ProcessedRadar, { frames, source }: FrameExport): ProcessedRadar {
  const own = source.axesOf(frames[0]);
  const farthestM = max(frames, ({ objects }) => max(objects, ({ rangeM }) => rangeM)) ?? 0;
  const { range, azimuth, velocity } = published;
  const fits =
    own.range.unit === 'm' &&
    farthestM <= valueAt(range, range.length - 1) &&
    range.step <= COARSEST_BINS * own.range.step;
  const firstBin = range.start / range.step;
  const stepM = wholeSpan(own.range).high / (firstBin + range.length);
  const stepMps = turnOf(own.velocity) / velocity.length;
  return {
    kind: 'processed',
    range: fits ? range : { ...range, start: firstBin * stepM, step: stepM },
    azimuth,
    velocity: velocity.length === 1 ? velocity : { ...velocity, start: -binOf(velocity, 0) * stepMps, step: stepMps },
  };
}

export function fitTo(
  set: { title: string; radar: ProcessedRadar; classes: string[]; classOf(name: string): string },
  what: FrameExport,
): Fitting {
  const { dataset, frames, source } = what;
  const radar = gridOf(set.radar, what);
  const objects = frames.flatMap(examplesIn);
  const isAhead = ({ azimuthDeg }: { azimuthDeg: number }): boolean => Math.abs(azimuthDeg) <= 90;
  const names = dataset.classNames.filter((_, id) => objects.some(({ classId }) => classId === id));
  const foreign = [...new Set(names.map(set.classOf))].filter((name) => !set.classes.includes(name));
  const merged = names.filter((name) => set.classOf(name) !== name && !foreign.includes(set.classOf(name)));
  const behind = objects.length - objects.filter(isAhead).length;
  const warnings = [
    merged.length > 0 &&
      `In ${set.title}'s classes, ${merged.map((name) => `${name} is ${set.classOf(name)}`).join(', ')}.`,
    foreign.length > 0 &&
      `${set.title} has no class ${foreign.join(', ')}: add to the classes of its training code, in that order.`,
    behind > 0 &&
      `Left out ${counted(behind, 'box', 'boxes')} behind the radar, where ${set.title}'s maps do not reach.`,
  ].filter((warning) => warning !== false);

  const labelsOf: Fitting['labelsOf'] = (frame, number) =>
    examplesIn(frame)
      .filter(isAhead)
      .map((object) => {
        const ownClass = dataset.classNames[object.classId];
        return { ...object, frame: number, track: object.trackId, className: set.classOf(ownClass), ownClass };
      });
  const speeds = radar.velocity.length > 1 ? `, and a Doppler bin ${radar.velocity.step.toPrecision(4)} m/s` : '';
  return {
    ...{ radar, classes: [...set.classes, ...foreign], warnings, labelsOf },
    axesNote: `A range bin is ${radar.range.step.toPrecision(4)} m${speeds}. Each sequence's \`radardesk.json\` gives the axes, and each box's own class, track and true speed.`,
    noteOf(sequence, numberOf) {
      const labels = sequence.flatMap((frame, position) => labelsOf(frame, numberOf(frame, position)));
      return JSON.stringify({
        radar,
        framePeriodS: source.footageOf(sequence[0]).description.framePeriodS,
        isSynthetic: sequence[0].augmented !== undefined,
        labels: labels.map((label) => {
          const { frame, ownClass, className, track, rangeM, azimuthDeg, velocityMps, rangeExtentM, azimuthExtentDeg } =
            label;
          return {
            frame,
            className: ownClass,
            writtenAs: className,
            track,
            rangeM,
            azimuthDeg,
            velocityMps,
            rangeExtentM,
            azimuthExtentDeg,
          };
        }),
      } satisfies ExportNote);
    },
  };
}

/** Powers on the layout's axes, with their noise floor at `floorDb`. What the radar does not see is that floor. */
export function onGrid(
  power: Float32Array,
  axes: (keyof CubeAxes)[],
  from: CubeAxes,
  to: CubeAxes,
  floorDb: number,
): Float32Array {
  const gain = fromDb(floorDb) / (noiseFloorOf(power) || 1);
  const regriddings = axes.map((name) => ({ from: from[name], to: to[name], wraps: name === 'velocity' }));
  return resampled(
    power.map((level) => level * gain),
    regriddings,
    fromDb(floorDb),
  );
}

/** Says which frames a training code that reads several in a row cannot use. */
export function shortWarning(
  short: DatasetFrame[],
  { code, window, fate }: { code: string; window: number; fate: string },
): string[] {
  if (short.length === 0) return [];
  const advice = short.some(({ augmented }) => augmented) ? ` Augment in clips of ${window} frames or more.` : '';
  return [
    `${code} reads ${window} frames in a row, so it cannot use ${counted(short.length, 'frame')} in shorter runs. They ${fate}.${advice}`,
  ];
}
