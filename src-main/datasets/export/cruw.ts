import type { DatasetFrame } from '@main/domain/augmentation/frames';
import { nearestBin, valueAt } from '@main/domain/axis';
import { SPEED_OF_LIGHT_MPS, type ProcessedRadar } from '@main/domain/radar';
import { numbered } from '@main/domain/wording';
import { powerOf } from '@main/formats/arrays/frames';
import { CHIRPS, CRUW_RADAR, MAPS } from '@main/formats/public/cruw';
import { NOTE_FILE } from '@main/formats/public/export-note';
import { writeNpy } from '@main/formats/writing/npy';
import { cruwLines } from '@main/formats/writing/set-labels';
import { loopMaps } from '@main/signal/dense-cube';
import type { RadCube } from '@main/signal/rad-cube';
import { createCanvas } from '@napi-rs/canvas';
import { range as integers } from 'd3-array';
import { sequencesOf } from '../frames/list';
import { FLOAT_BYTES } from './contents';
import { python } from './data-card';
import { roadClassOf } from './set-classes';
import { fitTo, onGrid, shortWarning } from './set-layout';
import { frameFormat, requireMeasured } from './whole-frames';

const SET = { title: 'CRUW', radar: CRUW_RADAR, classes: ['pedestrian', 'cyclist', 'car'], classOf: roadClassOf };
const SIDE = CRUW_RADAR.range.length;
/** RODNet scales nothing, so strong echoes should come out near 1. */
const FLOOR_DB = -40;
/** A shorter sequence takes examples off the count of RODNet's loader. */
const SHORT = { code: 'RODNet', window: 16, fate: 'lie apart, in folders such as "train_short"' };
const SUBDIRS = { train: 'train', val: 'valid', test: 'test' };
const BLANK_PX = { width: 30, height: 18 };

const USAGE = `Give this folder to RODNet as \`base_root\`, and \`sensor_config.json\` as its \`--sensor_config\`. \`sequences/<split>/<sequence>/${MAPS}/\` holds four maps a frame
(range, azimuth, then I and Q) with the noise at ${FLOOR_DB} dB, and \`annotations/<split>/\` the objects. Frames count from 0 in each sequence; the manifest gives their own numbers.
The pictures are blank: RODNet counts frames by them.`;

const LOADER = python(`import glob, numpy, torch

paths = sorted(glob.glob("sequences/train*/*/${MAPS}/*_0000.npy"))
train = (torch.from_numpy(numpy.load(path)).permute(2, 0, 1) for path in paths)`);

/** In the words of the set's devkit, which works the range grid out from a chirp. */
function sensorConfigOf({ range }: ProcessedRadar, framePeriodS = 1 / 30): object {
  const [cropped, sampleRateHz, frameRate] = [Math.round(range.start / range.step), 4e6, Math.round(1 / framePeriodS)];
  const farthestM = valueAt(range, range.length - 1);
  const noOffset = [0, 0, 0];
  // prettier-ignore
  return {
    dataset: 'ROD2021',
    camera_cfg: {
      image_width: BLANK_PX.width, image_height: BLANK_PX.height, frame_rate: frameRate, image_folder: 'IMAGES_0', ext: 'jpg',
    },
    radar_cfg: {
      data_type: 'ROD2021', chirp_folder: MAPS, ext: 'npy', frame_rate: frameRate, n_chirps: 255, chirp_ids: CHIRPS.map(Number),
      ramap_rsize: SIDE, ramap_asize: SIDE, crop_num: cropped, sample_freq: sampleRateHz,
      sweep_slope: (SPEED_OF_LIGHT_MPS * sampleRateHz) / (2 * range.step * (SIDE + 2 * cropped)),
      ramap_rsize_label: 122, ramap_asize_label: 121, ra_min_label: -60, ra_max_label: 60,
      rr_min: range.start, rr_max: farthestM, ra_min: -90, ra_max: 90, xz_dim: [SIDE, 2 * SIDE - 1], z_max: farthestM,
    },
    calib_cfg: { cam_calib_paths: {}, t_cl2cr: noOffset, t_cl2rh: noOffset, t_cl2rv: noOffset },
  };
}

