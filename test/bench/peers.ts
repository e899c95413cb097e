import { execFileSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';

export const THREADS = Number(process.env.RADARDESK_THREADS ?? availableParallelism());

const python = process.env.RADARDESK_PYTHON ?? 'python3';
export const TORCH_PYTHON = process.env.RADARDESK_TORCH_PYTHON ?? python;

/** Runs a Python script and parses the JSON that it prints. */
export function runPeer(interpreter, script, ...args) {
  return JSON.parse(execFileSync(interpreter, [script, ...args.map(String)], { encoding: 'utf8' }));
}

/** Nothing where no reference folder was given. */
function runBaseline(interpreter, name, ...args) {
  const folder = process.env.RADARDESK_REFERENCE;
  return folder ? runPeer(interpreter, resolve(process.env.INIT_CWD ?? '', folder, name), ...args) : undefined;
}

/** SciPy's threads can cost more than they give, so it counts with the better of one and all. */
export function scipyMs(field) {
  const times = [...new Set([1, THREADS])].map((threads) => runBaseline(python, 'scipy_baseline.py', threads)?.[field]);
  return times[0] && Math.min(...times);
}

export function torchGanStepMs(width, batch) {
  return runBaseline(TORCH_PYTHON, 'torch_baseline.py', width, batch, THREADS)?.msPerStep;
}
