import { cubeAxes, radCube } from '@main/signal/rad-cube';
import { seededRandom } from '@main/signal/random';
import { pointTargetFrame } from '@main/simulate/street/point-targets';

/** Points in unit noise, each with its `snrDb` per channel after both Hann windows (30 unless given). */
export function cubeOfPoints(radar, points, seed = 1) {
  const gainOf = (length) => (length === 1 ? 1 : (2 * (length + 1)) / 3);
  const gain = gainOf(radar.samples) * gainOf(radar.loops);
  const targets = points.map(({ snrDb = 30, ...place }) => ({
    ...place,
    amplitude: Math.sqrt(10 ** (snrDb / 10) / gain),
  }));
  return radCube(radar, pointTargetFrame(radar, targets, seededRandom(seed)));
}

/** The same frame as someone else would have stored it: 'cube', 'maps', or 'azimuth' for a map with no Doppler. */
export function readyCopy(cube, kind) {
  const radar = { kind: 'processed', ...cubeAxes(cube.raw.radar) };
  const { range, azimuth, velocity } = radar;
  const rangeAzimuth = cube.rangeAzimuth().power;
  if (kind === 'maps') return radCube(radar, { kind, rangeDoppler: cube.rangeDoppler().power, rangeAzimuth });
  if (kind === 'azimuth') {
    return radCube({ ...radar, velocity: { ...velocity, length: 1, start: 0 } }, { kind: 'cube', power: rangeAzimuth });
  }
  const power = new Float32Array(range.length * azimuth.length * velocity.length);
  for (let rangeBin = 0; rangeBin < range.length; rangeBin++) {
    for (let velocityBin = 0; velocityBin < velocity.length; velocityBin++) {
      const first = rangeBin * azimuth.length * velocity.length + velocityBin;
      cube
        .azimuthSpectrum(rangeBin, velocityBin)
        .forEach((value, bin) => (power[first + bin * velocity.length] = value));
    }
  }
  return radCube(radar, { kind, power });
}
