import { detectorKind } from '@main/detect/detectors';
import { clamp } from '@main/domain/axis';
import type { Chain, Recipe } from '@main/domain/detection/recipe';
import { InputError } from '@main/domain/errors';
import type { Radar } from '@main/domain/radar';
import type { Frame } from '@main/domain/recording';
import { spreadOver } from '@main/domain/select';
import { percent } from '@main/domain/wording';
import type { OpenRecording } from '@main/library/recordings/open';
import { mean, range } from 'd3-array';

const SURVEY = { cells: 2 ** 22, fewestFrames: 8, mostFrames: 16 };
/** Of the samples. A signal that is not clipped reaches its highest value about once. */
const CLIPPED = { share: 1e-3, fewest: 16 };

export function cellsPerFrame(radar: Radar): number {
  if (radar.kind === 'processed') return radar.range.length * radar.azimuth.length * radar.velocity.length;
  const rows = radar.kind === 'pulsed' ? radar.channels * radar.pulses : radar.txCount * radar.rxCount * radar.loops;
  return rows * radar.samples;
}

/** Nothing for a frame that is damaged. The run names the fault if it comes to that frame. */
export async function frameIfSound(recording: OpenRecording, frame: number): Promise<Frame | undefined> {
  return recording.readFrame(frame).catch((error: unknown) => {
    if (error instanceof InputError) return undefined;
    throw error;
  });
}

/** A detector's whole chain on a recording. It looks at frames from all over it, whichever of them a run covers. */
export async function chooseChain(recording: OpenRecording, detector: string, recipe: Recipe): Promise<Chain> {
  const { name, description } = recording;
  const { radar, frameCount } = description;
  const wanted = clamp(Math.floor(SURVEY.cells / cellsPerFrame(radar)), SURVEY.fewestFrames, SURVEY.mostFrames);
  const frames: Frame[] = [];
  for (const index of spreadOver(range(frameCount), wanted)) {
    const frame = await frameIfSound(recording, index);
    if (frame) frames.push(frame);
  }
  if (frames.length === 0) frames.push(await recording.readFrame(0));
  const live = frames.filter((frame) => frame.kind !== 'samples' || !isConstant(frame.iq));
  if (live.length === 0) {
    const kind = frames.every((frame) => frame.kind === 'samples' && frame.iq[0] === 0 && frame.iq[1] === 0)
      ? 'zero'
      : 'the same';
    throw new InputError(
      `"${name}" holds no signal, not even noise: its samples are all ${kind}. Check the receiver, the variable and the sample type.`,
    );
  }
  const chain = await detectorKind(radar, detector).choose(radar, live, recipe, description);
  const clipped = mean(live, (frame) => (frame.kind === 'samples' ? clippedShare(frame.iq) : 0)) ?? 0;
  if (clipped < CLIPPED.share) return chain;
  const caution = `${percent(clipped, 1)} of the samples are clipped at full scale, so strong echoes can make false ones. Lower the receiver's gain.`;
  return { ...chain, cautions: [...(chain.cautions ?? []), caution] };
}

function isConstant(iq: Float32Array): boolean {
  return iq.every((part, at) => part === iq[at & 1]);
}

function clippedShare(iq: Float32Array): number {
  let [lowest, highest, atEnds] = [0, 0, 0];
  for (let at = 0; at < iq.length; at++) {
    if (iq[at] < lowest) lowest = iq[at];
    if (iq[at] > highest) highest = iq[at];
  }
  for (let at = 0; at < iq.length; at++) if (iq[at] !== 0 && (iq[at] === lowest || iq[at] === highest)) atEnds++;
  // The pulses of an echo at rest may share their highest value, but seldom their lowest too.
  return atEnds >= CLIPPED.fewest && Math.abs(highest + lowest) < 0.01 * highest ? atEnds / iq.length : 0;
}
