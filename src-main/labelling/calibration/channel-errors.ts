import { correctedGains, STRONG_DB } from '@main/detect/fmcw/array-errors';
import { echoesOf } from '@main/detect/fmcw/echoes';
import { binOf, nearestBin } from '@main/domain/axis';
import type { FmcwRadar } from '@main/domain/radar';
import type { Scene } from '@main/tracking/sightings';

const PER_FRAME = 12;

/** The radar's `channelGains` with its errors taken out too; nothing where the scenes show no plain ones. */
export function channelGainsFrom(radar: FmcwRadar, scenes: Scene[]): number[] | undefined {
  return correctedGains(radar, snapshotsOf(scenes));
}

/** A still echo is the same in every frame, and counts once. */
function snapshotsOf(scenes: Scene[]): Float64Array[] {
  const stillCells = new Set<string>();
  return scenes.flatMap(({ cube, look }) => {
    const strong = look().peaks.filter(({ snrDb }) => snrDb >= STRONG_DB);
    const cells = echoesOf(cube, strong, look().radarSpeedMps)
      .map(({ peak, trueMps, isMoving }) => ({
        isMoving,
        bins: [nearestBin(cube.range, peak.rangeM), Math.round(binOf(cube.velocity, trueMps))],
      }))
      .filter(({ isMoving, bins }) => isMoving || !stillCells.has(bins.join()))
      .slice(0, PER_FRAME);
    for (const { bins } of cells) stillCells.add(bins.join());
    return cells.flatMap(({ bins }) => (cube.raw ? [cube.raw.snapshot(bins[0], bins[1])] : []));
  });
}
