import type { Dataset } from '@main/domain/augmentation/dataset';
import type { Aim } from '@main/domain/augmentation/scatterers';
import { type Span, valueAt } from '@main/domain/axis';
import { InputError } from '@main/domain/errors';
import { fmcwAxes } from '@main/signal/fmcw-axes';
import { extent, groups, min } from 'd3-array';
import type { Scenery } from './scenery';

/** Within this factor of the training speeds, limbs and wheels move much as they did there. */
const LIKE_SPEEDS = 1.5;

const rounded = (value: number): number => Number(value.toFixed(1));

function speedWarnings({ rigs, specimens }: Scenery, { classNames }: Dataset, { low, high }: Span): string[] {
  const { step, unit } = fmcwAxes(rigs[0].radar).velocity;
  const [slowest, fastest] = [Math.max(low, -high, 0), Math.max(-low, high)];
  return groups(specimens, ({ classId }) => classId).flatMap(([classId, ofClass]) => {
    const [least = 0, most = 0] = extent(ofClass, ({ view }) => Math.abs(view.velocityMps));
    if (fastest <= LIKE_SPEEDS * most + step && slowest >= least / LIKE_SPEEDS - step) return [];
    return (
      `The training crops of ${classNames[classId]} have speeds of ${rounded(least)} to ${rounded(most)} ${unit}. ` +
      'At other speeds, its limbs or wheels still move as at the nearest of those.'
    );
  });
}

/** Refuses what the GAN or its radar cannot do, and gives warnings about what it has not seen. */
export function checkAim(
  { name, dataset }: { name: string; dataset: Dataset },
  scenery: Scenery | undefined,
  { rangeM, velocityMps }: Aim,
): string[] {
  if (!rangeM && !velocityMps) return [];
  if (!scenery) {
    throw new InputError(
      `"${name}" draws pictures, so it cannot be asked for a range or speed. ` +
        'Train the recommended GAN on recordings with raw samples.',
    );
  }
  const axes = scenery.rigs.map(({ radar }) => fmcwAxes(radar));
  const [{ step, unit }, farthest] = [axes[0].range, min(axes, ({ range }) => valueAt(range, range.length - 1)) ?? 0];
  if (rangeM && (rangeM.low < step || rangeM.high > farthest)) {
    const [from, to] = [Math.ceil(10 * step) / 10, Math.floor(10 * farthest) / 10];
    throw new InputError(`This radar sees from ${from} to ${to} ${unit}. Choose ranges within that.`);
  }
  if (velocityMps && axes[0].velocity.length === 1)
    throw new InputError('This radar measures no speed. Leave the speed out.');
  return velocityMps ? speedWarnings(scenery, dataset, velocityMps) : [];
}
