import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { hasRealData, realData, scratchFolder } from '../../support/files';
import { findOne, framesOf } from '../../formats/support';
import { bundled } from '../bundled';
import { runPeer } from '../peers';
import { medianMs, printFigures } from '../timing';

const python = process.env.RADARDESK_RADAR_PYTHON;
const [RUNS, WARMING_RUNS] = [60, 500];

async function read(folder) {
  const finding = await findOne(realData(folder));
  return { radar: finding.description.radar, frames: await framesOf(finding) };
}

async function oursMs(folder) {
  const { radar, frames } = await read(folder);
  const { fmcwDetector } = await bundled('detect/fmcw/detector');
  // Neither peer looks for other radars' bursts.
  const detector = fmcwDetector(radar, 'ca', { blanking: 'off' });
  const detect = (run) => detector.detect(frames[run % frames.length], 1e-4);
  await medianMs(detect, WARMING_RUNS);
  return medianMs(detect, RUNS);
}

async function quickerPeerMs(folder) {
  if (!python) return undefined;
  const { radar, frames } = await read(folder);
  const path = join(scratchFolder(onTestFinished), 'frames.c8');
  for (const { iq } of frames) writeFileSync(path, iq, { flag: 'a' });
  const script = join(import.meta.dirname, '..', 'fmcw_peers.py');
  const peers = runPeer(python, script, path, radar.txCount, radar.rxCount, radar.loops, radar.samples);
  printFigures(folder, peers);
  for (const { cells } of Object.values(peers)) expect(cells).toBeGreaterThan(0);
  return Math.min(...Object.values(peers).map(({ ms }) => ms));
}

export default (hasRealData() ? ['uw-raw-adc', 'raddet-adc'] : []).map((folder) => ({
  work: `Real FMCW frame to detections, ${folder}`,
  floor: 2,
  ours: () => oursMs(folder),
  theirs: () => quickerPeerMs(folder),
}));
