// Each target is a sound file, made from `content`, by `python` or by `write`, and the function that reads it.
import { calibrationSchema, roughCalibration } from '@main/domain/camera/projection';
import { truthObjectSchema } from '@main/domain/labels/truth';
import { checkRadarDraft, readRadarDraft } from '@main/formats/arrays/radar-file';
import { readCocoBoxes } from '@main/formats/boxes/coco';
import { readOnnxFile } from '@main/formats/boxes/onnx-file';
import { readBoxes } from '@main/formats/boxes/read';
import { readBytes, withBytes } from '@main/formats/bytes';
import { readCalibration } from '@main/formats/calibration/read';
import { calibrationText } from '@main/formats/calibration/write';
import { numbersOfSeries } from '@main/formats/camera/names';
import { readCropValues } from '@main/formats/crops/file';
import { readHandOver } from '@main/formats/hand-over';
import { readMesh } from '@main/formats/mesh';
import { requireViewable } from '@main/formats/picture-size';
import { findCarradaCalibration } from '@main/formats/public/carrada-calibration';
import { readCarradaLabels } from '@main/formats/public/carrada-labels';
import { readCruwLabels } from '@main/formats/public/cruw';
import { readInfineonConfig } from '@main/formats/arrays/infineon-config';
import { NOTE_FILE, readExportNote, withNoted } from '@main/formats/public/export-note';
import { RADDET_RADAR, readRaddetLabels } from '@main/formats/public/raddet';
import { findRaddetCalibration } from '@main/formats/public/raddet-calibration';
import { findRadiateCalibration } from '@main/formats/public/radiate-calibration';
import { readRadiateLabels, readTimesS } from '@main/formats/public/radiate';
import { readLabelTable } from '@main/formats/tables/labels';
import { readSpeedTable } from '@main/formats/tables/speeds';
import { readJson } from '@main/formats/text';
import { readGpx } from '@main/formats/truth/gpx';
import { readTruthTable } from '@main/formats/truth/table';
import { hasPacketHeaders, withoutPacketHeaders } from '@main/formats/ti/packets';
import { readConfig } from '@main/formats/ti/parameters';
import { readUwLabels } from '@main/formats/public/uw';
import { decodeWeights, encodeWeights } from '@main/learning/weights';
import { readPlan, tasksOf } from '@main/shards/plan';
import { parseRecord } from '@main/shards/records';
import { encode } from 'fast-png';
import { range } from 'd3-array';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../../package.json';
import { cfgFor, CHIRP, INFINEON_CONFIG, INFINEON_SEQUENCE, LOW_POWER_CFG, LUA, XML } from '../formats/board-support';
import { bytesOf, npy, ramp } from '../formats/support';
import { cfgOf, packetsOf, STUDIO_JSON, STUDIO_LOG } from '../formats/ti-support';
import { CVAT_VIDEO, LABEL_STUDIO_VIDEO, LABELME, VOC } from '../support/label-tools';
import { tensor, writeYolox } from '../support/detectors';
import { CAPTURE, container, JPEG, RADAR_FILE, readArrays, TI_RADAR, WHOLE } from './whole-imports';

const CONTAINERS = {
  npy: container('a.npy', { content: npy([2, 2, 4]) }),
  'npz, stored': container('a.npz', { python: 'np.savez(path, x=x[:2, :2])' }),
  'npz, deflated': container('a.npz', { python: 'np.savez_compressed(path, x=x)' }),
  'MAT 4': container('a.mat', { python: 'scipy.io.savemat(path, {"t": "text", "x": x[:2, :2]}, format="4")' }),
  'MAT 5': container('a.mat', {
    python: 'scipy.io.savemat(path, {"s": {"c": np.array(["a", 1], object), "x": x[:2, :2]}})',
  }),
  'MAT 7': container('a.mat', { python: 'scipy.io.savemat(path, {"s": {"t": "text", "x": x}}, do_compression=True)' }),
  tar: container('a.sigmf', {
    python: `
with tarfile.open(path, "w") as tar:
    for name, content in (("a.sigmf-meta", b'{"global": {"core:datatype": "cf64_le"}}'), ("a.sigmf-data", x.tobytes())):
        member = tarfile.TarInfo("long" * 30 + "/" + name)
        member.size = len(content)
        tar.addfile(member, io.BytesIO(content))
os.truncate(path, 4096)`,
  }),
  SigMF: {
    file: 'a.sigmf-meta',
    content: {
      global: { 'core:datatype': 'cf32_le', 'core:num_channels': 1, 'core:trailing_bytes': 8, 'core:offset': 0 },
      captures: [{ 'core:sample_start': 0, 'core:header_bytes': 16 }],
    },
    beside: { 'a.sigmf-data': bytesOf(ramp(200)) },
    read: (_, folder) => readArrays(join(folder, 'a.sigmf-data')),
  },
};

