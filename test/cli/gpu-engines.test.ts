import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cliOn } from '../support/cli';
import { scratchFolder } from '../support/files';

const standIns = process.env.RADARDESK_TEST_ENGINES;

function hasStandIns() {
  const found = standIns !== undefined && existsSync(standIns);
  if (!found) console.warn('Skipping WebGPU and TensorFlow: point RADARDESK_TEST_ENGINES at what .ci/engines makes.');
  return found;
}

test.runIf(hasStandIns())('WebGPU and TensorFlow match the CPU, and run the papers’ networks', () => {
  const cli = cliOn(scratchFolder(onTestFinished));
  vi.stubEnv('RADARDESK_ENGINES_FOLDER', standIns);
  vi.stubEnv('VK_DRIVER_FILES', join(standIns, 'conda/share/vulkan/icd.d/lvp_icd.x86_64.json'));
  vi.stubEnv('LD_LIBRARY_PATH', join(standIns, 'lib'));
  // Optimising the shaders would take longer than running them.
  vi.stubEnv('GALLIVM_PERF', 'nopt');
  const ran = { check: expect.stringContaining('It matched the CPU'), cganStepMs: expect.any(Number) };
  expect(cli.json('engines', 'bench', '--small').engines).toMatchObject([
    { engine: 'CPU' },
    { engine: 'WebGPU', ...ran, microsecondsPerCell: expect.any(Number) },
    { engine: 'TensorFlow', ...ran },
  ]);
});
