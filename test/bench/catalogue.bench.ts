import { median, range } from 'd3-array';
import { test } from 'vitest';
import { team } from '../support/campaign';
import { launchApp } from '../support/desktop';
import { printFigures } from './timing';

const SIZES = [50, 5000];
const SHOWN_ROWS = 12;

/** Copies of one recording, each with its own name, folder and assignee, two tags and 20 labels. */
async function campaignOf(count) {
  const [person] = await team(1, { table: ['0,car,5,0,1,'] });
  person.library.db.exec(`
    INSERT INTO recordings (id, name, kind, frameCount, sourceFolders)
    WITH n (id) AS (SELECT 2 UNION SELECT id + 1 FROM n WHERE id < ${count})
    SELECT id, format('drive %04d', id * 7919 % 10007), 'fmcw', 3, 'data/campaign/drive' FROM n;
    INSERT INTO readings SELECT id, reading FROM recordings, readings WHERE id > 1;
    UPDATE assignments SET folder = 'week ' || (recordingId % 10), assignee = iif(recordingId % 2, 'Labeller', 'Reviewer');
    INSERT INTO tags SELECT id, iif(id % 3, 'dry', 'rain') FROM recordings UNION ALL SELECT id, 'day' FROM recordings;
    INSERT INTO labels (recordingId, frame, classId, rangeM, azimuthDeg, velocityMps, rangeExtentM, azimuthExtentDeg,
      velocityExtentMps, origin, isConfirmed, cropId)
    SELECT recordings.id, key % 3, 0, 5, 0, 1, 1, 9, 1, 'person', 1, 1 FROM recordings, json_each('[${range(20)}]');`);
  return person;
}

async function cpuMs(work, runs = 100) {
  await work();
  const start = process.threadCpuUsage();
  for (let run = 0; run < runs; run++) await work();
  const { user, system } = process.threadCpuUsage(start);
  return (user + system) / 1000 / runs;
}

test.for(SIZES)("the Library's queries with %i recordings", async (count) => {
  const { run } = await campaignOf(count);
  const page = async (input) =>
    run('recording entries', { ids: [...(await run('recording order', input)).ids.slice(0, SHOWN_ROWS)] });
  printFigures(`Library queries, ${count} recordings, CPU`, {
    openMs: await cpuMs(() => page({})),
    sortMs: await cpuMs(() => page({ sort: 'name' })),
    filterMs: await cpuMs(() => page({ tags: ['rain'], assignee: 'Reviewer' })),
    searchMs: await cpuMs(() => page({ words: ['week 3'] })),
    afterEditMs: await cpuMs(() => Promise.all([page({}), run('recording stamp'), run('recording choices')])),
  });
});

/** Runs in the page. Each action is timed until the table has drawn its answer. */
async function measure() {
  const list = document.querySelector('[role=listbox]');
  async function timeUntilChanged(act) {
    const [startMs, before] = [performance.now(), list.textContent];
    act();
    do await new Promise(requestAnimationFrame);
    while (list.textContent === before || list.querySelector('[aria-busy=true]'));
    const elapsedMs = performance.now() - startMs;
    await new Promise((rested) => setTimeout(rested, 300));
    return elapsedMs;
  }
  const enter = (selector, value, event) =>
    Object.assign(document.querySelector(selector), { value }).dispatchEvent(new Event(event));
  const actions = {
    editMs: (turn) => enter('[aria-label=Work] select', turn % 2 ? 'done' : 'review', 'change'),
    sortMs: () => document.querySelector('[aria-label="Sort by name"]').click(),
    searchMs: (turn) => enter('[aria-label=Search]', turn % 2 ? 'labeller' : 'reviewer', 'input'),
  };
  const times = {};
  for (const [name, act] of Object.entries(actions))
    for (let turn = 0; turn < 9; turn++) (times[name] ??= []).push(await timeUntilChanged(() => act(turn)));
  return times;
}

test.for(SIZES)("the Library's window with %i recordings", { timeout: 300_000 }, async (count) => {
  const { page, quit } = await launchApp((await campaignOf(count)).folder, console.error);
  await page.getByRole('region', { name: 'Work' }).waitFor();
  await page.locator('[aria-busy=false]').first().waitFor();
  const times = await page.evaluate(measure).finally(quit);
  printFigures(
    `Library window, ${count} recordings`,
    Object.fromEntries(Object.entries(times).map(([name, all]) => [name, median(all)])),
  );
});