const CAMERA = roughCalibration(640, 480);
const calibration = (format) => ({
  file: `a.${format}`,
  content: calibrationText(CAMERA, format),
  read: (path) => readCalibration(path, CAMERA),
});

const storage = (tags) =>
  `<opencv_storage>${Object.entries(tags)
    .map(([tag, text]) => `<${tag}>${text}</${tag}>`)
    .join('')}</opencv_storage>`;
const LONGEST_NAME = 255;

function readPackets(bytes) {
  const samples = hasPacketHeaders(bytes) && withoutPacketHeaders(bytes);
  if (samples) readBytes(samples, Math.max(0, samples.size - 4096), Math.min(samples.size, 4096));
}

const CONFIGURATIONS = {
  'radar file': { file: 'radar.json', content: RADAR_FILE, read: (path) => checkRadarDraft(readRadarDraft(path)) },
  'TI cfg': { file: 'a.cfg', content: cfgOf(TI_RADAR), read: readConfig },
  'TI log': { file: 'a_LogFile.txt', content: STUDIO_LOG, read: readConfig },
  'TI JSON': { file: 'a.mmwave.json', content: STUDIO_JSON, read: readConfig },
  'TI cfg, advanced': {
    file: 'a.cfg',
    content: cfgFor(
      CHIRP,
      [5, 5],
      'bpmCfg -1 1 0 1',
      'antGeometry0 0 -1 -2 -3 -4 -5 -6 -7',
      'antPhaseRot 1 -1 1 1 1 1 1 1',
      'dfeDataOutputMode 3',
      'advFrameCfg 1 0 0 1 0',
      'subFrameCfg 0 0 0 2 1 1 0 1 8 9',
    ),
    read: readConfig,
  },
  'TI cfg, low power': { file: 'a.cfg', content: LOW_POWER_CFG, read: readConfig },
  'TI Lua': { file: 'a.lua', content: LUA, read: readConfig },
  'TI XML': { file: 'a.xml', content: XML, read: readConfig },
  'Infineon configuration': { file: 'config.json', content: INFINEON_CONFIG, read: readInfineonConfig },
  'Infineon sequence': { file: 'settings.json', content: INFINEON_SEQUENCE, read: readInfineonConfig },
  'TI setup': {
    file: 'a.setup.json',
    content: {
      configUsed: 'C:\\ti\\a.mmwave.json',
      mmWaveDevice: 'awr1843',
      capturedFiles: { files: [{ rawFileName: 'a_Raw_0.bin' }] },
    },
    beside: { 'a.mmwave.json': STUDIO_JSON },
    read: readConfig,
  },
  'TI packets': { file: 'a_Raw_0.bin', content: packetsOf(CAPTURE), read: (path) => withBytes(path, readPackets) },
  'calibration, XML': calibration('xml'),
  'calibration, JSON': calibration('json'),
  'calibration, YAML': {
    ...calibration('yaml'),
    content: '%YAML:1.0\nK: !!opencv-matrix\n  data: [500, 0, 320, 0, 500, 240, 0, 0, 1]\nD: [0.1, 0, 0, 0]\n',
  },
  'calibration, ours': { file: 'calibration.json', content: CAMERA, read: (path) => readJson(path, calibrationSchema) },
  'CARRADA calibration': {
    file: 'intrinsics.xml',
    content: storage({
      width: 64,
      height: 48,
      camera_matrix: '50 0 32 0 50 24 0 0 1',
      distortion_coefficients: '0 0 0 0',
    }),
    beside: { 'extrinsics_2019.xml': storage({ rotation_matrix: '0 -1 0 0 0 -1 1 0 0', translation_vector: '0 1 0' }) },
    read: (_, folder) => findCarradaCalibration(join(folder, '2019-run')),
  },
  'RADIATE calibration': {
    file: 'default-calib.yaml',
    content:
      'left_cam_calib:\n  T: [0, 1, 0]\n  R: [1, 0, 0]\n  res: [64, 48]\n' +
      ['fx', 'fy', 'cx', 'cy', 'k1', 'k2', 'k3', 'p1', 'p2'].map((key) => `  ${key}: 1\n`).join(''),
    read: (_, folder) => findRadiateCalibration(folder),
  },
  'RADDet calibration': {
    file: 'sensors_para/stereo_para/ProjLeft.npy',
    content: npy([3, 4], { type: '<f4', values: [500, 0, 320, 0, 0, 500, 240, 0, 0, 0, 1, 0] }),
    read: (_, folder) => findRaddetCalibration(folder, []),
  },
  'RADIATE times': { file: 'a.txt', content: 'Frame: 000001 Time: 1574859771.744\n', read: readTimesS },
  'numbers and times in file names': {
    file: 'names.txt',
    content: 'cam1_20240501_120000_250.jpg/cam1_20240501_120001_050.jpg/cam1_0.067.png',
    read: (path) =>
      numbersOfSeries(
        readFileSync(path, 'utf8')
          .split('/')
          .map((name) => name.slice(0, LONGEST_NAME)),
      ),
  },
};

