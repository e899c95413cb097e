import { cross, sum } from 'd3-array';
import { FileError } from '@main/domain/errors';
import { centreHz, SPEED_OF_LIGHT_MPS } from '@main/domain/radar';
import { type CaptureLayout, type FmcwFile, fmcwFileSchema } from '@main/domain/radar-file';
import { evenScale } from '../arrays/antennas';
import { describeIssues } from '../text';
import { type BoardClue, boardClueOf } from './boards';
import type { Beliefs } from './checks';
import { chirpBytes } from './chirps';
import { type Loop, loopOf } from './loop';
import { bitsOf, type Setup } from './setup';

export const CAPTURE_AXES: FmcwFile['axes'] = ['frame', 'loop', 'tx', 'rx', 'sample'];

export interface Parameters {
  /** Of the first subframe, on the likeliest board. */
  radarFile: FmcwFile;
  /** Their `headerBytes` count from the frame's start. */
  laterSubframes?: FmcwFile[];
  /** Absent where the places of the antennas are given. */
  boards?: BoardClue;
  expected: Beliefs['expected'];
  plannedFrames?: number;
  /** For a capture, but not for an array that was made of one. */
  refusal?: FileError;
  warnings: string[];
}

const MOST_SUBFRAMES = 4;

const tidy = (value: number): number => Number(value.toPrecision(10));

export function parametersOf(path: string, setup: Setup): Parameters {
  const { rxMask, bitsCode, formatCode, subframes } = setup;
  if (![0, 1, 2].includes(formatCode))
    throw new FileError(path, `ADC format ${formatCode} is not real, complex 1x or complex 2x.`);
  if (subframes.length === 0 || subframes.length > MOST_SUBFRAMES)
    throw new FileError(path, `a frame has 1 to ${MOST_SUBFRAMES} subframes, and not ${subframes.length}.`);
  const warnings = [...(setup.warnings ?? [])];
  const loops = subframes.map((subframe) => loopOf(path, setup, subframe, warnings));
  const [captureLayout, rxCount, isReal] = [layoutOf(setup), bitsOf(rxMask).length, formatCode === 0];
  const sizes = loops.map(
    ({ chirpCount, profile: { samples } }) =>
      chirpCount * chirpBytes({ layout: captureLayout ?? 'two-lane', isReal, samples, rxCount }),
  );
  const boards = setup.antennas?.places ? undefined : boardClueOf(path, setup, loops);

  const [radarFile, ...laterSubframes] = loops.map((loop, index) => {
    const { profile, transmitters, txCodes, chirpPeriodS } = loop;
    if (profile.slopeHzPerS < 0) throw new FileError(path, 'falling chirps are not read.');
    const isPart = loops.length > 1 || loop.chirpCount > loop.loops * transmitters.length;
    const sweep = {
      startHz: tidy(profile.startHz + profile.slopeHzPerS * profile.adcStartS),
      slopeHzPerS: tidy(profile.slopeHzPerS),
      sampleRateHz: tidy(profile.sampleRateHz),
      samples: profile.samples,
    };
    const fields = {
      kind: 'fmcw',
      axes: CAPTURE_AXES,
      ...sweep,
      loopPeriodS: tidy(loop.loopPeriodS),
      framePeriodS: tidy(sum(subframes, ({ periodS }) => periodS)),
      loops: loop.loops,
      txCount: transmitters.length,
      rxCount,
      ...antennaFields(path, setup, loop, boards, SPEED_OF_LIGHT_MPS / centreHz(sweep)),
      ...(txCodes && { txCodes }),
      ...(chirpPeriodS && { chirpPeriodS: tidy(chirpPeriodS) }),
      adcBits: 12 + 2 * bitsCode,
      ...(isReal && { isRealSampled: true }),
      ...(formatCode === 2 && { isHalfSpectrum: true }),
      ...(isPart && { frameBytes: sum(sizes) }),
      ...(index > 0 && { headerBytes: sum(sizes.slice(0, index)) }),
    };
    const result = fmcwFileSchema.safeParse(fields, { reportInput: true });
    if (result.success) return result.data;
    throw new FileError(path, `by this configuration, ${describeIssues(result.error)}.`);
  });
  const expected = { captureLayout, swapIq: setup.isQFirst };
  const refusal = setup.streamFault ? new FileError(path, setup.streamFault) : undefined;
  return { radarFile, laterSubframes, boards, expected, plannedFrames: setup.frames || undefined, refusal, warnings };
}

function antennaFields(
  path: string,
  { rxMask, antennas = { rxPerTx: 0 } }: Setup,
  { transmitters }: Loop,
  boards: BoardClue | undefined,
  wavelengthM: number,
): Partial<FmcwFile> {
  const { rxPerTx, places, isMetric, gains, rangeBiasM } = antennas;
  const receivers = bitsOf(rxMask).map((bit) => bit + 1);
  /** A list covers the whole board, or else just the channels in use. */
  function perChannel<Item>(items: Item[], what: string): Item[] {
    const picked = cross(transmitters, receivers, (tx, rx) => items[((tx ?? 1) - 1) * rxPerTx + rx - 1]);
    if (picked.every(Boolean)) return picked;
    if (items.length === picked.length) return items;
    throw new FileError(path, `it gives ${items.length} ${what}, which do not cover the antennas that it uses.`);
  }
  const corrections = {
    ...(gains && !boards?.ownsSigns && { channelGains: perChannel(gains, 'channel corrections').flat() }),
    ...(rangeBiasM && { rangeBiasM }),
  };
  const skipsReceivers = receivers.some((number, index) => number !== index + 1);
  const used = { transmitters, ...(skipsReceivers && { receivers }), ...corrections };
  if (!places) return { board: boards?.candidates[0], ...used };
  const spots = perChannel(places, 'antenna places');
  const scaled = (place: number): number => (isMetric ? evenScale((2 * place) / wavelengthM) : place) + 0;
  const isPlaced = (channel: number): boolean => transmitters[Math.floor(channel / receivers.length)] !== null;
  return {
    elementPositions: spots.map(({ across }, channel) => (isPlaced(channel) ? scaled(across) : null)),
    elementHeights: spots.map(({ up }) => scaled(up)),
    ...used,
  };
}

function layoutOf({ device = '', layout }: Setup): CaptureLayout | undefined {
  if (layout !== 'rdif' && /(16|18|64|68|29)(\d\d|xx|\dx)/i.test(device)) return 'two-lane';
  return layout ?? (/(12|14|22)(\d\d|xx)/i.test(device) ? 'four-lane' : undefined);
}
