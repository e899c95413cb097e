import { wrapAroundZero } from '@main/domain/axis';
import { pulsedTracks } from '@main/tracking/plots/pulsed';
import { least, max, mean, range } from 'd3-array';
import { expect, test } from 'vitest';
import { plotsOf, S_BAND, tracksOf, truthAt, watching } from '../support/plots';

const missesOf = (watch, points, target, key) =>
  points.map((point) => Math.abs(point[key] - truthAt(target, watch.timeAt(point.frame))[key]));

/** One track for each target, never more than a cell off. Gives them in the targets' order. */
function expectFollowed(watch, targets, options) {
  const tracks = tracksOf(watch, plotsOf(watch, targets, options));
  expect(tracks).toHaveLength(targets.length);
  return targets.map((target) => {
    const cellsOff = (points) =>
      max(['rangeM', 'velocityMps'], (key) => max(missesOf(watch, points, target, key)) / watch.grid.cell[key]);
    const points = least(tracks, cellsOff);
    expect(cellsOff(points)).toBeLessThan(options.cells ?? 1);
    expect(points.map(({ frame }) => frame)).toEqual(range(points[0].frame, points.at(-1).frame + 1));
    expect(points.length).toBeGreaterThan((options.share ?? 0.9) * options.frameCount);
    return points;
  });
}

test('targets that cross, turn at 2 g and fade keep their tracks, which are nearer the truth than their plots', () => {
  const watch = watching();
  const targets = [
    { rangeM: 9000, velocityMps: 60, sees: (frame) => frame < 40 || frame > 54 },
    { rangeM: 9500, velocityMps: -45 },
    { rangeM: 20_000, velocityMps: 90, accelerationMps2: -20 },
  ];
  const [fading] = expectFollowed(watch, targets, { frameCount: 100 });
  expect(fading.filter(({ frame }) => frame >= 40 && frame <= 54).map(({ basis }) => basis)).toEqual(
    new Array(15).fill('carried'),
  );
  // A plot misses by 12 m on average.
  expect(mean(missesOf(watch, fading, targets[0], 'rangeM'))).toBeLessThan(4);
});

test.each([-540, -250, 130, 310])('a speed of %i m/s is unfolded by its range rate', (velocityMps) => {
  expectFollowed(watching(), [{ rangeM: 18_000, velocityMps }], { frameCount: 40, share: 0.8 });
});

test('several PRFs unfold range and speed, also where the CPIs have no times', () => {
  const targets = [
    { rangeM: 97_000, velocityMps: -260 },
    { rangeM: 12_000, velocityMps: 60 },
  ];
  for (const framePeriodS of [0.02, undefined])
    expectFollowed(watching({ intervalsS: [250e-6, 270e-6, 290e-6], framePeriodS }), targets, { frameCount: 60 });
});

test('an echo whose range does not follow its Doppler is still one track', () => {
  const watch = watching();
  const plots = [...plotsOf(watch, [{ rangeM: 9000, velocityMps: 50 }], { frameCount: 200, strays: 0 })];
  const mirrored = plots.map((own) => own.map((plot) => ({ ...plot, velocityMps: -plot.velocityMps })));
  const [points, ...others] = tracksOf(watch, mirrored);
  expect([others, points.at(-1).rangeM]).toEqual([[], expect.closeTo(10_000, -2)]);
});

test('time comes from the ticks, where frames are missing', () => {
  const ticks = range(60).map((frame) => (frame < 30 ? frame : frame + 12));
  expectFollowed(watching({ ticks }), [{ rangeM: 9000, velocityMps: 290 }], { frameCount: 60 });
});

