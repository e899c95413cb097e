import type { DatasetFrame } from '@main/domain/augmentation/frames';
import { toDb } from '@main/domain/plane';
import type { ProcessedRadar } from '@main/domain/radar';
import { numbered } from '@main/domain/wording';
import { ANNOTATIONS, CARRADA_CLASSES } from '@main/formats/public/carrada-labels';
import { NOTE_FILE } from '@main/formats/public/export-note';
import { RADDET_RADAR } from '@main/formats/public/raddet';
import { writeNpy } from '@main/formats/writing/npy';
import { CARRADA_VIEWS, carradaAnnotations, carradaBoxes } from '@main/formats/writing/set-labels';
import { denseCube } from '@main/signal/dense-cube';
import type { RadCube } from '@main/signal/rad-cube';
import { cross, max, range as integers } from 'd3-array';
import { sequencesOf } from '../frames/list';
import { FLOAT_BYTES } from './contents';
import { python } from './data-card';
import { roadClassOf } from './set-classes';
import { fitTo, onGrid, shortWarning } from './set-layout';
import { frameFormat, requireMeasured } from './whole-frames';

const SET = { title: 'CARRADA', radar: RADDET_RADAR, classes: CARRADA_CLASSES, classOf: roadClassOf };
/** Each map's axes, the one of them that is turned round, and a noise floor near the mean of the set's own maps. */
const VIEWS = {
  range_doppler: { axes: ['range', 'velocity'], turned: 1, floorDb: 58 },
  range_angle: { axes: ['range', 'azimuth'], turned: 0, floorDb: 56 },
  angle_doppler: { axes: ['azimuth', 'velocity'], turned: 1, floorDb: 59 },
} as const;
type View = keyof typeof VIEWS;
const VIEW_NAMES = Object.keys(VIEWS) as View[];
const SHORT = { code: 'MVRSS', window: 5, fate: 'are written, but are not in its list of frames' };
const SPLIT_NAMES = { train: 'Train', val: 'Validation', test: 'Test' };

const USAGE = `Give this folder to MVRSS as its CARRADA path. Each sequence has range-Doppler, range-angle and angle-Doppler maps in dB, boxes, and one-hot masks.
A mask holds the cells of a box that reach at least half way from the noise to the box's peak, in dB. Boxes and masks count angle bins as the maps do, evenly in sine.`;

const LOADER = python(`import glob, json, os, numpy, torch

def read(sequence, frame, view="range_doppler"):
    paths = f"{sequence}/{view}_processed/{frame}.npy", f"{sequence}/annotations/dense/{frame}/{view}.npy"
    return [torch.from_numpy(numpy.load(path)) for path in paths]

sequences = [name for name, own in json.load(open("data_seq_ref.json")).items() if own["split"] == "Train"]
train = (read(name, frame) for name in sequences for frame in sorted(os.listdir(f"{name}/annotations/dense")))`);

const shapeOf = (view: View): number[] => VIEWS[view].axes.map((name) => RADDET_RADAR[name].length);

/** The cube's mean along each axis. Ready maps give their own, and for angle and Doppler the product of the two. */
function viewsOf(cube: RadCube, hasOnlyMaps: boolean): Record<View, Float32Array> {
  const [azimuths, bins] = [cube.azimuth.length, cube.velocity.length];
  const [power, rangeDoppler] = [denseCube(cube), cube.rangeDoppler().power];
  const [rangeAngle, angleDoppler] = [new Float32Array(power.length / bins), new Float32Array(azimuths * bins)];
  for (let row = 0, cell = 0; row < cube.range.length; row++) {
    const speeds = rangeDoppler.subarray(row * bins, (row + 1) * bins);
    const total = speeds.reduce((all, level) => all + level) || 1;
    for (let column = 0; column < azimuths; column++) {
      for (let bin = 0; bin < bins; bin++, cell++) {
        rangeAngle[row * azimuths + column] += power[cell];
        angleDoppler[column * bins + bin] += hasOnlyMaps ? (power[cell] * speeds[bin]) / total : power[cell];
      }
    }
  }
  return { range_doppler: rangeDoppler, range_angle: rangeAngle, angle_doppler: angleDoppler };
}

function mapOf(power: Float32Array, view: View, cube: RadCube, grid: ProcessedRadar): Float32Array {
  const [{ axes, turned, floorDb }, [rows, columns]] = [VIEWS[view], shapeOf(view)];
  const gridded = onGrid(power, [...axes], cube, grid, floorDb);
  return gridded.map((_, cell) => {
    const [row, column] = [Math.floor(cell / columns), cell % columns];
    return toDb(gridded[turned === 0 ? (rows - 1 - row) * columns + column : row * columns + columns - 1 - column]);
  });
}

