import { ENGINE_TITLES, GPU_ENGINES, type EngineName, type GpuEngine } from '@main/domain/engines';
import { causeOf } from './cause';
import { canDo, choose, type Work } from './choice';
import { thisProcess, type Job } from './job';
import { currentSetting, rememberedFindings } from './memory';
import { presentEngines } from './presence';
import { probeEngines } from './probe';

/** A CPU has finished with a smaller model before a GPU has started. */
const SMALLEST_GPU_MODEL_BYTES = 2 ** 20;

/** A job gives an engine one chance. */
const abandoned = new Set<EngineName>();

export const isAbandoned = (engine: EngineName): boolean => abandoned.has(engine);

export function abandon(engine: GpuEngine, error: unknown): void {
  abandoned.add(engine);
  thisProcess.job?.warn(`${ENGINE_TITLES[engine]} failed, so the job goes on without it. ${causeOf(error)}`);
}

/** Whether a GPU is in question at all. It takes a few looks at the file system. */
export function mayUseGpu(): boolean {
  if (!thisProcess.job) return false;
  const setting = currentSetting();
  return setting === 'auto' ? presentEngines().length > 0 : setting !== 'cpu';
}

export function mayRunOnGpu({ byteLength }: Uint8Array): boolean {
  return mayUseGpu() && (byteLength >= SMALLEST_GPU_MODEL_BYTES || !['auto', 'tensorflow'].includes(currentSetting()));
}

async function decideFor(job: Job, work: Work): Promise<EngineName> {
  const given = currentSetting();
  const setting = canDo(given, work) ? given : 'auto';
  const findings = rememberedFindings();
  const isTimed = setting === 'auto';
  const isWanting = (engine: EngineName): boolean =>
    findings[engine].state === 'untested' ||
    (isTimed && findings[engine].state === 'works' && !findings[engine].timings);
  const wanting = GPU_ENGINES.filter((engine) => (isTimed ? canDo(engine, work) : engine === setting)).filter(
    isWanting,
  );
  if (wanting.length > 0) Object.assign(findings, await probeEngines(wanting, isTimed, job.report));
  if (isTimed && isWanting('cpu') && GPU_ENGINES.some((engine) => findings[engine].timings))
    Object.assign(findings, await probeEngines(['cpu'], isTimed, job.report));

  for (const engine of isTimed ? wanting : [setting]) {
    const { state, detail } = findings[engine];
    if (state !== 'works')
      job.warn(`${ENGINE_TITLES[engine]} cannot be used, so the job goes on without it. ${detail}`);
  }
  const { engine } = choose(setting, findings, work);
  if (engine === 'cpu' || isAbandoned(engine)) return 'cpu';
  await job.announce(engine);
  thisProcess.hasUsedGpu = true;
  return engine;
}

/** Tests whatever this machine has not tested yet, and then chooses. */
export async function decide(work: Work): Promise<EngineName> {
  return thisProcess.job ? decideFor(thisProcess.job, work) : 'cpu';
}
