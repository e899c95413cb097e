// Whole pieces of work through both doors, at the usual size and at ten times that, for docs/measurements/speed.md.
import { reportNothing } from '@main/domain/progress';
import { writeRecordingFolder } from '@main/formats/writing/recording-folder';
import { operations } from '@main/operations';
import { fieldsOf } from '@main/operations/fields';
import { SAMPLE_SCENE, simulatePulsed } from '@main/simulate/pulsed/scene';
import { simulateStreet } from '@main/simulate/street/street';
import { range } from 'd3-array';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, onTestFinished, test } from 'vitest';
import { detectedBoxes } from '../support/camera-boxes';
import { scratchFolder } from '../support/files';
import { doorsOf, printTimes, SCALES } from './doors';
import { call } from './stalls';

const USUAL = { frames: 60, cpis: 120, augmentedFrames: 20 };

afterAll(printTimes);

const pathsIn = (operation, input) =>
  fieldsOf(operations[operation].input).filter(({ key, isPath }) => isPath && input[key]);

function argumentsOf(operation, input) {
  const given = fieldsOf(operations[operation].input).filter(({ key }) => key in input);
  const wordsOf = ({ key, flag, isPositional }) => {
    if (typeof input[key] === 'boolean') return `--${input[key] ? '' : 'no-'}${flag}`;
    return [...(isPositional ? [] : [`--${flag}`]), ...[input[key]].flat()];
  };
  return [...operation.split(' '), ...given.flatMap(wordsOf)];
}

/** Steps are `[title, operation, input]`. One with no title is not timed. Each door has a library of its own. */
async function throughBothDoors(scale, stepsIn) {
  const [home, twin] = [scratchFolder(onTestFinished), scratchFolder(onTestFinished)];
  const { cli, command } = doorsOf(twin, scale);
  for (const [title, ...step] of stepsIn(twin)) {
    if (title) await command(title, ...argumentsOf(...step));
    else cli.json(...argumentsOf(...step));
  }
  const { page, job, choose } = await doorsOf(home, scale).open();
  for (const [title, operation, input] of stepsIn(home)) {
    for (const { key } of pathsIn(operation, input)) await choose(input[key], 'save');
    await (title ? job(title, operation, input) : call(page, operation, input));
  }
}

test('the sample project', () => throughBothDoors(1, () => [['Open the sample project', 'sample', {}]]));

test.each(SCALES)('from a street to augmented frames, times %i', async (scale) => {
  const folder = scratchFolder(onTestFinished);
  const [path, boxes] = [join(folder, 'street'), join(folder, 'boxes.json')];
  const handOver = join(scratchFolder(onTestFinished), 'work.handover');
  const street = simulateStreet({ seed: 77, frameCount: scale * USUAL.frames });
  const [{ description, frame }, picture] = [street, street.cameraJpeg(0)];
  await writeRecordingFolder(path, { description, frame, cameraJpeg: () => picture }, reportNothing);
  writeFileSync(boxes, JSON.stringify(detectedBoxes(street)));
  await throughBothDoors(scale, (home) => [
    ['', 'import', { path }],
    ['Label with given boxes', 'label auto', { recordings: [1], boxes }],
    ['Check the labels', 'label check', { recording: 1 }],
    ['', 'track confirm-all', { recording: 1 }],
    ['Hand over', 'library hand-over', { all: true, out: handOver, overwrite: true }],
    ['Create a dataset', 'dataset create', { name: 'Street', from: [1] }],
    ['Augment whole frames', 'dataset augment', { dataset: 1, frames: scale * USUAL.augmentedFrames }],
    ['Export whole frames', 'export', { dataset: 1, format: 'frames', out: join(home, 'frames') }],
  ]);
  await throughBothDoors(scale, () => [
    ['', 'import', { path }],
    ['Merge a hand-over', 'library merge', { from: handOver }],
  ]);
});

test.each(SCALES)('from CPIs to a report, times %i', async (scale) => {
  const folder = scratchFolder(onTestFinished);
  const [path, table] = [join(folder, 'site'), join(folder, 'truth', 'truth.csv')];
  const frameCount = scale * USUAL.cpis;
  const { description, frame, truth } = simulatePulsed({ ...SAMPLE_SCENE, seed: 77, frameCount });
  await writeRecordingFolder(path, { description, frame }, reportNothing);
  const rows = range(frameCount)
    .flatMap(truth)
    .map((one) => [one.frame, one.track, one.rangeM, one.velocityMps]);
  mkdirSync(join(folder, 'truth'));
  writeFileSync(table, ['frame,track,range_m,velocity_mps', ...rows].join('\n'));
  await throughBothDoors(scale, (home) => [
    ['', 'import', { path }],
    ['Detect and track, by default', 'detect', { recordings: [1], list: false }],
    ['Import truth', 'truth import', { recording: 1, table }],
    ['Write the report', 'run export', { run: 1, out: join(home, 'report.html') }],
    ['Pd on added targets', 'run inject', { runs: [1], trials: 10 * scale }],
    ['A trial of two detectors', 'trial run', { recordings: [1], detector: 'ca-cfar,mti' }],
  ]);
});
