import { join } from 'node:path';
import { runPython } from './files';

export const NUMPY_TARGETS = [
  { rangeM: 4500, velocityMps: 210, snrDb: -8 },
  { rangeM: 9000, velocityMps: -330, snrDb: -5 },
];

/** CPIs and a radar file that NumPy writes from the documented signal model, with none of our code. */
export function writeNumpyCpis(folder, frameCount) {
  const [path, config] = [join(folder, 'cpis.npy'), join(folder, 'radar.json')];
  runPython(
    `
path, config, count, targets = sys.argv[1], sys.argv[2], int(sys.argv[3]), json.loads(sys.argv[4])
c, carrier, rate, band, width, pri = 299792458, 1e9, 1e7, 1e6, 1e-5, 1e-4
rng = np.random.default_rng(5)
cpis = (rng.standard_normal((count, 10, 1000)) + 1j * rng.standard_normal((count, 10, 1000))) / np.sqrt(2)
for target in targets:
    ranges = target['rangeM'] + target['velocityMps'] * pri * np.arange(10)[:, None]
    t = np.arange(1000) / rate - 2 * ranges / c
    chirp = ((t >= 0) & (t < width)) * np.exp(1j * np.pi * band / width * (t - width / 2) ** 2)
    cpis += 10 ** (target['snrDb'] / 20) * chirp * np.exp(-4j * np.pi * ranges * carrier / c)
np.save(path, cpis.astype(np.complex64))
json.dump(dict(kind='pulsed', axes=['frame', 'pulse', 'sample'], carrierHz=carrier, sampleRateHz=rate,
               bandwidthHz=band, pulseWidthS=width, priS=pri, firstSampleDelayS=0), open(config, 'w'))`,
    path,
    config,
    String(frameCount),
    JSON.stringify(NUMPY_TARGETS),
  );
  return { path, config };
}