const VIEW = {
  label: 2,
  box: [
    [1, 2],
    [3, 4],
  ],
};
const LIGHT = { 4: { boxes: [[1, 2, 3, 4]], labels: [2] } };
const boxes = (file, content) => ({ file, content, read: (path) => readBoxes(path, CAMERA) });
const HANDED = { classId: 'car', isConfirmed: 1, frame: 0, rangeM: 8, azimuthDeg: 1, velocityMps: 2, origin: 'person' };
const EXTENTS = { rangeExtentM: 1, azimuthExtentDeg: 9, velocityExtentMps: 1 };
const LABELS = {
  'hand-over': {
    file: 'a.handover',
    content: {
      format: 'radardesk-hand-over',
      version: 1,
      classes: [{ key: 'car', name: 'car', colour: '#56b4e9' }],
      recordings: [
        {
          name: 'a',
          fingerprint: '0f',
          items: [{ kind: 'labels', versions: [{ id: 'a', parents: [], state: { ...HANDED, ...EXTENTS } }] }],
        },
      ],
    },
    read: readHandOver,
  },
  'label table': {
    file: 'labels.csv',
    content: 'frame,class,x,y,track\n0,"car",1.5,2e1,3\n1,bus,-3,4,\n',
    read: (path) => readLabelTable(path, { frameCount: 2 }, []),
  },
  'speed table': {
    file: 'a.csv',
    content: 'frame;speed (km/h)\n0;1,5\n1;2\n',
    read: (path) => readSpeedTable(path, 2),
  },
  'truth table': {
    file: 'a.csv',
    content: 'Trial 4\ntime (s);track;range_km;velocity\n0;a;1,5;3\n1;a;1,6;\n',
    read: readTruthTable,
  },
  'OpenSky table': {
    file: 'a.csv',
    content:
      'time,icao24,lat,lon,velocity,heading,vertrate,geoaltitude\n2024-05-17 09:30:00+00:00,3c6444,52.1,4.3,200,90,0,9000\n',
    read: readTruthTable,
  },
  GPX: {
    file: 'a.gpx',
    content:
      '<gpx><trk><name>a</name><trkseg><trkpt lat="52.1" lon="4.3"><ele>9</ele><time>2024-05-17T09:30:00Z</time></trkpt></trkseg></trk></gpx>',
    read: readGpx,
  },
  truth: {
    file: 'truth.json',
    content: [{ frame: 0, track: 1, class: 'car', rangeM: 5, velocityMps: 1 }],
    read: (path) => readJson(path, truthObjectSchema.array()),
  },
  COCO: {
    file: 'a.json',
    content: {
      images: [{ id: 1, file_name: '1.jpg', width: 64, height: 48 }],
      categories: [{ id: 3, name: 'car' }],
      annotations: [{ image_id: 1, category_id: 3, bbox: [1, 2, 3, 4], score: 0.5 }],
    },
    read: (path) => readCocoBoxes(path, CAMERA),
  },
  YOLO: {
    file: '1.txt',
    content: '0 0.5 0.5 0.2 0.1\n2 0.1 0.2 0.1 0.1 0.9 3\n',
    read: (path) => readBoxes(path, CAMERA),
  },
  'Pascal VOC': boxes('1.xml', VOC),
  LabelMe: boxes('1.json', LABELME),
  'YOLO outlines': boxes('1.txt', '0 .1 .1 .3 .1 .3 .4 .1 .4 0.9'),
  CVAT: boxes('a.xml', CVAT_VIDEO),
  'Label Studio, video': boxes('a.json', LABEL_STUDIO_VIDEO),
  'Label Studio, JSON-MIN': boxes('a.json', [
    { image: '/d?d=a%201.jpg', annotation_id: 1, label: [{ x: 1, y: 2, width: 3, height: 4, labels: ['car'] }] },
  ]),
  'CARRADA light labels': {
    file: 'annotations/box/range_doppler_light.json',
    content: LIGHT,
    beside: { 'annotations/box/range_angle_light.json': LIGHT },
    read: (_, folder) => readCarradaLabels(folder),
  },
  'UW labels': {
    file: '1.csv',
    content: '1,2,1.5,10,2,4.5\n2,0,-1,6,0.6,0.6\n',
    read: (path) => readUwLabels(path, 0),
  },
  'CRUW labels': { file: 'a.txt', content: '1 10.65 0.5191 car\n7 5 0 cyclist\n', read: readCruwLabels },
  'RADIATE labels': {
    file: 'annotations.json',
    content: [{ id: 1, class_name: 'car', bboxes: [[], { position: [570, 400, 12, 25], rotation: 30 }] }],
    read: readRadiateLabels,
  },
  'CARRADA labels': {
    file: 'annotations_frame_oriented.json',
    content: { run: { 4: { 670: { range_doppler: VIEW, range_angle: VIEW } } } },
    read: (_, folder) => readCarradaLabels(join(folder, 'run')),
  },
  'note of an export': {
    file: NOTE_FILE,
    content: JSON.stringify({
      radar: RADDET_RADAR,
      isSynthetic: true,
      labels: [
        {
          frame: 0,
          className: 'truck',
          writtenAs: 'car',
          rangeM: 9,
          azimuthDeg: 5,
          velocityMps: 20,
          rangeExtentM: 7,
          azimuthExtentDeg: 12,
        },
      ],
    }),
    read: (_, folder) =>
      withNoted(
        [{ frame: 0, className: 'car', rangeM: 9, azimuthDeg: 5, velocityMps: -7 }],
        readExportNote(folder, RADDET_RADAR),
      ),
  },
  'RADDet pickle': {
    file: '1.pickle',
    python: `pickle.dump({'classes': np.array(['car']), 'boxes': np.array([[155., 192, 42, 10, 8, 2]])}, open(path, 'wb'), 4)`,
    read: (path) => readRaddetLabels(path, 0),
  },
};

