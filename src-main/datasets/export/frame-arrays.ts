import { elevationAdder } from '@main/detect/fmcw/elevation';
import { findFmcwPeaks } from '@main/detect/fmcw/peaks';
import { isInserted, type DatasetFrame } from '@main/domain/augmentation/frames';
import { DEGREES_PER_RADIAN, turnOf, valueAt, type Axis } from '@main/domain/axis';
import { contains } from '@main/domain/labels/label';
import { toGround } from '@main/domain/place';
import { noiseFloorOf, toDb } from '@main/domain/plane';
import { reusedRoom } from '@main/domain/room';
import { flagArray, floatArray, integerArray, textArray, writeNpz, type NpyStream } from '@main/formats/writing/npz';
import { denseCube } from '@main/signal/dense-cube';
import type { RadCube } from '@main/signal/rad-cube';
import { range as integers } from 'd3-array';
import { examplesIn } from '../frames/list';
import { FLOAT_BYTES, NO_TRACK } from './contents';
import { python } from './data-card';
import { frameFormat, requireMeasured, type FrameExport, type FramePlan } from './whole-frames';

const PFA = 1e-4;
const SMALL_ARRAYS_BYTES = 4000;
const USUAL_POINTS_BYTES = 6000;

const OBJECTS_USAGE = `Each object has a row in \`boxes\` (centre, then full extents, in metres, degrees and m/s), \`classes\` (the ids above), \`tracks\` (-1 for none) and \`inserted\`.
A box has the true speed, which may lie past the Doppler limit. \`synthetic\` marks an augmented frame.`;

const loaderOf = (array: string): string =>
  python(`import glob, numpy, torch

class Frames(torch.utils.data.Dataset):
    def __init__(self, split):
        self.paths = sorted(glob.glob(f"{split}/*.npz"))

    def __len__(self):
        return len(self.paths)

    def __getitem__(self, index):
        with numpy.load(self.paths[index]) as frame:
            return {key: torch.from_numpy(frame[key]) for key in ("${array}", "boxes", "classes")}

train = Frames("train")
batches = torch.utils.data.DataLoader(train, batch_size=8, shuffle=True, collate_fn=list)`);

/** A file a frame, with the frame's objects beside the layout's own arrays. */
function npzWriter(
  { dataset, source }: FrameExport,
  arraysOf: (frame: DatasetFrame, cube: RadCube) => Record<string, NpyStream>,
): FramePlan['open'] {
  return (folder) => ({
    async add(frame, cube) {
      const [file, objects] = [`${frame.split}/${frame.name}.npz`, examplesIn(frame)];
      const boxes = objects.flatMap((box) => [
        ...[box.rangeM, box.azimuthDeg, box.velocityMps],
        ...[box.rangeExtentM, box.azimuthExtentDeg, box.velocityExtentMps],
      ]);
      await writeNpz(folder.pathOf(file), {
        ...arraysOf(frame, cube),
        boxes: floatArray(boxes, [objects.length, 6]),
        classes: integerArray(objects.map(({ classId }) => classId)),
        tracks: integerArray(objects.map(({ trackId }) => trackId ?? NO_TRACK)),
        inserted: flagArray(objects.map(isInserted)),
        classNames: textArray(dataset.classNames),
        synthetic: flagArray([frame.augmented !== undefined], []),
        sourceFrame: integerArray([source.fileNumberOf(frame)], []),
      });
      return { file };
    },
  });
}

const valuesOf = (axis: Axis): NpyStream => floatArray(integers(axis.length).map((bin) => valueAt(axis, bin)));

export const cubeFrames = frameFormat({
  title: 'Frames',
  description: 'Whole cubes as float32 dB, with their boxes: a NumPy file a frame.',
  ending: ' frames',
  async plan(what) {
    await requireMeasured(what, 'the format "frames"', ['cube']);
    const [room, floorDb] = [reusedRoom(), what.dataset.floorsDb?.[0]];
    return {
      usage: `\`<split>/<name>.npz\` holds one frame: \`cube\` (float32 dB: range, azimuth, velocity) and its axes \`rangeM\`, \`azimuthDeg\` and \`velocityMps\`.
${OBJECTS_USAGE}${loaderOf('cube')}`,
      bytesOf(frame) {
        const { range, azimuth, velocity } = what.source.axesOf(frame);
        return range.length * azimuth.length * velocity.length * FLOAT_BYTES + SMALL_ARRAYS_BYTES;
      },
      open: npzWriter(what, (_, cube) => {
        const { range, azimuth, velocity } = cube;
        const levels = denseCube(cube, room);
        const gainDb = floorDb === undefined ? 0 : floorDb - toDb(noiseFloorOf(levels));
        for (let cell = 0; cell < levels.length; cell++) levels[cell] = toDb(levels[cell]) + gainDb;
        return {
          cube: floatArray(levels, [range.length, azimuth.length, velocity.length]),
          ...{ rangeM: valuesOf(range), azimuthDeg: valuesOf(azimuth), velocityMps: valuesOf(velocity) },
        };
      }),
    };
  },
});

export const pointClouds = frameFormat({
  title: 'Point clouds',
  description: "Each frame's detected points, with its boxes: a NumPy file a frame.",
  ending: ' points',
  plan: (what) => ({
    usage: `\`<split>/<name>.npz\` holds one frame. \`points\` has a row for each peak that cell-averaging CFAR finds at a false-alarm probability of ${PFA}:
metres to the right, ahead and up (0 where the radar measures no elevation), radial speed in m/s, and SNR in dB. \`objects\` gives the row of the box that a point lies in, or -1.
${OBJECTS_USAGE}${loaderOf('points')}`,
    bytesOf: () => SMALL_ARRAYS_BYTES + USUAL_POINTS_BYTES,
    open: npzWriter(what, (frame, cube) => {
      const radar = cube.raw?.radar ?? what.source.footageOf(frame).description.radar;
      const peaks = elevationAdder(radar)(cube, findFmcwPeaks(cube, PFA).peaks);
      const points = peaks.flatMap(({ elevationDeg = 0, ...peak }) => {
        // A level row of antennas measures the angle from its own axis, so height is taken from the distance ahead.
        const [{ rightM, forwardM }, upM] = [toGround(peak), peak.rangeM * Math.sin(elevationDeg / DEGREES_PER_RADIAN)];
        const aheadM = Math.sign(forwardM) * Math.sqrt(Math.max(0, forwardM ** 2 - upM ** 2));
        return [rightM, aheadM, upM, peak.velocityMps, peak.snrDb];
      });
      const boxes = examplesIn(frame);
      return {
        points: floatArray(points, [peaks.length, 5]),
        objects: integerArray(
          peaks.map((peak) => boxes.findIndex((box) => contains(box, peak, turnOf(cube.velocity)))),
        ),
      };
    }),
  }),
});