/** As [class, row, column], with the background first. */
function maskOf(
  levelsDb: Float32Array,
  view: View,
  classCount: number,
  objects: { code: number; box: number[] }[],
): Uint8Array {
  const [codes, [, columns]] = [new Uint8Array(levelsDb.length), shapeOf(view)];
  for (const { code, box } of objects) {
    const cells = cross(
      integers(box[0], box[2] + 1),
      integers(box[1], box[3] + 1),
      (row, column) => row * columns + column,
    );
    const peakDb = max(cells, (cell) => levelsDb[cell]) ?? 0;
    const leastDb = Math.min(peakDb, (peakDb + VIEWS[view].floorDb) / 2);
    for (const cell of cells) if (levelsDb[cell] >= leastDb) codes[cell] = code;
  }
  const mask = new Uint8Array((classCount + 1) * codes.length);
  codes.forEach((code, cell) => (mask[code * codes.length + cell] = 1));
  return mask;
}

export const carrada = frameFormat({
  title: 'CARRADA',
  description: "Three maps a frame with boxes and masks, laid out for MVRSS's training code.",
  ending: ' carrada',
  async plan(what) {
    await requireMeasured(what, "CARRADA's layout", ['azimuth', 'velocity']);
    const { frames, source } = what;
    const { radar, classes, warnings, axesNote, labelsOf, noteOf } = fitTo(SET, what);
    const sequences = sequencesOf(frames, source.tickOf);
    const listed = sequences.filter(({ length }) => length >= SHORT.window);
    // MVRSS finds the frames before one by counting down from its number.
    const numberOf = (sequence: DatasetFrame[], position: number): number =>
      (sequence[0].augmented?.position ?? source.fileNumberOf(sequence[0])) + position;
    const places = new Map(
      sequences.flatMap((own) =>
        own.map((frame, at) => [frame, { name: own[0].name, stem: numbered(numberOf(own, at)) }]),
      ),
    );
    const byName = (some: DatasetFrame[][], describe: (sequence: DatasetFrame[]) => unknown): string =>
      JSON.stringify(Object.fromEntries(some.map((sequence) => [sequence[0].name, describe(sequence)])));
    const [doppler, angle] = CARRADA_VIEWS.map((view) => shapeOf(view).reduce((rows, columns) => rows * columns));
    return {
      warnings: [...warnings, ...shortWarning(sequences.filter(({ length }) => length < SHORT.window).flat(), SHORT)],
      usage: `${USAGE} ${axesNote}${LOADER}`,
      bytesOf: () => (2 * doppler + angle) * FLOAT_BYTES + (doppler + angle) * (classes.length + 1),
      open(folder) {
        const annotations = byName(sequences, (sequence) => {
          const labels = sequence.flatMap((frame, position) => labelsOf(frame, numberOf(sequence, position)));
          const { instances, files } = carradaAnnotations(labels, radar, classes);
          files.push([NOTE_FILE, noteOf(sequence, (_, position) => numberOf(sequence, position))]);
          for (const [file, text] of files) folder.write(`${sequence[0].name}/${file}`, text);
          return instances;
        });
        folder.write(ANNOTATIONS, annotations);
        folder.write(
          'data_seq_ref.json',
          byName(sequences, ([{ split }]) => ({ split: SPLIT_NAMES[split] })),
        );
        folder.write(
          'light_dataset_frame_oriented.json',
          byName(listed, (own) => own.map((frame) => places.get(frame)?.stem)),
        );
        return {
          async add(frame, cube) {
            const { name, stem } = places.get(frame) ?? {};
            const hasOnlyMaps = !cube.raw && (await source.footageOf(frame).readFrame(frame.frame)).kind === 'maps';
            const powers = viewsOf(cube, hasOnlyMaps);
            for (const view of VIEW_NAMES) {
              const levelsDb = mapOf(powers[view], view, cube, radar);
              await writeNpy(folder.pathOf(`${name}/${view}_processed/${stem}.npy`), '<f4', shapeOf(view), [levelsDb]);
              if (view === 'angle_doppler') continue;
              const objects = labelsOf(frame, 0).map((label) => ({
                code: classes.indexOf(label.className) + 1,
                box: carradaBoxes(label, radar)[view],
              }));
              const [path, shape] = [
                `${name}/annotations/dense/${stem}/${view}.npy`,
                [classes.length + 1, ...shapeOf(view)],
              ];
              await writeNpy(folder.pathOf(path), '|u1', shape, [maskOf(levelsDb, view, classes.length, objects)]);
            }
            return { file: `${name}/range_doppler_processed/${stem}.npy` };
          },
          finish: () => ({ axes: radar }),
        };
      },
    };
  },
});