const PICTURES = {
  'CSV crop': { file: '1.csv', content: '-1.5,2e+01,3\r\n4,-5.25,6\r\n7,8,9\r\n', read: readCropValues },
  'npy crop': { file: '1.npy', content: npy([3, 3], { type: '<f4' }), read: readCropValues },
  'PNG crop': {
    file: '1.png',
    content: encode({ width: 3, height: 3, channels: 1, data: new Uint8Array(9) }),
    read: readCropValues,
  },
  'JPEG header': { file: '1.jpg', content: JPEG, read: (path) => requireViewable(path, readFileSync(path)) },
};

const BINARY_STL = Buffer.concat([Buffer.alloc(80), bytesOf(Uint32Array.of(1)), bytesOf(ramp(12)), Buffer.alloc(2)]);
const mesh = (file, content) => ({ file, content, read: (path) => readMesh(path, 'wood') });
const shrink = (graph) =>
  Object.assign(graph, { initializer: [tensor('gain', [2], [1, 2])], node: graph.node.slice(2, 3) });
const MODELS = {
  OBJ: mesh('a.obj', 'v 0 0 0\nv 2 0 0\nv 0 3 1\nvn 0 0 1\nusemtl glass\nf 1//1 2//1 3//1\n'),
  'STL, text': mesh(
    'a.stl',
    'solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 3e0 1\nendloop\nendfacet\nendsolid a\n',
  ),
  'STL, binary': mesh('a.stl', BINARY_STL),
  weights: {
    file: 'a.safetensors',
    content: encodeWeights({ a: { shape: [2, 2], values: ramp(4) }, b: { shape: [1], values: ramp(1) } }),
    read: (path) => decodeWeights(readFileSync(path)),
  },
  ONNX: { file: 'a.onnx', write: (path) => writeYolox(path, [], { change: shrink }), read: readOnnxFile },
};

const SHARDS = {
  'shard plan': {
    file: 'plan.json',
    content: { id: 'a', version, kind: 'detect', taskCount: 9, shardCount: 2 },
    read(_, folder) {
      const plan = readPlan(folder);
      return range(plan.shardCount).map((index) => tasksOf(plan, index));
    },
  },
  // Unpacked, since gzip's checksum would keep every change from the parser.
  'shard record': {
    file: 'record.json',
    content: { frame: 3, scores: { $float32: 'AACAPwAAAEA=' }, limit: { $number: 'NaN' }, onnx: { $bytes: 'AP8=' } },
    read: (path) => parseRecord(path, readFileSync(path, 'utf8')),
  },
};

export const TARGETS = { ...CONTAINERS, ...CONFIGURATIONS, ...LABELS, ...PICTURES, ...MODELS, ...SHARDS, ...WHOLE };
