import { seededRandom } from '@main/signal/random';
import { PAPER_RADAR } from '@main/simulate/pulsed/radar-equation';
import { simulatePulsed } from '@main/simulate/pulsed/scene';
import { expect as expectPage } from '@playwright/test';
import { expect, test } from 'vitest';
import { launchApp } from '../support/desktop';
import { scratchLibrary } from '../support/library';
import { importFrames } from '../support/recordings';
import { storeRun } from '../support/runs';
import { medianMs, printFigures } from './timing';

const PER_FRAME = 20;
// Short CPIs keep a recording of 50,000 of them small.
const RADAR = { ...PAPER_RADAR, samples: 110, pulses: 4 };

function* peaksOf(count) {
  const random = seededRandom(1);
  for (let index = 0; index < count; index++) {
    // No two of a frame share a resolution cell, so each verdict adds one to the count.
    const [rangeM, velocityMps] = [675 * (index % PER_FRAME) + random.uniform(0, 500), random.uniform(-700, 700)];
    yield { frame: Math.floor(index / PER_FRAME), rangeM, velocityMps, score: 4 - Math.log10(random.uniform()) };
  }
}

async function timeOperations(run, id) {
  const page = (request) => medianMs(() => run('review page', { run: id, ...request }));
  return {
    firstPageMs: await page({}),
    middlePageMs: await page({ order: 'range', after: [7000, 0] }),
    filteredPageMs: await page({ rangeM: [5000, 5010] }),
    similarPageMs: await page({ order: 'similarity', like: 1 }),
    countsMs: await medianMs((step) => run('run list', { pfa: 10 ** (-4 - step / 10) })),
    verdictMs: await medianMs((step) => run('verdict set', { detections: [1 + step], verdict: 'unsure' })),
  };
}

async function timeWindow(folder) {
  const errors = [];
  const { page, goTo, quit } = await launchApp(folder, (error) => errors.push(error));
  await goTo('Review');
  await expectPage(page.getByRole('listbox').getByRole('option').first()).toBeVisible({ timeout: 30_000 });
  const judged = (count) =>
    page.waitForFunction(
      (text) => document.querySelector('[aria-label=Show]').textContent.includes(text),
      `Target (${count})`,
    );
  const keyToCountMs = await medianMs((step) => page.keyboard.press('t').then(() => judged(step + 1)), 40);
  await quit();
  expect(errors).toEqual([]);
  return { keyToCountMs };
}

test.each([1000, 1_000_000])('reviewing a run of %i detections', { timeout: 600_000 }, async (count) => {
  const { run, library, folder } = scratchLibrary();
  const frameCount = count / PER_FRAME;
  const { frame } = simulatePulsed({ radar: RADAR, frameCount, framePeriodS: 0.01, seed: 1, targets: [] });
  const recording = await importFrames(run, folder, RADAR, new Array(frameCount).fill(frame(0)));
  const id = storeRun(library, recording, frameCount, peaksOf(count));
  const figures = { ...(await timeOperations(run, id)), ...(await timeWindow(folder)) };
  const statisticsMs = await medianMs(() => run('review statistics', { runs: [id] }), 1);
  const zoneMs = await medianMs((step) => run('zone add', { recording, rangeM: [500 * step, 500 * (step + 1)] }), 1);
  printFigures(`${count} detections`, { ...figures, statisticsMs, zoneMs });
});
