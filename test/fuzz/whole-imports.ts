import { npyHeader } from '@main/formats/writing/npy';
// Targets that run an import from start to end, and the formats that other people's libraries parse for us.
import { recognise } from '@main/formats';
import { videoStream } from '@main/formats/camera/video';
import { loadHdf5 } from '@main/formats/containers/hdf5-guard';
import { withArrayFile } from '@main/formats/containers/open';
import { readSetup } from '@main/shards/plan';
import { writeRecords } from '@main/shards/records';
import { tdmRadar } from '@main/simulate/street/point-targets';
import { createCanvas } from '@napi-rs/canvas';
import { cascadeJson, INFINEON_CONFIG, CHIRP, pcapOf, withChirpHeaders } from '../formats/board-support';
import { bytesOf, cropsOf, FMCW, framesOf, npy, PULSED, ramp } from '../formats/support';
import { captureOf, cfgOf, countedFrames, packetsOf } from '../formats/ti-support';
import { writeVideo } from '../support/videos';

export const readArrays = (path) =>
  withArrayFile(path, {}, ({ arrays }) => {
    for (const array of arrays) if (array.shape[0] > 0) array.read({ axis: 0, start: array.shape[0] - 1, count: 1 });
  });
export const container = (file, source) => ({ file, ...source, read: readArrays });

const captureBy = (radar) => captureOf(radar, countedFrames(radar, [], { frameCount: 1 }));
export const TI_RADAR = tdmRadar({ samples: 32, loops: 4 });
export const CAPTURE = captureBy(TI_RADAR);
/** The checks against the samples take their time, so the configuration gets the smallest capture. */
const SMALL_RADAR = { ...tdmRadar({ samples: 8, loops: 2 }), txCount: 1 };
export const RADAR_FILE = { ...PULSED, priS: [1e-3], replica: [1, 0, 0, 1] };
export const JPEG = createCanvas(3, 3).toBuffer('image/jpeg');

const AXIS = { name: 'Range', unit: 'm', length: 2, start: 0, step: 1 };
const MANIFEST = {
  ...{ format: 'radardesk-crops', version: 1, dataset: 'd', splitSeed: 1, classes: ['car'], scaling: { unit: 'dB' } },
  crops: [
    {
      classId: 0,
      split: 'train',
      group: 'g',
      origin: 'person',
      isSynthetic: false,
      planes: [{ rows: AXIS, columns: AXIS }],
    },
  ],
};

async function importAll(_, folder) {
  for (const finding of await recognise({ path: folder }))
    await (finding.kind === 'crops' ? cropsOf(finding) : framesOf(finding, [0]));
}

const imported = (file, content, beside) => ({ file, content, beside, read: importAll });
const CASCADE_FILES = Object.fromEntries(
  ['master', 'slave1', 'slave2', 'slave3'].map((chip) => [`${chip}_0000_data.bin`, Buffer.alloc(1536, 1)]),
);
const RAW = { ...FMCW, loops: 4, samples: 8, dataType: 'cf32_le', headerBytes: 0 };
const TRAIN = { ...PULSED, axes: ['pulse', 'sample'], priS: 8e-6, pulses: 4, overlapPulses: 2 };
const SHOTS = [0, 0.1].map((timeS) => ({ bytes: [0x10, 2, 0, 0x9d, 1, 0x2a, 8, 0, 8, 0], isKey: true, timeS }));
const video = (file) => ({
  file,
  write: (path) => writeVideo(path, SHOTS, { width: 8, height: 8 }),
  read: (path, folder) => videoStream(path, folder, { frameCount: 2, framePeriodS: 0.1 }, {}, []),
});

async function writeHdf5(path) {
  const h5 = await loadHdf5();
  const file = new h5.File(path, 'w');
  file
    .create_group('g')
    .create_dataset({ name: 'x', data: ramp(64), shape: [2, 4, 8], chunks: [1, 4, 8], compression: 1 });
  file.close();
}

