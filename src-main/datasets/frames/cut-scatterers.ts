import { sineOf, type Scatterer } from '@main/domain/augmentation/scatterers';
import { binsWithin, spanAround, unwrappedBinsWithin, valueAt, wrap } from '@main/domain/axis';
import type { RadarBox } from '@main/domain/place';
import { fromDb, noiseFloorOf } from '@main/domain/plane';
import type { RadCube } from '@main/signal/cube-views';
import { fftLength } from '@main/signal/fft';
import { azimuthRow, beamWidthOf } from '@main/signal/fmcw-axes';
import { interpolatePeak } from '@main/signal/interpolate-peak';
import { unitWindow } from '@main/signal/windows';
import { range as integers } from 'd3-array';
import { clearestAlias } from '../cut-crop';

export type RawCube = RadCube & Required<Pick<RadCube, 'raw'>>;

/** Echoes spill this far over a box's ranges and speeds. */
export const SPILL_BINS = 2;
/** Noise passes this in one cell of 20,000. */
const ECHO_OVER_FLOOR = fromDb(10);
/** Below this share of the strongest point, what is left is mostly the error of the points before. */
const FAINTEST_SHARE = fromDb(-35);
const MOST_STEPS = 150;

/** The weights of the samples that one axis's transform adds up, and the turn of each for one bin of that axis. */
interface Aperture {
  weights: ArrayLike<number>;
  turnsRad: number[];
}

function aperturesOf({ raw: { radar, windows }, azimuth, velocity }: RawCube): Aperture[] {
  const windowed = (weights: Float32Array, padded: number): Aperture => ({
    weights,
    turnsRad: integers(weights.length).map((sample) => (2 * Math.PI * sample) / padded),
  });
  const row = azimuthRow(radar);
  return [
    windowed(unitWindow(windows.rangeWindow, radar.samples), fftLength(radar.samples)),
    windowed(unitWindow(windows.dopplerWindow, radar.loops), velocity.length),
    {
      weights: row.map(() => row.length ** -0.5),
      turnsRad: row.map(({ position }) => Math.PI * position * azimuth.step),
    },
  ];
}

/** The power that a tone of unit amplitude leaves this many bins from its own. */
function responseOf({ weights, turnsRad }: Aperture, bins: number): number {
  let [real, imaginary] = [0, 0];
  for (let at = 0; at < turnsRad.length; at++) {
    real += weights[at] * Math.cos(turnsRad[at] * bins);
    imaginary += weights[at] * Math.sin(turnsRad[at] * bins);
  }
  return real ** 2 + imaginary ** 2;
}

/** A scatterer's peak over the cube's noise floor is its amplitude squared, times this. */
export function coherentGainOf(cube: RawCube): number {
  return aperturesOf(cube).reduce((gain, aperture) => gain * responseOf(aperture, 0), 1);
}

/**
 * The points whose echoes add up to the power in a box, by CLEAN (Högbom 1974): take the highest peak, subtract a
 * point's response there, and go on. All bearings are searched, so that a neighbour's sidelobes go with the neighbour.
 * The noise stays behind, and so do the phases.
 */
export function cutScatterers(cube: RawCube, box: RadarBox): Scatterer[] {
  const { range, azimuth, velocity } = cube;
  const alias = clearestAlias(cube, box);
  const rows = binsWithin(range, spanAround(box.rangeM, box.rangeExtentM + 2 * SPILL_BINS * range.step));
  const bins = unwrappedBinsWithin(velocity, spanAround(alias, box.velocityExtentMps + 2 * SPILL_BINS * velocity.step));
  const lengths = [rows.count, bins.count, azimuth.length];
  const strides = [bins.count * azimuth.length, azimuth.length, 1];
  const left = new Float32Array(rows.count * strides[0]);
  for (let line = 0; line < rows.count * bins.count; line++) {
    const [row, bin] = [rows.first + Math.floor(line / bins.count), bins.first + (line % bins.count)];
    left.set(cube.azimuthSpectrum(row, wrap(bin, velocity.length), alias), line * azimuth.length);
  }

  const [apertures, gain] = [aperturesOf(cube), coherentGainOf(cube)];
  const floor = noiseFloorOf(cube.rangeDoppler().power);
  const [leftSine, rightSine] = [-1, 1].map((way) =>
    sineOf(box.azimuthDeg + (way * Math.min(box.azimuthExtentDeg, 2 * (90 - way * box.azimuthDeg))) / 2),
  );
  const spill = beamWidthOf(cube.raw.radar) / 2;
  const scatterers: Scatterer[] = [];
  for (let step = 0, least = ECHO_OVER_FLOOR * floor; step < MOST_STEPS; step++) {
    const top = highestOf(left);
    if (!(left[top] > least)) break;
    const summits = strides.map((stride, axis) => {
      const at = Math.floor(top / stride) % lengths[axis];
      const isInner = at > 0 && at < lengths[axis] - 1;
      return at + (isInner ? interpolatePeak(left[top - stride], left[top], left[top + stride]).offset : 0);
    });
    const shapes = summits.map((summit, axis) =>
      integers(lengths[axis]).map((at) => responseOf(apertures[axis], at - summit)),
    );
    const power = left[top] / shapes.reduce((product, shape, axis) => product * shape[Math.round(summits[axis])], 1);
    subtract(left, shapes, power);
    left[top] = 0;

    const azimuthDeg = valueAt(azimuth, summits[2]);
    if (sineOf(azimuthDeg) < leftSine - spill || sineOf(azimuthDeg) > rightSine + spill) continue;
    least = Math.max(least, FAINTEST_SHARE * power * gain);
    scatterers.push({
      rangeM: valueAt(range, rows.first + summits[0]),
      azimuthDeg,
      velocityMps: valueAt(velocity, bins.first + summits[1]) + box.velocityMps - alias,
      amplitude: Math.sqrt(power / floor),
      phaseRad: 0,
    });
  }
  return scatterers;
}

function highestOf(values: Float32Array): number {
  let top = 0;
  for (let at = 1; at < values.length; at++) if (values[at] > values[top]) top = at;
  return top;
}

function subtract(left: Float32Array, [alongRange, alongSpeed, across]: number[][], power: number): void {
  let at = 0;
  for (const inRange of alongRange) {
    for (const inSpeed of alongSpeed) {
      const level = power * inRange * inSpeed;
      for (let column = 0; column < across.length; column++, at++)
        left[at] = Math.max(0, left[at] - level * across[column]);
    }
  }
}
