import { binAxis } from '@main/domain/axis';
import { shownAxis, shownUnit } from '@main/domain/units';
import { paintMarked } from '@main/plot/paint-map';
import { WHOLE_MAP } from '@main/plot/geometry';
import { createCanvas } from '@napi-rs/canvas';
import { range } from 'd3-array';
import { expect, test } from 'vitest';

const SIDE_PX = 300;

function coveredShare(count) {
  const axis = binAxis('Bin', 1000);
  const geometry = {
    area: { xPx: 0, yPx: 0, widthPx: SIDE_PX, heightPx: SIDE_PX },
    viewport: WHOLE_MAP,
    rows: axis,
    columns: axis,
  };
  const marks = range(count).map((at) => ({
    shape: 'circle',
    colour: 'red',
    x: (at * 754.88) % 1000,
    y: (at * 569.84) % 1000,
  }));
  const painter = createCanvas(SIDE_PX, SIDE_PX).getContext('2d');
  paintMarked(painter, { geometry, marks, bitmap: createCanvas(1, 1) });
  const { data } = painter.getImageData(0, 0, SIDE_PX, SIDE_PX);
  return data.reduce((sum, value, at) => sum + (at % 4 === 3 ? value / 255 : 0), 0) / SIDE_PX ** 2;
}

test('a few marks have their full size, and a crowd leaves the map visible', () => {
  // Rings of radius 7: a line of 1.5 pixels, and as much again of a rim that is 65 % opaque. The first is mostly off the map.
  expect(coveredShare(10)).toBeGreaterThan((8 * 2 * Math.PI * 7 * 1.5 * 1.65) / SIDE_PX ** 2);
  for (const count of [100, 500, 2000]) expect(coveredShare(count)).toBeLessThan(0.12);
});

test("speeds and long ranges take the user's units", () => {
  const units = { speed: 'kn', longRange: 'NM' };
  expect(shownUnit('m/s', 1, units).scale).toBeCloseTo(1.94384, 5);
  expect(shownUnit('m/s', 1, { ...units, speed: 'mph' }).scale).toBeCloseTo(2.23694, 5);
  expect(shownUnit('m', 40, units)).toEqual({ unit: 'm', scale: 1 });
  expect(shownAxis({ name: 'Range', unit: 'm', start: 0, step: 15, length: 600 }, units)).toEqual({
    title: 'Range (NM)',
    scale: 1 / 1852,
  });
});