test.each([
  ['round', range(0, 360, 4)],
  ['to and fro', [...range(-60, 60, 3), ...range(60, -60, -3)]],
])('an antenna that scans %s gives one plot a pass, and parts targets by their bearings', (_, bearingsDeg) => {
  const scanStepDeg = Math.abs(bearingsDeg[1] - bearingsDeg[0]);
  const watch = watching({ radar: { ...S_BAND, scanStepDeg }, bearingsDeg, framePeriodS: 0.016 });
  const offDeg = (azimuthDeg, fromDeg) => Math.abs(wrapAroundZero(azimuthDeg - fromDeg, 360));
  const bearings = [359, 30];
  const targets = bearings.map((deg) => ({ rangeM: 9000, velocityMps: 60, sees: (_, at) => offDeg(at, deg) <= 7 }));
  const frameCount = 8 * bearingsDeg.length;
  const tracks = tracksOf(watch, plotsOf(watch, targets, { frameCount, pd: 1, strays: 0.2 }));
  expect(tracks).toHaveLength(2);
  for (const deg of bearings) {
    const points = tracks.find(([first]) => offDeg(first.azimuthDeg, deg) < 10);
    expect(mean(points, ({ azimuthDeg }) => offDeg(azimuthDeg, deg))).toBeLessThan(scanStepDeg / 2);
    expect(points.length).toBeGreaterThan(0.8 * frameCount);
    expect(mean(points, ({ plot }) => plot?.ids.length)).toBeGreaterThan(3);
  }
});

test.each([
  ['spread evenly', { strays: 5 }],
  ['crowded at low speeds', { strays: 20, strayMps: 10 }],
])('false tracks stay under their rate among plots that are %s', (_, strays) => {
  const watch = watching();
  expect(tracksOf(watch, plotsOf(watch, [], { frameCount: 2000, ...strays }), 1e-3).length).toBeLessThanOrEqual(2);
});

test('a long track comes out in pieces that join up, long before it ends', () => {
  const watch = watching();
  const target = { rangeM: 2000, velocityMps: 20 };
  const former = pulsedTracks(watch, 1e-4);
  const frames = [...plotsOf(watch, [target], { frameCount: 4000, pd: 1, strays: 0 })];
  const early = frames.flatMap((plots, frame) => former.step(frame, plots));
  const pieces = [...early, ...former.finish()];
  expect(max(pieces, ({ points }) => points.length)).toBeLessThan(1100);
  expect(new Set(pieces.map(({ key }) => key)).size).toBe(1);
  const points = pieces.flatMap((piece) => piece.points);
  expect(points.map(({ frame }) => frame)).toEqual(range(4000));
  expect(max(missesOf(watch, points, target, 'rangeM'))).toBeLessThan(15);
});

test("a strong echo in a scanning antenna's sidelobes makes one track, at its own bearing", () => {
  const watch = {
    ...watching({ radar: { ...S_BAND, scanStepDeg: 3 }, framePeriodS: 0.016 }),
    bearingAt: (frame) => (3 * frame) % 360,
  };
  const frames = [...plotsOf(watch, [{ rangeM: 9000, velocityMps: 40 }], { frameCount: 720, pd: 1, strays: 0 })];
  const lit = frames.map((plots) =>
    plots.flatMap((plot) => {
      const offDeg = Math.abs(wrapAroundZero(plot.azimuthDeg - 60, 360));
      if (offDeg < 25) return { ...plot, snrDb: 45 - (offDeg / 5) ** 2 };
      return offDeg % 45 < 6 ? plot : [];
    }),
  );
  const tracks = tracksOf(watch, lit);
  expect(tracks).toHaveLength(1);
  expect(max(tracks[0], ({ azimuthDeg }) => Math.abs(azimuthDeg - 60))).toBeLessThan(1);
});

test("peaks under the run's threshold lengthen a track, but make none", () => {
  const watch = watching();
  const frames = [...plotsOf(watch, [{ rangeM: 9000, velocityMps: 40 }], { frameCount: 30, pd: 1, strays: 0 })];
  const lengthsWith = (firmCount) =>
    tracksOf(
      watch,
      frames.map((plots, frame) => plots.map((plot) => ({ ...plot, isMarginal: frame < 30 - firmCount }))),
    ).map(({ length }) => length);
  expect([lengthsWith(2), lengthsWith(3)]).toEqual([[], [30]]);
});
