import type { DatasetFrame } from '@main/domain/augmentation/frames';
import { reusedRoom } from '@main/domain/room';
import { counted, numbered } from '@main/domain/wording';
import { NOTE_FILE } from '@main/formats/public/export-note';
import { RADDET_RADAR } from '@main/formats/public/raddet';
import { writeNpy } from '@main/formats/writing/npy';
import { raddetTruth } from '@main/formats/writing/set-labels';
import { denseCube } from '@main/signal/dense-cube';
import { groups } from 'd3-array';
import { FLOAT_BYTES } from './contents';
import { python } from './data-card';
import { raddetClassOf } from './set-classes';
import { fitTo, onGrid } from './set-layout';
import { frameFormat, requireMeasured } from './whole-frames';

const SET = {
  title: 'RADDet',
  radar: RADDET_RADAR,
  classes: ['person', 'bicycle', 'car', 'motorcycle', 'bus', 'truck'],
  classOf: raddetClassOf,
};
const SHAPE = [RADDET_RADAR.range, RADDET_RADAR.azimuth, RADDET_RADAR.velocity].map(({ length }) => length);
const [ROWS, COLUMNS, LAYERS] = SHAPE;
/** Its training code takes log10(power + 1), less a mean of 3.24. */
const FLOOR_DB = 32;

const USAGE = `Give \`train\` and \`test\` to RADDet's \`config.json\` as \`train_set_dir\` and \`test_set_dir\`. \`<split>/RAD/<part>/\` holds complex64 cubes of 256 x 256 x 64 bins
with magnitudes only and the noise at ${FLOOR_DB} dB, and \`<split>/gt/<part>/\` their boxes. A part is one recording or one set of augmented frames.`;

const LOADER = python(`import glob, pickle, numpy, torch

def read(path):
    with open(path.replace("RAD", "gt").replace(".npy", ".pickle"), "rb") as file:
        truth = pickle.load(file)
    return torch.from_numpy(numpy.load(path)).abs(), torch.tensor(truth["boxes"]), truth["classes"]

train = map(read, sorted(glob.glob("train/RAD/*/*.npy")))`);

/** The farthest range comes first, and the fastest approach last. */
function writeMagnitudes(power: Float32Array, iq: Float32Array): void {
  for (let line = 0, from = 0; line < ROWS * COLUMNS; line++) {
    const turned = (ROWS - 1 - Math.floor(line / COLUMNS)) * COLUMNS + (line % COLUMNS);
    for (let layer = LAYERS - 1; layer >= 0; layer--) iq[2 * (turned * LAYERS + layer)] = Math.sqrt(power[from++]);
  }
}

export const raddet = frameFormat({
  title: 'RADDet',
  description: "Cubes and 3-D boxes, laid out for RADDet's training code.",
  ending: ' raddet',
  async plan(what) {
    await requireMeasured(what, "RADDet's layout", ['azimuth', 'velocity', 'cube']);
    const { radar, warnings, axesNote, labelsOf, noteOf } = fitTo(SET, what);
    const frames = what.frames.filter((frame) => labelsOf(frame, 0).length > 0);
    const empty = what.frames.length - frames.length;
    const numberOf = (frame: DatasetFrame): number => frame.augmented?.position ?? what.source.fileNumberOf(frame);
    const parts = groups(frames, ({ split, recordingId, augmented }) =>
      augmented ? `set ${augmented.set.id}` : `${split} ${recordingId}`,
    );
    const partOf = new Map(parts.flatMap(([, own], index) => own.map((frame) => [frame, `part${index + 1}`])));
    return {
      frames,
      warnings:
        empty > 0
          ? [...warnings, `Left out ${counted(empty, 'frame')} with no box, on which RADDet's loader fails.`]
          : warnings,
      usage: `${USAGE} ${axesNote}${LOADER}`,
      bytesOf: () => 2 * ROWS * COLUMNS * LAYERS * FLOAT_BYTES,
      open(folder) {
        const [room, iq] = [reusedRoom(), new Float32Array(2 * ROWS * COLUMNS * LAYERS)];
        for (const [, own] of parts)
          folder.write(`${own[0].split}/RAD/${partOf.get(own[0])}/${NOTE_FILE}`, noteOf(own, numberOf));
        return {
          async add(frame, cube) {
            const stem = `${partOf.get(frame)}/${numbered(numberOf(frame))}`;
            const file = `${frame.split}/RAD/${stem}.npy`;
            writeMagnitudes(onGrid(denseCube(cube, room), ['range', 'azimuth', 'velocity'], cube, radar, FLOOR_DB), iq);
            await writeNpy(folder.pathOf(file), '<c8', SHAPE, [iq]);
            folder.write(`${frame.split}/gt/${stem}.pickle`, raddetTruth(labelsOf(frame, 0), radar));
            return { file };
          },
          finish: () => ({ axes: radar }),
        };
      },
    };
  },
});