export const WHOLE = {
  'whole: npy': imported('a.npy', npy([2, 4, 8]), { 'radar.json': FMCW }),
  'whole: pulsed radar file': imported('radar.json', RADAR_FILE, { 'a.npy': npy([2, 4, 8]) }),
  'whole: raw radar file': imported('radar.json', RAW, { 'a.raw': bytesOf(ramp(128)) }),
  'whole: TI cfg': imported('a.cfg', cfgOf(SMALL_RADAR), { 'a.bin': captureBy(SMALL_RADAR) }),
  'whole: TI packets': imported('a_Raw_0.bin', packetsOf(CAPTURE), { 'a.cfg': cfgOf(TI_RADAR) }),
  'whole: TI pcap': imported('a.pcap', pcapOf(captureBy(SMALL_RADAR)), { 'a.cfg': cfgOf(SMALL_RADAR) }),
  'whole: TI chirp headers': imported('a.bin', withChirpHeaders(captureBy(SMALL_RADAR), 128), {
    'a.cfg': cfgOf(SMALL_RADAR),
  }),
  'whole: TI cascade': imported('a.mmwave.json', cascadeJson({ ...CHIRP, samples: 8, loops: 1 }), CASCADE_FILES),
  'whole: TI cascade index': imported('master_0000_idx.bin', bytesOf(Uint32Array.of(0, 0, 0, 1, 0, 0)), {
    ...CASCADE_FILES,
    'a.mmwave.json': cascadeJson({ ...CHIRP, samples: 8, loops: 1 }),
  }),
  'whole: array with a TI cfg': imported('a.cfg', cfgOf(SMALL_RADAR), { 'a.npy': npy([3, 2, 4, 8]) }),
  'whole: TI words in an array': imported(
    'a.npy',
    Buffer.concat([npyHeader('<i2', [captureBy(SMALL_RADAR).length / 2]), captureBy(SMALL_RADAR)]),
    { 'a.cfg': cfgOf(SMALL_RADAR) },
  ),
  'whole: Infineon times': imported('radar_timestamp.csv', '10.0\n10.1\n10.4\n', {
    'config.json': INFINEON_CONFIG,
    'radar.npy': npy([3, 3, 16, 64], { type: '<f4' }),
  }),
  'whole: train of pulses': imported('radar.json', TRAIN, { 'a.npy': npy([96]) }),
  'whole: MAT in pieces': {
    ...imported('a.mat', undefined, { 'radar.json': FMCW }),
    python: `c = np.empty(2, object); c[:] = [np.arange(32.).reshape(4, 8)] * 2; scipy.io.savemat(path, dict(I=c, Q=c, fs=4e6))`,
  },
  'whole: TI cascade calibration': {
    ...imported('calibrateResults.mat', undefined, {
      ...CASCADE_FILES,
      'a.mmwave.json': cascadeJson({ ...CHIRP, samples: 8, loops: 1 }),
    }),
    python: `scipy.io.savemat(path, dict(calibResult=dict(PeakValMat=np.full((12, 16), 1j), RangeMat=np.ones((12, 16))), params=dict(Slope_MHzperus=79., Sampling_Rate_sps=8e6)))`,
  },
  'whole: Mountaintop': {
    ...imported('a.mat'),
    python: `scipy.io.savemat(path, dict(cpi1=x.reshape(16, 2), npulses=2., pri=1e-3, tpulse=4e-6, fxmit=4e8, trecord=5.))`,
  },
  'whole: shard records': {
    file: 'setup.jsonl.gz',
    write: (path) => writeRecords(path, [{ plan: {}, setup: { values: Float32Array.of(1, 2), limit: Infinity } }]),
    read: (_, folder) => readSetup({ folder }),
  },
  'whole: export manifest': imported('manifest.json', MANIFEST, { 'crops.npy': npy([1, 1, 2, 2], { type: '<f4' }) }),
  'whole: JPEG crop': imported('car/1.jpg', JPEG),
  'whole: HDF5': container('a.h5', { write: writeHdf5 }),
  'whole: MP4': video('a.mp4'),
  'whole: WebM': video('a.webm'),
};
