// Everyday tasks through both doors, on the sample's street and on one ten times as long.
import { simulateStreet } from '@main/simulate/street/street';
import { max, median } from 'd3-array';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cliOn } from '../support/cli';
import { launchApp } from '../support/desktop';
import { writeCrops } from '../support/importing';
import { settle } from '../support/screens';
import { writeRepeated } from './recordings';
import { elapsedMs, medianMs, printFigures } from './timing';

const street = simulateStreet();
const USUAL = street.description.frameCount;
const SIZES = [USUAL, 10 * USUAL];
const SEEN_FRAME = 60;

/** A label on the strongest moving object of a frame. */
function labelIn(cli) {
  const { objects } = cli.json('frame', 'objects', 1, '--frame', SEEN_FRAME);
  const { rangeM, azimuthDeg, velocityMps } = objects.find(({ isMoving }) => isMoving);
  const place = ['--range', rangeM, '--azimuth', azimuthDeg, '--velocity', velocityMps];
  return cli.json('label', 'add', 1, '--frame', SEEN_FRAME, '--class', 'car', ...place).label;
}

test.each(SIZES)('the command line, %i frames', async (frameCount) => {
  const { folder, path } = await writeRepeated(street, frameCount, USUAL);
  const cli = cliOn(join(folder, 'library'));
  const importMs = await elapsedMs(() => cli.json('import', path));
  const label = labelIn(cli);
  printFigures(`Command line, ${frameCount} frames`, {
    startMs: await medianMs(() => cli.json('recording', 'list'), 3),
    importMs,
    frameMs: await medianMs((run) => cli.json('frame', 'objects', 1, '--frame', frameCount - 1 - run), 3),
    followMs: await elapsedMs(() => cli.json('track', 'follow', label)),
    findMs: await elapsedMs(() => cli.json('track', 'find', 1)),
  });
});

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

/** In either process: notes the longest gap between timers that are due every millisecond. */
function watchStalls() {
  let lastMs = performance.now();
  globalThis.stallMs = 0;
  clearInterval(globalThis.watching);
  globalThis.watching = setInterval(() => {
    globalThis.stallMs = Math.max(globalThis.stallMs, performance.now() - lastMs);
    lastMs = performance.now();
  }, 1);
}

async function call(page, ...request) {
  const outcome = await page.evaluate((asked) => window.radardesk.request('call', ...asked), request);
  expect(outcome.failure).toBeUndefined();
  return outcome.value;
}

/** Starts a trace. What it returns ends that, and gives the most CPU time of any one task on the page's thread. */
async function tracePage(page) {
  const session = await page.context().newCDPSession(page);
  const events = [];
  session.on('Tracing.dataCollected', ({ value }) => events.push(...value));
  await session.send('Tracing.start', { traceConfig: { includedCategories: ['toplevel'] } });
  return async () => {
    await Promise.all([once(session, 'Tracing.tracingComplete'), session.send('Tracing.end')]);
    const { pid, tid } = events.find(({ args }) => args?.name === 'CrRendererMain');
    return max(events, (event) => (event.pid === pid && event.tid === tid ? event.tdur : undefined)) / 1000;
  };
}

/** How long the work takes, and meanwhile the longest stall of either process and the slowest answer to a query. */
async function watched({ app, page }, work) {
  const endTrace = await tracePage(page);
  await Promise.all([app.evaluate(watchStalls), page.evaluate(watchStalls)]);
  let [ms, queryMs] = [undefined, 0];
  const working = elapsedMs(work).then((taken) => (ms = taken));
  while (ms === undefined) {
    queryMs = Math.max(queryMs, await elapsedMs(() => call(page, 'class list', {})));
    await Promise.race([working, page.waitForTimeout(100)]);
  }
  const [mainMs, pageMs] = await Promise.all([app, page].map((process) => process.evaluate(() => globalThis.stallMs)));
  return { ms, mainMs, pageMs, pageCpuMs: await endTrace(), queryMs };
}

test.each(SIZES)('the window, %i frames', async (frameCount) => {
  const { folder, path } = await writeRepeated(street, frameCount, USUAL);
  const cli = cliOn(join(folder, 'library'));
  writeCrops(join(folder, 'crops'), ['car', 'pedestrian'], 5 * frameCount);
  let desk;
  const startMs = await elapsedMs(async () => (desk = await launchApp(folder, (error) => expect.fail(String(error)))));
  const { page, goTo, drop, answerDialogs } = desk;
  const show = async (task, work) => printFigures(`Window, ${frameCount} frames, ${task}`, await watched(desk, work));
  async function choose(chosen, kind) {
    await answerDialogs(chosen);
    return page.evaluate((question) => window.radardesk.request('choosePath', question), { kind, title: '' });
  }

  await show('import', async () => {
    await drop(path);
    await page.getByRole('img', { name: 'Preview map' }).waitFor();
    await page.keyboard.press('Enter');
    await page.getByRole('img', { name: 'Top view map' }).waitFor();
  });
  const stepsMs = [];
  for (let step = 0; step < 15; step++)
    stepsMs.push(await page.waitForTimeout(100).then(() => page.evaluate(timeStep)));
  printFigures(`Window, ${frameCount} frames`, { startMs, stepMs: median(stepsMs) });
  const labels = [labelIn(cli)];
  await show('follow', () => call(page, 'track follow', { labels }));
  await show('find', () => call(page, 'track find', { recording: 1 }));
  await goTo('Detect');
  await settle(page);
  await show('detection', async () => {
    await call(page, 'detect', { recordings: [1], list: false });
    await page.getByRole('img', { name: 'A-scope of' }).waitFor();
  });

  await show('crop import', async () => call(page, 'import', { path: await choose(join(folder, 'crops'), 'folder') }));
  const { dataset } = await call(page, 'dataset create', { name: 'Crops', from: [2] });
  await goTo('Augment');
  await settle(page);
  await show('training', () => call(page, 'gan train', { dataset, minutes: 0.05 }));
  await show('export', async () => call(page, 'export', { dataset, out: await choose(join(folder, 'x.npz'), 'save') }));
  await desk.quit();
});
