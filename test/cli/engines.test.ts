import { chmodSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { peerDependencies } from '../../package.json';
import { cliOn } from '../support/cli';
import { scratchFolder } from '../support/files';

const PACKAGE = '@tensorflow/tfjs-node-gpu';
const PART = `tensorflow-${peerDependencies[PACKAGE]}`;
const TRAINING =
  'transformer train --preset raw --epochs 1 --steps-per-epoch 2 --batch-size 12 --calibration-cells 2000';
const modulePath = (name) => JSON.stringify(createRequire(import.meta.url).resolve(name));

let folder, cli;
beforeEach(() => {
  folder = scratchFolder(onTestFinished);
  cli = cliOn(join(folder, 'library'));
  vi.stubEnv('RADARDESK_ENGINES_FOLDER', join(folder, 'engines'));
});
afterEach(() => vi.unstubAllEnvs());

const findingOf = (name) => cli.json('engines', 'show').engines.find(({ engine }) => engine === name);

/** Stands in for TensorFlow with the plain JavaScript backend, which `fault` may spoil. */
function installDriver(fault) {
  const path = join(folder, 'engines', PART, 'node_modules', PACKAGE);
  mkdirSync(join(path, 'lib/napi-v8'), { recursive: true });
  writeFileSync(join(path, 'lib/napi-v8/tfjs_binding.node'), '');
  const code = `const tf = require(${modulePath('@tensorflow/tfjs-core')});
    const { MathBackendCPU } = require(${modulePath('@tensorflow/tfjs-backend-cpu')});
    const isProbe = process.argv[1].includes('probe');
    const replace = (kernelName, kernelFunc) => tf.registerKernel({ kernelName, backendName: 'tensorflow', kernelFunc });
    tf.registerBackend('tensorflow', () => new MathBackendCPU());
    tf.copyRegisteredKernels('cpu', 'tensorflow');
    ${fault}`;
  writeFileSync(join(path, 'index.js'), code);
}

describe('a broken driver costs a message, not the job', () => {
  const CRASH = "process.kill(process.pid, 'SIGUSR2')";

  test.each([
    ['crashes as it loads', 'auto', CRASH, 'It crashed in its test', 'failed'],
    [
      'computes wrongly',
      'auto',
      "replace('Tanh', tf.getKernel('Sin', 'cpu').kernelFunc)",
      'It computes wrongly',
      'failed',
    ],
    ['crashes within the job', 'tensorflow', `if (!isProbe) ${CRASH}`, 'starts again on the CPU', 'failed'],
    [
      'runs out of memory',
      'tensorflow',
      "if (!isProbe) replace('Sqrt', () => { throw Error('No memory') })",
      'No memory.',
      'works',
    ],
  ])('when it %s', (_, setting, fault, message, state) => {
    installDriver(fault);
    cli.json('engines', 'use', setting);
    const { status, stderr } = cli.raw(...TRAINING.split(' '));
    expect([status, stderr]).toEqual([0, expect.stringContaining(message)]);
    expect(findingOf('tensorflow').state).toBe(state);
  });
});

test.runIf(process.platform === 'linux')('the parts install whole or not at all', () => {
  function useNpm(script) {
    writeFileSync(join(folder, 'npm'), `#!/bin/sh\n${script}`);
    chmodSync(join(folder, 'npm'), 0o755);
  }
  vi.stubEnv('PATH', folder + delimiter + process.env.PATH);
  useNpm(`mkdir -p node_modules/${PACKAGE}; echo 'npm error Error: connect ETIMEDOUT' >&2; exit 1`);
  expect(cli.raw('engines', 'install')).toMatchObject({ status: 2, stderr: expect.stringContaining('ETIMEDOUT') });
  expect(readdirSync(join(folder, 'engines'))).toEqual([]);
  expect(cli.raw('engines', 'use', 'tensorflow').status).toBe(2);

  useNpm(`mkdir -p node_modules/${PACKAGE}`);
  expect(cli.raw('engines', 'install')).toMatchObject({ status: 2, stderr: expect.stringContaining('native library') });

  const binding = `node_modules/${PACKAGE}/lib/napi-v8`;
  useNpm(
    `grep -q '"allowScripts":{"${PACKAGE}' package.json && mkdir -p ${binding} && touch ${binding}/tfjs_binding.node`,
  );
  expect(cli.json('engines', 'install')).toMatchObject({
    installed: ['tensorflow'],
    warnings: [expect.stringContaining('CUDA')],
  });
  expect(findingOf('tensorflow').state).toBe('untested');
});
