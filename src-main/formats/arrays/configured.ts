import { dirname, join, resolve } from 'node:path';
import { cross, pairs, sort, sum } from 'd3-array';
import { placesOn } from '@main/domain/boards';
import type { AxisName, FmcwFile } from '@main/domain/radar-file';
import { describeArray, type NdArray, summaryOf } from '../containers/nd-array';
import { CONTAINER_EXTENSIONS } from '../containers/open';
import { ImportQuestion, type ImportRequest } from '../format';
import { extensionOf } from '../listing';
import { configBeside, onBoard, readConfig } from '../ti/parameters';
import { isInfineonConfig, readInfineonConfig } from './infineon-config';
import { findRadarDraft, type RadarDraft } from './radar-file';
import { ordersSharingAxes } from './shared-axes';

/** The order in which a radar takes its samples. */
const RANKS: Partial<Record<AxisName, number>> = { frame: 0, loop: 1, chirp: 1, tx: 2, channel: 3, rx: 3, sample: 4 };
const MOST_AXES = 6;
const FRAME_COSTS = { fastest: 1, inside: 4 };

/** What a configuration says of a capture's bytes, which whoever made the array has dealt with. */
const CAPTURE_FIELDS = [
  'axes',
  'captureLayout',
  'adcBits',
  'isRealSampled',
  'frameBytes',
  'headerBytes',
  'swapIq',
  'sampleCoding',
];

/** The radar file for an array, or else the maker's configuration that it was recorded with. */
export function findArrayDraft(path: string, request: ImportRequest): RadarDraft | undefined {
  const isContainer = CONTAINER_EXTENSIONS.includes(extensionOf(path));
  const config = isContainer && !request.radar && request.config ? resolve(request.config) : undefined;
  if (config && isInfineonConfig(config)) return infineonDraft(config, request);
  const given = config ? readConfig(config) : undefined;
  const draft = given ? undefined : findRadarDraft(path, request);
  const recorders = join(dirname(path), 'config.json');
  if (isContainer && !given && !draft && isInfineonConfig(recorders)) return infineonDraft(recorders, request);
  const found = given ?? (isContainer && !draft ? configBeside(path) : undefined);
  const { board } = request;
  if (!found) return draft && board ? { ...draft, fields: { ...draft.fields, ...placesOn(board) } } : draft;
  const configured = board ? onBoard(found, board) : found;
  const fields = Object.entries(configured.radarFile).filter(([field]) => !CAPTURE_FIELDS.includes(field));
  return {
    path,
    folder: dirname(path),
    fields: Object.fromEntries(fields),
    warnings: configured.warnings,
    configured: { boards: configured.boards, isRealSampled: configured.radarFile.isRealSampled },
  };
}

function infineonDraft(path: string, { board }: ImportRequest): RadarDraft {
  return { path, folder: dirname(path), ...readInfineonConfig(path, board) };
}

/** The orders of axes that give an array the configuration's counts, the likeliest first. There is at least one. */
export function ordersByCounts(
  array: NdArray,
  { path, fields, configured }: RadarDraft,
  isMatlab: boolean,
): AxisName[][] {
  const { samples, loops = 1, txCount = 1, rxCount = 1 } = fields as Partial<FmcwFile>;
  const shape = (array.isStack ? array.shape.slice(0, -1) : array.shape).filter((length) => length > 1);
  const counts = {
    sample: samples,
    loop: loops,
    chirp: loops * txCount,
    tx: txCount,
    rx: rxCount,
    channel: txCount * rxCount,
  };
  const namesFor = (length: number): AxisName[] => [
    'frame',
    ...(Object.keys(counts) as (keyof typeof counts)[]).filter(
      (name) => counts[name] === length && (txCount > 1 || !['chirp', 'channel'].includes(name)),
    ),
    ...(length === 2 && !array.isComplex ? ['iq' as const] : []),
  ];
  const covers = (names: AxisName[], count: number, ...ways: AxisName[]): boolean =>
    names.filter((name) => ways.includes(name)).length === Number(count > 1);
  const orders =
    shape.length > MOST_AXES
      ? []
      : shape.reduce<AxisName[][]>(
          (starts, length) => cross(starts, namesFor(length), (start, name) => [...start, name]),
          [[]],
        );
  const whole = orders.filter(
    (names) =>
      new Set(names).size === names.length &&
      covers(names, Infinity, 'sample') &&
      covers(names, loops, 'loop', 'chirp') &&
      covers(names, txCount, 'tx', 'chirp', 'channel') &&
      covers(names, rxCount, 'rx', 'channel'),
  );
  if (whole.length > 0) return sort(whole, (names) => strangeness(names, isMatlab));
  // A long row of real numbers may as well hold I and Q in turn.
  const isRealSampled = configured?.isRealSampled ?? false;
  if (shape.length === 1 && (array.isComplex || isRealSampled)) return [['frame', 'loop', 'tx', 'rx', 'sample']];
  const hasIqAxis = !array.isComplex && !isRealSampled && shape.at(-1) === 2;
  const shared =
    array.isComplex || isRealSampled || hasIqAxis
      ? ordersSharingAxes(hasIqAxis ? shape.slice(0, -1) : shape, counts)
      : [];
  if (shared.length > 0)
    return sort(shared, (names) => strangeness(names, isMatlab)).map((names) => (hasIqAxis ? [...names, 'iq'] : names));
  const cause = `its ${samples} samples, ${loops} loops, ${txCount} TX and ${rxCount} RX do not fit ${describeArray(array)}. Give the configuration that it was recorded with, or a radar file.`;
  throw new ImportQuestion(path, cause, { needs: 'parameters', array: summaryOf(array) });
}

/**
 * How often an order runs against the radar's own or against its reverse, and more where the frames are not slowest.
 * The container's habit breaks a tie, and scores 0.
 */
export function strangeness(names: AxisName[], isMatlab: boolean): number {
  const ranks = names.flatMap((name) => RANKS[name] ?? []);
  const against = (order: number[]): number => sum(pairs(order), ([slower, faster]) => Number(slower > faster));
  const [forward, backward] = [against(ranks), against(ranks.toReversed())];
  const isIqInside = names.slice(0, -1).includes('iq');
  const slowestFirst = (isMatlab ? names.toReversed() : names).filter((name) => name !== 'iq');
  const place = slowestFirst.indexOf('frame');
  const frameCost = place <= 0 ? 0 : place === slowestFirst.length - 1 ? FRAME_COSTS.fastest : FRAME_COSTS.inside;
  const turns = Math.min(forward + (isMatlab ? 0.5 : 0), backward + (isMatlab ? 0 : 0.5));
  return turns + Number(isIqInside) + frameCost;
}
