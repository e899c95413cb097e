import { seededRandom } from '@main/signal/random';
import { range, sum } from 'd3-array';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runPython, scratchFolder } from '../support/files';
import { plotsOf, tracksOf, truthAt, watching } from '../support/plots';
import { printFigures } from './timing';

const [FRAMES, TARGETS, TESTED_SCENES] = [100, 5, 6];
const watch = watching();
const hasStoneSoup = runPython("import importlib.util as u; print(json.dumps(bool(u.find_spec('stonesoup'))))");
if (!hasStoneSoup) console.warn('Skipping the comparison: RADARDESK_PYTHON cannot import stonesoup.');

/** Targets that come, go and turn within 2 km of each other. None is folded, which Stone Soup's models cannot follow. */
function sceneOf(seed, options) {
  const random = seededRandom(seed);
  const targets = range(TARGETS).map(() => {
    const [first, last] = [random.integer(25), FRAMES - random.integer(25)];
    return {
      rangeM: random.uniform(9000, 11_000),
      velocityMps: random.uniform(-45, 45),
      accelerationMps2: random.uniform(-5, 5),
      sees: (frame) => frame >= first && frame < last,
    };
  });
  const frames = [...plotsOf(watch, targets, { frameCount: FRAMES, seed, ...options })];
  const before = process.threadCpuUsage();
  const tracks = tracksOf(watch, frames);
  const { user, system } = process.threadCpuUsage(before);
  const placeOf = ({ rangeM, velocityMps }) => [rangeM, velocityMps];
  return {
    cpuMs: (user + system) / 1000,
    plots: frames.map((plots) => plots.map(placeOf)),
    truth: range(FRAMES).map((frame) =>
      targets.filter(({ sees }) => sees(frame)).map((target) => placeOf(truthAt(target, watch.timeAt(frame)))),
    ),
    ours: tracks.map((points) => points.map((point) => [point.frame, ...placeOf(point)])),
  };
}

test.skipIf(!hasStoneSoup).each([
  ['strong targets', { pd: 0.9, strays: 0.5 }],
  ['weak targets in clutter', { pd: 0.6, strays: 3, strayMps: 40 }],
])('our tracks and those of a tuned Stone Soup tracker: %s', (name, options) => {
  const scenes = range(1 + TESTED_SCENES).map((index) => sceneOf(200 + index, options));
  const path = join(scratchFolder(onTestFinished), 'scenes.json');
  const { cell } = watch.grid;
  const given = { cell: [cell.rangeM, cell.velocityMps], errorCells: 0.2, periodS: watch.periodS, scenes };
  writeFileSync(path, JSON.stringify(given));
  const script = JSON.stringify(join(import.meta.dirname, 'stone_soup.py'));
  const figures = runPython(`import runpy; runpy.run_path(${script})`, path);
  const ourCpuMs = sum(scenes.slice(1), ({ cpuMs }) => cpuMs);
  printFigures(name, { ourCpuMs, ...figures });
  expect(figures.ourGospa).toBeLessThanOrEqual(figures.theirGospa);
  expect(ourCpuMs).toBeLessThan(figures.theirCpuMs / 2);
});
