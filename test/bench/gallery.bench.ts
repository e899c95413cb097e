import { openLibrary } from '@main/library/library';
import { median, quantile, range } from 'd3-array';
import { join } from 'node:path';
import { onTestFinished, test } from 'vitest';
import { addCropSet, toyCrops } from '../support/crops';
import { launchApp } from '../support/desktop';
import { scratchFolder } from '../support/files';
import { printFigures } from './timing';

/** Runs in the page. */
async function measure() {
  const list = document.querySelector('[role=listbox]');
  const scroller = list.parentElement;
  const nextFrame = () => new Promise(requestAnimationFrame);
  async function timeUntil(act, isDone) {
    const startMs = performance.now();
    act();
    do await nextFrame();
    while (!isDone());
    return performance.now() - startMs;
  }
  const isDrawn = () =>
    !list.querySelector('[aria-busy=true]') && Math.abs(list.firstElementChild.offsetTop - scroller.scrollTop) < 400;
  const times = { frame: [], jump: [], relabel: [] };
  for (let frame = 0; frame < 240; frame++)
    times.frame.push(
      await timeUntil(
        () => (scroller.scrollTop += 30),
        () => true,
      ),
    );
  for (let jump = 1; jump <= 10; jump++) {
    const top = scroller.scrollHeight * (0.4 + jump / 20);
    times.jump.push(await timeUntil(() => (scroller.scrollTop = top), isDrawn));
  }
  await timeUntil(() => (scroller.scrollTop = 0), isDrawn);
  for (let crop = 0; crop < 10; crop++) {
    const press = () =>
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key: '2', code: 'Digit2', bubbles: true }));
    times.relabel.push(await timeUntil(press, () => list.children[crop].textContent.includes('motorcycle')));
  }
  return times;
}

test.for([
  [1000, { planes: 1, rows: 11, columns: 61 }],
  [100_000, { planes: 1, rows: 11, columns: 61 }],
  [1000, { planes: 2, rows: 64, columns: 64 }],
])('the gallery with %i crops of %j', { timeout: 300_000 }, async ([count, shape]) => {
  const folder = scratchFolder(onTestFinished);
  const library = openLibrary(join(folder, 'library'));
  const samples = toyCrops(300, 1, shape);
  addCropSet(
    library,
    'crops',
    range(count).map((index) => samples[index % samples.length]),
    shape,
  );
  library.db.close();

  const { page, goTo, quit } = await launchApp(folder, console.error);
  const startMs = performance.now();
  await goTo('Label');
  await page.locator('[aria-busy=false]').first().waitFor();
  const openMs = performance.now() - startMs;
  const { frame, jump, relabel } = await page.evaluate(measure).finally(quit);
  printFigures(`Gallery, ${count} crops of ${Object.values(shape).join(' x ')}`, {
    openMs,
    frameMs: median(frame),
    frame95Ms: quantile(frame, 0.95),
    jumpMs: median(jump),
    relabelMs: median(relabel),
  });
});
