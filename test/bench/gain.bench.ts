// What a GAN adds on RAD-DAR, for docs/measurements/augmenting.md. `-t 'split 1'` runs one split.
import { balancedAccuracyOf, confusionOf } from '@main/classify/accuracy';
import { classifyOnce } from '@main/classify/classifier';
import { trainClassifier } from '@main/classify/train';
import { examplesOf } from '@main/datasets/examples';
import { shapeOf } from '@main/domain/augmentation/crop';
import { ARM_TITLES } from '@main/domain/augmentation/gan-evaluation';
import { findGan, teacherOf } from '@main/gan/models';
import { pairedGain } from '@main/gan/verdict';
import { mean, range } from 'd3-array';
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { cliOn } from '../support/cli';
import { hasRealData, radDarFolder } from '../support/files';
import { scratchLibrary } from '../support/library';
import { printFigures, printTable } from './timing';

const SPLITS = 5;
const FLOOR_POINTS = 1;
const LABELS_A_CLASS = 50;
const GAN_STEPS = 2000;

/** Folders such as 12-50i and 12-50f are parts of one recording, and stay together. */
const recordingOf = (folder) => folder.slice(0, 5);

/**
 * A class's recordings alternate in time between those that are for development and those that are tested on, each in
 * one split. Choose settings on the first kind alone.
 */
function testedIn(split, folders) {
  const testable = [...new Set(folders.map(recordingOf))].sort().filter((_, index) => index % 2 === 1);
  return testable.filter((_, index) => index % SPLITS === split - 1);
}

function copySplit(split, destination) {
  for (const className of readdirSync(radDarFolder())) {
    const folders = readdirSync(join(radDarFolder(), className));
    const tested = testedIn(split, folders);
    for (const folder of folders) {
      const side = tested.includes(recordingOf(folder)) ? 'test' : 'train';
      cpSync(join(radDarFolder(), className, folder), join(destination, side, className, folder), { recursive: true });
    }
  }
}

const TITLES = { ...ARM_TITLES, longer: 'Real + classical, for 800 steps', teacher: 'The teacher itself' };

/** They show whether the baseline is held back by its few steps, and how much there was to pass on. */
async function controlsOf(library, model) {
  const gan = findGan(library, model);
  const [real, tested] = ['train', 'test'].map((split) => examplesOf(library, gan.dataset, split));
  const scoreOf = async (classifier) =>
    balancedAccuracyOf(confusionOf(gan.dataset.classIds, tested, await classifyOnce(classifier, tested)));
  const longer = await Array.fromAsync([1, 2], async (seed) =>
    scoreOf(await trainClassifier(real, { shape: shapeOf(gan.dataset), seed, steps: 800 })),
  );
  return { longer: mean(longer), teacher: await scoreOf(teacherOf(library, gan)) };
}

describe.runIf(hasRealData())('RAD-DAR', { timeout: 3_600_000 }, () => {
  const scores = [];

  test.each(range(1, SPLITS + 1))('split %i', async (seed) => {
    const { library, run, folder } = scratchLibrary();
    copySplit(seed, join(folder, 'crops'));
    const { recording } = await run('import', { path: join(folder, 'crops') });
    const request = { name: 'RAD-DAR', from: [recording], labelledPerClass: LABELS_A_CLASS, seed };
    const { dataset, counts } = await run('dataset create', request);
    const { model } = await run('gan train', { dataset, steps: GAN_STEPS, seed });
    // Only a job's own process trains classifiers side by side.
    const { arms, ...evaluation } = cliOn(join(folder, 'library')).json('gan', 'evaluate', model, '--seed', seed);
    const validation = Object.fromEntries(arms.map((arm) => [arm.name, mean(arm.validation)]));
    printFigures(`Split ${seed}`, { counts, ...evaluation, validation });
    scores.push({ ...evaluation.balancedAccuracy, ...(await controlsOf(library, model)) });
  });

  afterAll(() => {
    const percents = (name) => scores.map((score) => 100 * score[name]);
    const rowOf = ([name, title]) => [title, ...[...percents(name), mean(percents(name))].map((one) => one.toFixed(2))];
    printTable([['Trained on', ...scores.map(() => 'Split'), 'Mean'], ...Object.entries(TITLES).map(rowOf)]);
    if (scores.length < 2) return;
    for (const baseline of ['classical', 'pseudoLabels'])
      printFigures(`Both over ${baseline}`, pairedGain(percents('both'), percents(baseline)));
    if (scores.length === SPLITS)
      expect(mean(percents('both')) - mean(percents('classical'))).toBeGreaterThanOrEqual(FLOOR_POINTS);
  });
});