/** Powers are interpolated, and phases are those of the nearest cell. Ready frames have none, and one map for all chirps. */
function chirpMaps(cube: RadCube, grid: ProcessedRadar): Float32Array[] {
  const loops = CHIRPS.map((_, index) =>
    Math.floor(((index + 1) * (cube.raw?.radar.loops ?? 1)) / (CHIRPS.length + 1)),
  );
  const maps = loopMaps(cube, loops);
  const [rows, columns] = (['range', 'azimuth'] as const).map((name) =>
    integers(SIDE).map((bin) => nearestBin(cube[name], valueAt(grid[name], bin))),
  );
  return CHIRPS.map((_, chirp) => {
    const map = maps?.[chirp];
    const power = onGrid(map ? powerOf(map) : cube.rangeAzimuth().power, ['range', 'azimuth'], cube, grid, FLOOR_DB);
    const iq = new Float32Array(2 * power.length);
    power.forEach((level, cell) => {
      const nearest = 2 * (rows[Math.floor(cell / SIDE)] * cube.azimuth.length + columns[cell % SIDE]);
      const phaseRad = map ? Math.atan2(map[nearest + 1], map[nearest]) : 0;
      iq[2 * cell] = Math.sqrt(level) * Math.cos(phaseRad);
      iq[2 * cell + 1] = Math.sqrt(level) * Math.sin(phaseRad);
    });
    return iq;
  });
}

export const cruw = frameFormat({
  title: 'CRUW',
  description: "Complex range-azimuth maps and points, laid out for RODNet's training code.",
  ending: ' cruw',
  async plan(what) {
    await requireMeasured(what, "CRUW's layout", ['azimuth']);
    const { frames, source } = what;
    const { radar, warnings, axesNote, labelsOf, noteOf } = fitTo(SET, what);
    const sequences = sequencesOf(frames, source.tickOf);
    const isShort = ({ length }: DatasetFrame[]): boolean => length < SHORT.window;
    const pathOf = (sequence: DatasetFrame[]): string =>
      `${SUBDIRS[sequence[0].split]}${isShort(sequence) ? '_short' : ''}/${sequence[0].name}`;
    const places = new Map(
      sequences.flatMap((own) => own.map((frame, number) => [frame, { path: pathOf(own), number }])),
    );
    return {
      warnings: [...warnings, ...shortWarning(sequences.filter(isShort).flat(), SHORT)],
      usage: `${USAGE} ${axesNote}${LOADER}`,
      bytesOf: () => CHIRPS.length * 2 * SIDE * SIDE * FLOAT_BYTES,
      open(folder) {
        const blank = createCanvas(BLANK_PX.width, BLANK_PX.height).encodeSync('jpeg');
        const config = sensorConfigOf(radar, source.footageOf(frames[0]).description.framePeriodS);
        folder.write('sensor_config.json', JSON.stringify(config, undefined, 2));
        for (const sequence of sequences) {
          folder.write(`annotations/${pathOf(sequence)}.txt`, cruwLines(sequence.flatMap(labelsOf)));
          folder.write(
            `sequences/${pathOf(sequence)}/${NOTE_FILE}`,
            noteOf(sequence, (_, number) => number),
          );
        }
        return {
          async add(frame, cube) {
            const { path, number = 0 } = places.get(frame) ?? {};
            const files = CHIRPS.map((chirp) => `sequences/${path}/${MAPS}/${numbered(number)}_${chirp}.npy`);
            for (const [chirp, iq] of chirpMaps(cube, radar).entries())
              await writeNpy(folder.pathOf(files[chirp]), '<f4', [SIDE, SIDE, 2], [iq]);
            folder.write(`sequences/${path}/IMAGES_0/${numbered(number).padStart(10, '0')}.jpg`, blank);
            return { file: files[0] };
          },
          finish: () => ({ axes: radar }),
        };
      },
    };
  },
});
