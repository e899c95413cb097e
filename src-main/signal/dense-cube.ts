import { turnOf, valueAt } from '@main/domain/axis';
import { noiseFloorOf } from '@main/domain/plane';
import { newRoom } from '@main/domain/room';
import { max, maxIndex } from 'd3-array';
import { unwrapBin, type RadCube } from './cube-views';
import { azimuthRow } from './fmcw-axes';
import { dopplerBin } from './fmcw-spectrum';
import { unitWindow } from './windows';

/** Turns of the Doppler axis that an echo may have made. */
const TURNS = [0, -1, 1];
const ECHO_OVER_FLOOR = 4;
const STILL_BINS = 1;
/** The wrong turn leaves a point at most 0.7 of its peak, so this much more is no accident. */
const CLEARLY_SHARPER = 1.15;

/**
 * The true speed of each range-Doppler cell. Where transmitters take turns, an echo from beyond the Doppler limit shows
 * at a wrong bearing unless it is compensated for that speed, which is the one that gives it the highest beam.
 * A cell decides together with its neighbours, and a strong one has no more say than a weak one.
 */
function trueSpeeds(cube: RadCube): Float32Array {
  const { range, velocity, raw } = cube;
  const [bins, turnMps] = [velocity.length, turnOf(velocity)];
  const speeds = new Float32Array(range.length * bins).map((_, cell) => valueAt(velocity, cell % bins));
  if (!raw || raw.radar.txCount === 1 || bins === 1) return speeds;

  const { power } = cube.rangeDoppler();
  const least = ECHO_OVER_FLOOR * noiseFloorOf(power);
  const votes = TURNS.map(() => new Float32Array(power.length));
  power.forEach((level, cell) => {
    const [row, bin] = [Math.floor(cell / bins), cell % bins];
    // What stands still often lies at several bearings at once, and would win a turn by chance.
    if (level < least || Math.abs(bin - (bins >> 1)) <= STILL_BINS) return;
    TURNS.forEach((turns, choice) => {
      const peak = (max(cube.azimuthSpectrum(row, bin, speeds[cell] + turns * turnMps)) ?? 0) / level;
      for (let near = Math.max(0, row - 1); near <= Math.min(range.length - 1, row + 1); near++)
        for (let at = Math.max(0, bin - 1); at <= Math.min(bins - 1, bin + 1); at++)
          votes[choice][near * bins + at] += turns === 0 ? CLEARLY_SHARPER * peak : peak;
    });
  });
  return speeds.map((mps, cell) => (votes[0][cell] ? mps + turnMps * TURNS[maxIndex(votes, (own) => own[cell])] : mps));
}

/** Every cell's power, as [range, azimuth, velocity]. It lies in `room`. */
export function denseCube(cube: RadCube, room = newRoom): Float32Array {
  const [ranges, azimuths, bins] = [cube.range.length, cube.azimuth.length, cube.velocity.length];
  const [power, speeds] = [room('dense cube', Float32Array, ranges * azimuths * bins), trueSpeeds(cube)];
  for (let row = 0; row < ranges; row++) {
    for (let bin = 0; bin < bins; bin++) {
      const spectrum = cube.azimuthSpectrum(row, bin, speeds[row * bins + bin]);
      for (let column = 0, at = row * azimuths * bins + bin; column < azimuths; column++, at += bins)
        power[at] = spectrum[column];
    }
  }
  return power;
}

/**
 * The complex range-azimuth maps of single loops, with I and Q in turn. They come back out of the Doppler spectrum, so
 * that moving echoes keep their bearings. Nothing for a cube without samples.
 */
export function loopMaps(cube: RadCube, loops: number[]): Float32Array[] | undefined {
  const { range, azimuth, velocity, raw } = cube;
  if (!raw) return undefined;
  const [row, speeds] = [azimuthRow(raw.radar), trueSpeeds(cube)];
  const window = unitWindow(raw.windows.dopplerWindow, raw.radar.loops);
  const steering = Float64Array.from({ length: 2 * azimuth.length * row.length }, (_, at) => {
    const sine = azimuth.start + Math.floor(at / 2 / row.length) * azimuth.step;
    return Math.cos(-Math.PI * row[(at >> 1) % row.length].position * sine - ((at % 2) * Math.PI) / 2);
  });
  const maps = loops.map(() => new Float32Array(2 * range.length * azimuth.length));
  const snapshot = new Float64Array(2 * row.length);
  for (let rangeBin = 0; rangeBin < range.length; rangeBin++) {
    const samples = loops.map(() => new Float64Array(2 * row.length));
    for (let bin = 0; bin < velocity.length; bin++) {
      raw.snapshot(rangeBin, unwrapBin(velocity, bin, speeds[rangeBin * velocity.length + bin]), snapshot);
      loops.forEach((loop, map) => {
        const turnRad = (2 * Math.PI * loop * dopplerBin(raw.radar, velocity.length, bin)) / velocity.length;
        const [cosine, sine] = [Math.cos(turnRad) / window[loop], Math.sin(turnRad) / window[loop]];
        for (let at = 0; at < snapshot.length; at += 2) {
          samples[map][at] += snapshot[at] * cosine - snapshot[at + 1] * sine;
          samples[map][at + 1] += snapshot[at] * sine + snapshot[at + 1] * cosine;
        }
      });
    }
    samples.forEach((own, map) => steer(own, steering, maps[map].subarray(2 * rangeBin * azimuth.length)));
  }
  return maps;
}

function steer(samples: Float64Array, steering: Float64Array, beams: Float32Array): void {
  for (let weight = 0, beam = 0; weight < steering.length; beam += 2) {
    for (let at = 0; at < samples.length; at += 2, weight += 2) {
      beams[beam] += samples[at] * steering[weight] - samples[at + 1] * steering[weight + 1];
      beams[beam + 1] += samples[at] * steering[weight + 1] + samples[at + 1] * steering[weight];
    }
  }
}
