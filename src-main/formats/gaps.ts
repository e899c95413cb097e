import { median, min, pairs } from 'd3-array';
import { counted } from '@main/domain/wording';
import { unixTimeS } from './camera/pairing';

/**
 * From the counters or timestamps in the names of a series of files, when each frame was taken: in frame periods after
 * the first. Nothing where none is missing. A counter may go up in steps, and timestamps may jitter.
 */
export function ticksOf(numbers: number[], warnings: string[]): number[] | undefined {
  const steps = pairs(numbers, (earlier, later) => later - earlier);
  if (!steps.every((step) => step > 0)) return undefined;
  const [shortest = 1, usual = 1] = [min(steps), median(steps)];
  const isCounter = unixTimeS(numbers[0]) === undefined && steps.every((step) => Number.isInteger(step / shortest));
  const period = isCounter ? shortest : usual;
  const ticks = [0];
  for (const step of steps) ticks.push(ticks[ticks.length - 1] + Math.max(1, Math.round(step / period)));
  return ifGapped(ticks, (frame) => `number ${numbers[frame]}`, warnings);
}

/** The same from the times at which a computer received the frames. One may come late, but after a loss all the rest do. */
export function ticksOfArrivals(timesS: number[], periodS: number, warnings: string[]): number[] | undefined {
  const lags = timesS.map((timeS, frame) => (timeS - timesS[0]) / periodS - frame);
  for (let frame = lags.length - 2; frame >= 0; frame--) lags[frame] = Math.min(lags[frame], lags[frame + 1]);
  // No radar loses nine frames in ten, so such times are in another unit.
  if (!(lags[lags.length - 1] < 9 * lags.length)) return undefined;
  const ticks = [0];
  for (const lost of pairs(lags, (earlier, later) => Math.round(later - earlier)))
    ticks.push(ticks[ticks.length - 1] + 1 + lost);
  return ifGapped(ticks, (frame) => `frame ${frame}`, warnings);
}

function ifGapped(ticks: number[], nameOf: (frame: number) => string, warnings: string[]): number[] | undefined {
  const missing = ticks[ticks.length - 1] + 1 - ticks.length;
  if (missing === 0) return undefined;
  const first = ticks.findIndex((tick, frame) => tick !== frame);
  warnings.push(
    `The series lacks ${counted(missing, 'frame')}, first after ${nameOf(first - 1)}. The others keep their times.`,
  );
  return ticks;
}
