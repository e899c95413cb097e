import { seededRandom } from '@main/signal/random';
import { join } from 'node:path';
import { expect, launchApp, test } from '../support/desktop';
import { framesOf, radar, writeCrops } from '../support/importing';
import { groupEnds, kill, strayFilesUnder } from '../support/killing';
import { writeFrames } from '../support/recordings';

const KILLS = process.env.RADARDESK_KILLS === 'all' ? 12 : 1;

/** In the page: labels without pause, with a job beside it, and tells of each label that the app has acknowledged. */
async function work([job, input]) {
  const call = (...request) => window.radardesk.request('call', ...request);
  void call(job, input);
  for (let count = 0; ; count++) {
    const place = { rangeM: 3 + (count % 20), azimuthDeg: 10 };
    const { value } = await call('label add', { recording: 1, frame: count % 8, class: 'car', ...place });
    console.info(`acknowledged ${value.label}`);
    await new Promise((next) => setTimeout(next, 30));
  }
}

test('the app is killed while the user labels and a job runs', async ({ cli, folder }) => {
  test.skip(process.platform === 'win32', 'It needs process groups.');
  test.setTimeout(KILLS * 300_000);
  cli.json('import', await writeFrames(folder, radar, framesOf(8)));
  const crops = writeCrops(join(folder, 'crops'), ['car', 'truck'], 150);
  const jobs = [
    ['detect', { recordings: [1] }],
    ['import', { path: crops }],
  ];
  const [random, acknowledged] = [seededRandom(1), []];
  for (let round = 0; round < KILLS; round++) {
    const { app, page, answerDialogs } = await launchApp(folder, () => undefined);
    await answerDialogs(crops);
    await page.evaluate(() => window.radardesk.request('choosePath', { kind: 'folder', title: '' }));
    const enough = acknowledged.length + 2 + random.integer(12);
    const { pid } = app.process();
    const killed = new Promise((done) =>
      page.on('console', (message) => {
        const [, label] = /^acknowledged (\d+)/.exec(message.text()) ?? [];
        if (label && acknowledged.push(Number(label)) === enough)
          setTimeout(() => done(kill(pid, round % 3 ? 'all' : 'parent')), random.integer(60));
      }),
    );
    page.evaluate(work, jobs[round % 2]).catch(() => undefined);
    expect(await killed).toBe(true);
    await groupEnds(pid);

    expect(cli.json('library', 'check').isSound).toBe(true);
    expect(cli.json('label', 'list', 1).labels.map(({ id }) => id)).toEqual(expect.arrayContaining(acknowledged));
    expect(strayFilesUnder(join(folder, 'library'))).toEqual([]);
  }
  const stopped = cli.json('run', 'list').runs.filter(({ state }) => state !== 'done');
  for (const { id } of stopped) expect(cli.json('run', 'resume', id).run).toBe(id);
});
