import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { describe, expect, it } from 'vitest';
import { InputError } from '@main/domain/errors';
import { recognise } from '@main/formats';
import { seededRandom } from '@main/signal/random';
import { tdmRadar } from '@main/simulate/street/point-targets';
import { runPython } from '../support/files';
import { bytesOf, cropsOf, FMCW, folderWith, framesOf, hasScipy, npy, PULSED, ramp } from './support';
import { captureOf, cfgOf, countedFrames, packetsOf, STUDIO_JSON, STUDIO_LOG } from './ti-support';

const RUNS = Number(process.env.RADARDESK_FUZZ_RUNS ?? 200);
const TELLING_BYTES = [0, 1, 0x7f, 0x80, 0xff, ...Buffer.from('9-.,;"\n e(')];

function mutated(original, random) {
  let bytes = Buffer.from(original);
  for (let change = random.integer(4); change >= 0; change--) {
    // Headers come first, and hold most of what can go wrong.
    const at = random.integer(random.integer(2) ? bytes.length : Math.min(bytes.length, 300));
    const kind = random.integer(10);
    if (kind === 0) bytes = bytes.subarray(0, at);
    else if (kind === 1) bytes = Buffer.concat([bytes.subarray(0, at), bytes.subarray(random.integer(bytes.length))]);
    else bytes[at] = kind < 6 ? TELLING_BYTES[random.integer(TELLING_BYTES.length)] : random.integer(256);
  }
  return bytes;
}

async function readEverything(path) {
  for (const finding of await recognise({ path }))
    await (finding.kind === 'crops' ? cropsOf(finding) : framesOf(finding, [0]));
}

/** Every mutation of one file either reads, or is refused as bad input. */
async function fuzz(folder, name) {
  await readEverything(folder);
  const path = join(folder, name);
  const original = readFileSync(path);
  const random = seededRandom(1);
  const faults = [];
  for (let run = 0; run < RUNS && faults.length < 3; run++) {
    writeFileSync(path, mutated(original, random));
    await readEverything(folder).catch(
      (error) => error instanceof InputError || faults.push(`${run}: ${error?.stack ?? error}`),
    );
  }
  expect(faults).toEqual([]);
}

const STREAM = { ...FMCW, loops: 4, samples: 8 };
const TI_RADAR = tdmRadar({ samples: 32, loops: 4 });
const CAPTURE = captureOf(TI_RADAR, countedFrames(TI_RADAR, [], { frameCount: 1 }));
const FILES = {
  'a.npy': { 'a.npy': npy([2, 4, 8]), 'radar.json': FMCW },
  'radar.json': { 'a.npy': npy([2, 4, 8]), 'radar.json': { ...PULSED, priS: [1e-3], replica: [1, 0, 0, 1] } },
  'labels.csv': {
    'a.npy': npy([2, 4, 8]),
    'radar.json': FMCW,
    'labels.csv': 'frame,class,x,y\n0,"car",1.5,2e1\n1,bus,-3,4\n',
  },
  'a.sigmf-meta': {
    'a.sigmf-meta': {
      global: { 'core:datatype': 'cf32_le', 'core:num_channels': 1, 'core:trailing_bytes': 8 },
      captures: [{ 'core:sample_start': 0, 'core:header_bytes': 16 }],
    },
    'a.sigmf-data': bytesOf(ramp(200)),
    'radar.json': STREAM,
  },
  'a.cfg': { 'a.bin': CAPTURE, 'a.cfg': cfgOf(TI_RADAR) },
  'a_LogFile.txt': { 'a.bin': CAPTURE, 'a_LogFile.txt': STUDIO_LOG },
  'a.mmwave.json': { 'a.bin': CAPTURE, 'a.mmwave.json': STUDIO_JSON },
  'a_Raw_0.bin': { 'a_Raw_0.bin': packetsOf(CAPTURE), 'a.cfg': cfgOf(TI_RADAR) },
  'car/1.csv': { 'car/1.csv': '-1.5,2e+01,3\r\n4,-5.25,6\r\n7,8,9\r\n' },
  'car/1.npy': { 'car/1.npy': npy([3, 3], { type: '<f4' }) },
  'car/1.png': { 'car/1.png': encode({ width: 3, height: 3, channels: 1, data: new Uint8Array(9) }) },
};

const WRITERS = {
  'v4.mat': 'scipy.io.savemat(path, {"t": "text", "x": x}, format="4")',
  'v5.mat': 'scipy.io.savemat(path, {"s": {"t": "text", "x": x}})',
  'v7.mat': 'scipy.io.savemat(path, {"s": {"t": "text", "x": x}}, do_compression=True)',
  'stored.npz': 'np.savez(path, x=x)',
  'deflated.npz': 'np.savez_compressed(path, x=x)',
  'a.sigmf': `
with tarfile.open(path, "w") as tar:
    for name, content in (("a.sigmf-meta", b'{"global": {"core:datatype": "cf64_le"}}'), ("a.sigmf-data", x.tobytes())):
        member = tarfile.TarInfo("long" * 30 + "/" + name)
        member.size = len(content)
        tar.addfile(member, io.BytesIO(content))
os.truncate(path, 4096)`,
};

describe('mutated files', { timeout: RUNS * 50 + 60_000 }, () => {
  it.each(Object.keys(FILES))('%s', (name) => fuzz(folderWith(FILES[name]), name));

  it.runIf(hasScipy()).each(Object.keys(WRITERS))('%s', (name) => {
    const folder = folderWith({ 'radar.json': STREAM });
    const setUp = 'import io, os, tarfile, scipy.io\npath, x = sys.argv[1], np.arange(32).reshape(4, 8) * (1 - 1j)';
    runPython(`${setUp}\n${WRITERS[name]}`, join(folder, name));
    return fuzz(folder, name);
  });

  it('a.h5', async () => {
    const h5 = await import('h5wasm/node');
    await h5.ready;
    const folder = folderWith({ 'radar.json': FMCW });
    const file = new h5.File(join(folder, 'a.h5'), 'w');
    file
      .create_group('g')
      .create_dataset({ name: 'x', data: ramp(64), shape: [2, 4, 8], chunks: [1, 4, 8], compression: 1 });
    file.close();
    await fuzz(folder, 'a.h5');
  });
});
