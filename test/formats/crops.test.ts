import { createCanvas } from '@napi-rs/canvas';
import { range } from 'd3-array';
import { encode } from 'fast-png';
import { expect, it } from 'vitest';
import { cropsOf, findOne, folderWith, npy, refusalOf } from './support';

const CSV = '-1,-2\n-3,-4\n';
const setOf = (names, content = CSV) => folderWith(Object.fromEntries(names.map((name) => [name, content])));
const read = async (folder) => cropsOf(await findOne(folder));
const valuesOf = async (name, content) => [...(await read(setOf([`car/${name}`], content)))[0].crop.valuesDb];

function greyJpeg() {
  const canvas = createCanvas(8, 8);
  Object.assign(canvas.getContext('2d'), { fillStyle: '#808080' }).fillRect(0, 0, 8, 8);
  return canvas.toBuffer('image/jpeg');
}

it('reads .npy crops: decibels, planes last and linear power', async () => {
  const real = (shape, values) => npy(shape, { type: '<f4', values });
  expect(await valuesOf('1.npy', real([2, 2], [-1, -2, 3, 4]))).toEqual([-1, -2, 3, 4]);
  expect(await valuesOf('1.npy', real([5, 2, 2], range(20)))).toEqual([...range(0, 20, 2), ...range(1, 20, 2)]);
  expect(await valuesOf('1.npy', real([2, 2], [1, 10, 100, 1e5]))).toEqual([0, 10, 20, 50]);
  expect((await valuesOf('1.npy', real([2, 2], [1e-9, 1e-9, 1e-9, 1e-8])))[0]).toBeCloseTo(-90);
  expect((await valuesOf('1.npy', real([2, 2], [1e-3, 1e-3, 1e-3, 1])))[0]).toBeCloseTo(-30);
  expect(await valuesOf('1.npy', real([2, 2], [0, 0, 0, 30]))).toEqual([0, 0, 0, 30]);
});

it('reads pictures the right way up', async () => {
  const grey = (depth, data) => encode({ width: 2, height: 2, channels: 1, depth, data });
  expect(await valuesOf('1.png', grey(8, Uint8Array.of(255, 51, 0, 0)))).toEqual([0, 0, 60, 12]);
  expect(await valuesOf('1.PNG', grey(16, Uint16Array.of(65535, 13107, 0, 0)))).toEqual([0, 0, 60, 12]);
  expect((await valuesOf('1.jpg', greyJpeg()))[9]).toBeCloseTo(30.1, 0);
});

it('sees through a wrapping folder and split folders', async () => {
  for (const names of [
    ['set/bus/r1/1.csv', 'set/car/r2/1.csv'],
    ['set/bus/1.csv', 'set/car/1.csv'],
    ['test/bus/1.csv', 'train/car/1.csv'],
  ]) {
    expect((await read(setOf(names))).map((crop) => crop.className)).toEqual(['bus', 'car']);
  }
  expect((await findOne(setOf(['car/r1/1.csv', 'car/r2/1.csv']))).classes).toEqual([{ name: 'car', count: 2 }]);
});

it('groups by recording folder, by the start of the name, or else by runs of neighbours', async () => {
  const groupsOf = async (names) => (await read(setOf(names))).map((crop) => crop.group);
  expect(await groupsOf(['bus/10-45f/1.csv', 'car/10-45i/1.csv', 'car/north/1.csv'])).toEqual([
    '10-45',
    '10-45',
    'north',
  ]);
  const named = ['a', 'b', 'c'].flatMap((take) => [`car/${take}_1.csv`, `car/${take}_2.csv`]);
  expect(await groupsOf(named)).toEqual(['a', 'a', 'b', 'b', 'c', 'c']);
  const runs = await groupsOf(range(30).map((index) => `car/${index}.csv`));
  expect(runs).toEqual(range(30).map((index) => `car block ${Math.floor(index / 3) + 1}`));
});

it.each([
  ['2.csv', '1,2\n3\n4,5\n', /2\.csv: the table is ragged/],
  ['2.csv', '1,2,3\n4,5,6\n', /2\.csv: this crop is 2 × 3 where the others are 2 × 2/],
  ['2.csv', '', /2\.csv: the file is empty/],
  ['2.npy', npy([2, 2], { type: '<f4', values: [1, NaN, 2, 3] }), /2\.npy: it holds NaN/],
])('names a bad crop (%#)', async (name, content, cause) => {
  const folder = folderWith({ 'car/1.csv': CSV, [`car/${name}`]: content, 'car/3.csv': CSV });
  expect((await refusalOf(read(folder))).message).toMatch(cause);
});

it('refuses a cut-off or oversized picture', async () => {
  const huge = Buffer.from(encode({ width: 2, height: 2, channels: 1, data: new Uint8Array(4) }));
  huge.writeUInt32BE(1e9, 16);
  expect((await refusalOf(valuesOf('1.png', huge))).message).toMatch(/no crop/);
  expect((await refusalOf(valuesOf('1.jpg', greyJpeg().subarray(0, -3)))).message).toMatch(/truncated/);
});
