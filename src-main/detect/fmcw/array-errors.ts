import { energyOf } from '@main/signal/pulse-shape';
import type { FmcwRadar } from '@main/domain/radar';
import { azimuthRow, beamWidthOf } from '@main/signal/fmcw-axes';
import { mean, median, range, sum } from 'd3-array';
import { waveFinder } from './plane-waves';

// Most strong echoes are one plane wave each. What sets them all off from the nearest plane wave alike is the array's
// own error (Weiss and Friedlander, 1990). A phase that grows evenly along the array only turns it, and is left to the camera's mounting.

/** Weaker echoes show more noise than error. */
export const STRONG_DB = 15;
/** Of its energy, a single echo has this share in one wave even on an array that nobody has calibrated. */
const SINGLE_WAVE = 0.8;
/** With fewer channels a plane wave fits anything, and with fewer echoes the estimate is their own. */
const FEWEST = { channels: 4, echoes: 24 };
const ROUNDS = 3;
/** The correction must take this share of what no wave explains from echoes that it was not fitted to. */
const WORTHWHILE = 0.25;

/** The radar's `channelGains` with its errors taken out too; nothing where these snapshots of strong echoes show no plain ones. */
export function correctedGains(radar: FmcwRadar, strong: Float64Array[]): number[] | undefined {
  const row = azimuthRow(radar);
  if (row.length < FEWEST.channels) return undefined;
  const find = waveFinder(
    row.map(({ position }) => position),
    beamWidthOf(radar),
  );
  const restOf = (snapshot: Float64Array): Float64Array => find(snapshot, new Float64Array(snapshot.length)).rest;
  const misfitOf = (snapshot: Float64Array): number => energyOf(restOf(snapshot)) / energyOf(snapshot);
  const snapshots = strong.filter((snapshot) => 1 - misfitOf(snapshot) >= SINGLE_WAVE);
  if (snapshots.length < FEWEST.echoes) return undefined;

  function fit(some: Float64Array[]): number[] {
    let gains = row.flatMap(() => [1, 0]);
    for (let round = 0; round < ROUNDS; round++) {
      // The wave over what was recorded is what that channel must be multiplied by.
      const wanted = some.map((snapshot) => {
        const corrected = multiplied(snapshot, gains);
        const wave = restOf(corrected).map((rest, at) => corrected[at] - rest);
        return multiplied(wave, inverse(snapshot));
      });
      gains = gains.map((_, at) => median(wanted, (ratios) => ratios[at]) ?? 0);
    }
    const size = Math.sqrt(sum(gains, (value) => value ** 2) / row.length);
    return gains.map((value) => value / size);
  }

  const half = snapshots.length >> 1;
  const [gains, unseen] = [fit(snapshots.slice(0, half)), snapshots.slice(half)];
  const left = mean(unseen, (snapshot) => Math.log(misfitOf(multiplied(snapshot, gains)) / misfitOf(snapshot))) ?? 0;
  if (!(Math.exp(left) < 1 - WORTHWHILE)) return undefined;

  const [found, corrections] = [fit(snapshots), range(radar.txCount * radar.rxCount).flatMap(() => [1, 0])];
  row.forEach(({ channel }, element) => corrections.splice(2 * channel, 2, found[2 * element], found[2 * element + 1]));
  return radar.channelGains ? [...multiplied(corrections, radar.channelGains)] : corrections;
}

/** Of complex numbers, I and Q in turn. */
function multiplied(one: ArrayLike<number>, other: ArrayLike<number>): Float64Array {
  return Float64Array.from(one, (_, at) =>
    at % 2 === 0
      ? one[at] * other[at] - one[at + 1] * other[at + 1]
      : one[at - 1] * other[at] + one[at] * other[at - 1],
  );
}

function inverse(values: Float64Array): Float64Array {
  return values.map((value, at) => (at % 2 === 0 ? value : -value) / (value ** 2 + values[at ^ 1] ** 2));
}
