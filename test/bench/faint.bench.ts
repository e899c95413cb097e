import { SPIKY_CLUTTER } from '@main/simulate/pulsed/clutter';
import { PULSED_INTERFERENCE } from '@main/simulate/pulsed/interference';
import { mean, range } from 'd3-array';
import { test } from 'vitest';
import { passingTarget, searchScene } from '../support/faint';
import { printFigures } from './timing';

const TRIALS = 50;

test.each([0, 1])('targets of Swerling %i that last 50 of 70 CPIs', async (swerling) => {
  for (const snrDb of [-26, -28]) {
    const followed = [];
    for (const seed of range(5000, 5000 + TRIALS)) {
      const targets = [passingTarget(seed, 10, { snrDb, swerling })];
      followed.push((await searchScene({ seed, frameCount: 70, targets })).framesFollowed(0));
    }
    const shareOver = (least) => mean(followed, (count) => count >= least);
    printFigures(`Swerling ${swerling}, ${snrDb} dB`, { in25Cpis: shareOver(25), in40Cpis: shareOver(40) });
  }
});

test.each([
  ['noise', {}],
  ['spiky clutter', { clutter: SPIKY_CLUTTER }],
  ['interference', { interference: PULSED_INTERFERENCE }],
])('false tracks in 5,000 CPIs of %s', async (name, background) => {
  printFigures(name, { tracks: (await searchScene({ frameCount: 5000, seed: 2, ...background })).tracks.length });
});
