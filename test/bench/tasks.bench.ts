// Everyday tasks through both doors, at the usual size and at ten times that. It prints the tables of docs/measurements/speed.md.
import { simulateStreet } from '@main/simulate/street/street';
import { median } from 'd3-array';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, onTestFinished, test } from 'vitest';
import { addCropSet, toyCrops } from '../support/crops';
import { scratchFolder } from '../support/files';
import { scratchLibrary } from '../support/library';
import { doorsOf, note, printTimes, SCALES } from './doors';
import { writeRepeated } from './recordings';
import { call } from './stalls';
import { elapsedMs, medianMs } from './timing';

const street = simulateStreet();
const USUAL = { frames: street.description.frameCount, cropsPerClass: 1000, trials: 20, emptyCells: 100_000 };
const CROP_SHAPE = { planes: 1, rows: 11, columns: 61 };
/** A younger generator's crops would mostly be turned away, which takes far longer. */
const GAN_STEPS = 150;
const SEEN_FRAME = 60;

afterAll(printTimes);

/** A label on the strongest moving object of a frame. */
function labelIn(cli) {
  const { objects } = cli.json('frame', 'objects', 1, '--frame', SEEN_FRAME);
  const { rangeM, azimuthDeg, velocityMps } = objects.find(({ isMoving }) => isMoving);
  const place = ['--range', rangeM, '--azimuth', azimuthDeg, '--velocity', velocityMps];
  return cli.json('label', 'add', 1, '--frame', SEEN_FRAME, '--class', 'car', ...place).label;
}

/** In the page: presses the key for the next frame, and waits until a new map is on the screen. */
function timeStep() {
  const { prototype } = window.CanvasRenderingContext2D;
  const { putImageData } = prototype;
  const startMs = performance.now();
  return new Promise((resolve) => {
    prototype.putImageData = function (...drawing) {
      prototype.putImageData = putImageData;
      this.putImageData(...drawing);
      window.requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - startMs)));
    };
    window.document.querySelector('[aria-label="Next frame"]').click();
  });
}

describe.each(SCALES)('a street, times %i', (scale) => {
  const frameCount = scale * USUAL.frames;
  const [trials, emptyCells] = [scale * USUAL.trials, scale * USUAL.emptyCells];

  test('command line', async () => {
    const { folder, path } = await writeRepeated(street, frameCount, USUAL.frames);
    const { cli, command } = doorsOf(folder, scale);
    note('Start-up', 'cli', scale, {});
    await command('Import a recording', 'import', path);
    note('Start-up', 'cli', scale, { ms: await medianMs(() => cli.json('recording', 'list'), 3) });
    const frameMs = await medianMs((run) => cli.json('frame', 'objects', 1, '--frame', frameCount - 1 - run), 3);
    note('Step to a frame', 'cli', scale, { ms: frameMs });
    await command('Follow one object', 'track', 'follow', labelIn(cli));
    await command('Find all tracks', 'track', 'find', 1);
    await command('Detect', 'detect', 1, '--no-list');
    await command('Evaluate a detector', 'transformer', 'evaluate', '--trials', trials, '--empty-cells', emptyCells);
  });

  test('window', async () => {
    const { folder, path } = await writeRepeated(street, frameCount, USUAL.frames);
    const { cli, open } = doorsOf(folder, scale);
    const { page, drop, watch, job, visit } = await open();
    await watch('Import a recording', async () => {
      await drop(path);
      await page.getByRole('img', { name: 'Preview map' }).waitFor();
      await page.keyboard.press('Enter');
      await page.getByRole('img', { name: 'Top view map' }).waitFor();
    });
    const stepsMs = [];
    while (stepsMs.length < 15) stepsMs.push(await page.waitForTimeout(100).then(() => page.evaluate(timeStep)));
    note('Step to a frame', 'window', scale, { ms: median(stepsMs) });
    await job('Follow one object', 'track follow', { labels: [labelIn(cli)] });
    await job('Find all tracks', 'track find', { recording: 1 });
    await visit('Detect');
    await watch('Detect', async () => {
      await call(page, 'detect', { recordings: [1], list: false });
      await page.getByRole('img', { name: 'A-scope of' }).waitFor();
    });
    await job('Evaluate a detector', 'transformer evaluate', { trials, emptyCells });
  });
});

/** A folder whose library has dataset 1 and GAN 1. */
async function cropLibrary(perClass) {
  const { library, run, folder } = scratchLibrary();
  const recording = addCropSet(library, 'Crops', toyCrops(3 * perClass, 1, CROP_SHAPE), CROP_SHAPE);
  const { dataset } = await run('dataset create', { name: 'Crops', from: [recording] });
  await run('gan train', { dataset, steps: GAN_STEPS });
  library.db.pragma('wal_checkpoint(TRUNCATE)');
  return folder;
}

test.each(SCALES)('crops, times %i', async (scale) => {
  const perClass = scale * USUAL.cropsPerClass;
  const [folder, twin] = [await cropLibrary(perClass), scratchFolder(onTestFinished)];
  cpSync(folder, twin, { recursive: true });

  const { command } = doorsOf(twin, scale);
  await command('Generate crops', 'gan', 'generate', 1, '--per-class', perClass);
  await command('Evaluate a GAN', 'gan', 'evaluate', 1, '--seeds', 2, '--steps', 100, '--per-class', perClass / 5);
  await command('Export crops', 'export', 1, '--format', 'npz', '--out', join(twin, 'crops.npz'));
  await command('Import crops', 'import', join(twin, 'crops.npz'));

  let desk;
  const startMs = await elapsedMs(async () => (desk = await doorsOf(folder, scale).open()));
  note('Start-up', 'window', scale, { ms: startMs });
  const { job, visit, choose } = desk;
  const out = await choose(join(folder, 'crops.npz'), 'save');
  await visit('Augment');
  await job('Generate crops', 'gan generate', { model: 1, perClass });
  await job('Evaluate a GAN', 'gan evaluate', { model: 1, seeds: 2, steps: 100, perClass: perClass / 5 });
  await job('Export crops', 'export', { dataset: 1, out });
  await job('Train a GAN for 6 s', 'gan train', { dataset: 1, minutes: 0.1 });
  await visit('Library');
  await job('Import crops', 'import', { path: await choose(out, 'file') });
});
