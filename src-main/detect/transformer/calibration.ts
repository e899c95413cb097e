import { InputError } from '@main/domain/errors';
import type { ScoreCurve } from '@main/domain/transformer';

const SCORE_STEP = 0.25;
/** A rate is measured, to about 10 %, by this many independent false alarms. */
const ALARMS_TO_MEASURE = 100;
const FEWEST_ALARMS = 10;
const TAIL_DECADES = 1;

/**
 * The curve that gives these target-free cells their own false-alarm rates. `tested` also counts the cells that the
 * first gate stopped, and `independentShare` is what each is worth where neighbours are alike.
 */
export function scoreCurve(emptyLogits: ArrayLike<number>, tested: number, independentShare = 1): ScoreCurve {
  const rising = Float32Array.from(emptyLogits).sort();
  const measured = ALARMS_TO_MEASURE / independentShare;
  // With little data a rough slope is still better than none.
  const fewest = Math.max(FEWEST_ALARMS, Math.min(measured, rising.length / 10 ** TAIL_DECADES));
  const [logits, scores]: number[][] = [[], []];
  for (let over = rising.length; over >= fewest; over /= 10 ** SCORE_STEP) {
    const logit = rising[rising.length - Math.round(over)];
    if (logit === logits.at(-1)) continue;
    logits.push(logit);
    scores.push(Math.log10(tested / Math.round(over)));
  }
  if (logits.length < 3) throw new InputError('There are too few target-free cells to calibrate on. Use more frames.');
  const last = logits.length - 1;
  const from = Math.max(1, last - TAIL_DECADES / SCORE_STEP);
  logits.push(2 * logits[last] - logits[from]);
  scores.push(2 * scores[last] - scores[from]);
  return { logits, scores, lowestMeasuredPfa: Math.min(1, measured / tested) };
}
