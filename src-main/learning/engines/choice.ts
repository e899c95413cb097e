import {
  ENGINE_TITLES,
  GPU_ENGINES,
  type Choice,
  type EngineSetting,
  type Findings,
  type GpuEngine,
  type Timings,
} from '@main/domain/engines';
import { greatest } from 'd3-array';

/** A training step's size is 0 for the probe's small step and 1 for its large one, and may lie beyond. */
export type Work = { kind: 'training'; size: number } | { kind: 'inference' };

/** A smaller gain could be an accident of timing, and is not worth a driver's risks. */
const LEAST_SPEED_UP = 1.25;

/** A step takes a fixed time, mostly to start its operators, and then time in proportion to its size. */
function expectedMs({ smallStepMs, largeStepMs = NaN, inferenceMs = NaN }: Timings, work: Work): number {
  if (work.kind === 'inference') return inferenceMs;
  return smallStepMs + Math.max(0, largeStepMs - smallStepMs) * Math.max(0, work.size);
}

function speedUpOver(cpu: Timings | undefined, other: Timings | undefined, work: Work): number {
  if (!cpu || !other) return NaN;
  return other.largeStepMs ? expectedMs(cpu, work) / expectedMs(other, work) : cpu.smallStepMs / other.smallStepMs;
}

function automatic(findings: Findings, work: Work): Choice {
  const usable = GPU_ENGINES.filter((engine) => canDo(engine, work));
  const speedUpOf = (engine: GpuEngine): number => speedUpOver(findings.cpu.timings, findings[engine].timings, work);
  const working = usable.filter((engine) => findings[engine].state === 'works');
  const fastest = greatest(working, speedUpOf);
  if (fastest) {
    const speedUp = speedUpOf(fastest);
    const reason = `${ENGINE_TITLES[fastest]} would run at ${Number(speedUp.toPrecision(2))} times the CPU's speed`;
    if (speedUp >= LEAST_SPEED_UP) return { engine: fastest, reason: `${reason}.` };
    return { engine: 'cpu', reason: `${reason}, and needs ${LEAST_SPEED_UP} to be chosen.` };
  }
  if (working.length > 0 || usable.some((engine) => findings[engine].state === 'untested'))
    return { engine: 'cpu', reason: 'The other engines have not been timed yet.' };
  const hasFailure = usable.some((engine) => findings[engine].state === 'failed');
  return { engine: 'cpu', reason: hasFailure ? 'No GPU engine passed the self-test.' : 'No GPU engine is available.' };
}

export const canDo = (setting: EngineSetting, { kind }: Work): boolean =>
  kind === 'training' || setting !== 'tensorflow';

export function choose(setting: EngineSetting, findings: Findings, work: Work): Choice {
  if (setting === 'auto' || !canDo(setting, work)) return automatic(findings, work);
  const { state, detail } = findings[setting];
  if (state === 'works') return { engine: setting, reason: 'You chose it.' };
  if (state === 'untested') return { engine: setting, reason: 'You chose it. It is tested on first use.' };
  return { engine: 'cpu', reason: `${ENGINE_TITLES[setting]} cannot be used. ${detail}` };
}
