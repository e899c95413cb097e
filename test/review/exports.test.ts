import { SAMPLE_SCENE, simulatePulsed } from '@main/simulate/pulsed/scene';
import { parse } from 'csv-parse/sync';
import { decode } from 'fast-png';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchLibrary } from '../support/library';
import { importScene, storeRun } from '../support/runs';

const NOTE = '=1+1, "<script>alert(1)</script>"';

async function exporter() {
  const scratch = scratchLibrary();
  const { run, library, folder } = scratch;
  const recording = await importScene(scratch, { frameCount: 3 });
  const id = storeRun(library, recording, 3, [
    { rangeM: 5996, velocityMps: -120, score: 9, frame: 2 },
    { rangeM: 1499, velocityMps: 40, score: 6, frame: 2 },
    { rangeM: 9000, score: 3 },
  ]);
  await run('verdict set', { detections: [1], reason: 'multipath', note: NOTE });
  await run('verdict missed', { recording, frame: 1, rangeM: 4000, velocityMps: 0 });
  const exported = async (name, input = {}) =>
    readFileSync((await run('run export', { run: id, out: join(folder, name), ...input })).path, 'utf8');
  return { ...scratch, id, exported };
}

test('CSV has a row for each detection at the Pfa, and a note stays text', async () => {
  const { exported } = await exporter();
  const rows = parse(await exported('run.CSV'), { columns: true });
  expect(rows).toMatchObject([
    { id: '', frame: '1', rangeM: '4000', status: 'missed' },
    { frame: '2', rangeM: '5996', velocityMps: '-120', status: 'false-alarm', reason: 'multipath', note: `'${NOTE}` },
    { rangeM: '1499', status: 'unreviewed', reason: '' },
  ]);
  expect(parse(await exported('loose.csv', { pfa: 1e-2 }), { columns: true })).toHaveLength(4);
  expect(await exported('none.csv', { pfa: 1e-20 })).toMatch(
    /^id,run,frame,rangeM,velocityMps,snrDb,score,status,reason,note,timeS,target,track,recording,detector\n,1,1,4000,0,,,missed,,,0.1,,,recording-\w+,ca-cfar\n$/,
  );
});

test('JSON holds the detections and every verdict, missed targets included', async () => {
  const { exported } = await exporter();
  expect(JSON.parse(await exported('run.json'))).toMatchObject({
    pfa: 1e-4,
    detections: [{ rangeM: 5996, note: NOTE }, { rangeM: 1499 }],
    verdicts: [
      { frame: 1, verdict: 'target' },
      { frame: 2, verdict: 'false-alarm' },
    ],
  });
  expect(JSON.parse(await exported('none.json', { pfa: 1e-20 })).detections).toEqual([]);
});

test('SigMF annotations start at the sample where the echo does, in order', async () => {
  const { exported } = await exporter();
  const { global, annotations } = JSON.parse(await exported('run.sigmf-meta'));
  expect(global).toMatchObject({ 'core:datatype': 'cf32_le', 'core:sample_rate': 1e7 });
  // Two CPIs of 10 x 1000 samples, then 2R/c at 10 MHz.
  expect(annotations).toMatchObject([
    { 'core:sample_start': 10_267, 'core:label': 'missed', 'radardesk:range_m': 4000 },
    { 'core:sample_start': 20_100, 'core:sample_count': 9100, 'core:label': 'unreviewed' },
    { 'core:sample_start': 20_400, 'core:comment': NOTE, 'radardesk:reason': 'multipath' },
  ]);
});

test("a SigMF recording's own metadata is kept, so the export can take its place", async () => {
  const { run, library, folder } = scratchLibrary();
  const { frame } = simulatePulsed({ ...SAMPLE_SCENE, frameCount: 2 });
  const out = join(folder, 'site.sigmf-meta');
  const meta = {
    global: {
      'core:version': '1.2.0',
      'core:datatype': 'cf32_le',
      'core:sample_rate': 1e7,
      'core:offset': 5,
      'core:hw': 'X310',
    },
    captures: [{ 'core:sample_start': 5, 'core:frequency': 1e9 }],
    annotations: [50, 19_000].map((start) => ({ 'core:sample_start': start, 'core:label': 'theirs' })),
  };
  writeFileSync(out, JSON.stringify(meta));
  writeFileSync(join(folder, 'site.sigmf-data'), Float32Array.of(...frame(0).iq, ...frame(1).iq));
  const shape = { axes: ['frame', 'pulse', 'sample'], pulses: 10, samples: 1000 };
  const radar = { kind: 'pulsed', ...shape, bandwidthHz: 1e6, pulseWidthS: 1e-5, priS: 1e-4 };
  const config = join(folder, 'radar.json');
  writeFileSync(config, JSON.stringify(radar));
  const id = storeRun(library, (await run('import', { path: out, config })).recording, 2, [{ frame: 1, rangeM: 1499 }]);
  for (let times = 0; times < 2; times++) await run('run export', { run: id, out, overwrite: true });
  await expect(run('run export', { run: id, out, format: 'csv', overwrite: true })).rejects.toThrow('belongs with');
  const written = JSON.parse(readFileSync(out, 'utf8'));
  const [before, after] = meta.annotations;
  expect(written).toMatchObject({ ...meta, annotations: [before, { 'core:sample_start': 10_105 }, after] });
  expect(written.global['core:extensions']).toEqual([{ name: 'radardesk', version: '1.0.0', optional: true }]);
  expect(written.global).not.toHaveProperty('core:metadata_only');
});

test('the report needs no other file, and a note stays text', async () => {
  const { exported } = await exporter();
  const page = await exported('run.html');
  expect(page).toContain('&lt;script&gt;');
  expect(page).not.toMatch(/<script|href=|src="(?!data:)/);
  expect(page).toMatch(/Measured Pfa<\/th>\s*<td>at least 3.3e-4/);
  expect(page.match(/data:image\/png/g)).toHaveLength(2);
});

test('a picture is a PNG, and no export replaces a file unasked', async () => {
  const { run, id, folder, exported } = await exporter();
  const { path } = await run('run picture', { runs: [id], frame: 2, out: join(folder, 'map.png') });
  expect(decode(readFileSync(path)).width).toBe(1280);
  const files = readdirSync(folder);
  await expect(exported('map.png', { format: 'csv' })).rejects.toThrow('already exists');
  await expect(exported('run.txt')).rejects.toThrow('--format');
  expect(readdirSync(folder)).toEqual(files);
});
