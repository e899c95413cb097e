import { range } from 'd3-array';
import { FileError } from '@main/domain/errors';
import type { FmcwFile } from '@main/domain/radar-file';
import { areOrthogonal } from '../arrays/antennas';
import { bitsOf, BY_RADAR_FILE, type ChirpSpan, type Profile, type Setup, type Subframe } from './setup';

/** The evenly spaced chirps of a subframe. */
export interface Loop extends Pick<FmcwFile, 'txCodes' | 'chirpPeriodS'> {
  profile: Profile;
  /** From 1, in the order of the virtual channels; null where the place that a chirp comes from is not known. */
  transmitters: (number | null)[];
  loops: number;
  loopPeriodS: number;
  /** All that the subframe sends, which is more than the loops hold where only its first burst is read. */
  chirpCount: number;
}

/** Who sends in a chirp, and who of them with the sign flipped. */
interface Slot {
  txMask: number;
  flipMask: number;
}

const MOST_CHIRPS = 512;

/** Transmitters are counted from the chirps, as more may be enabled than are used. */
export function loopOf(path: string, setup: Setup, subframe: Subframe, warnings: string[]): Loop {
  const { profile, slots } = chirpsOf(path, setup, subframe);
  const round = shortestRound(slots, setup.flips !== undefined);
  const chirpPeriodS = profile.idleS + profile.rampS;
  const rounds = (subframe.loops * slots.length) / round.length;
  const { count, periodS, chirpOffset } = subframe.bursts ?? { count: 1, periodS: 0, chirpOffset: 0 };
  const chirpCount = count * rounds * round.length;
  const loop = { profile, ...transmittersOf(round, warnings), chirpCount, loopPeriodS: round.length * chirpPeriodS };
  if (count === 1) return { ...loop, loops: rounds };
  if (chirpOffset !== 0) throw new FileError(path, `its bursts use different chirps. ${BY_RADAR_FILE}`);
  if (rounds === 1) return { ...loop, loops: count, loopPeriodS: periodS, chirpPeriodS };
  warnings.push(`Each frame has ${count} bursts with pauses between them, which would blur speeds. The first is read.`);
  return { ...loop, loops: rounds };
}

function chirpsOf(path: string, setup: Setup, subframe: Subframe): { profile: Profile; slots: Slot[] } {
  const { first, last } = subframe;
  if (!(first <= last && last - first < MOST_CHIRPS))
    throw new FileError(path, `its frame runs from chirp ${first} to ${last}, which no radar can send.`);
  const chirps = range(first, last + 1).map((index) => {
    const covers = (span: ChirpSpan): boolean => span.first <= index && index <= span.last;
    const chirp = setup.chirps.findLast(covers);
    if (!chirp) throw new FileError(path, `its frame uses chirp ${index}, which it does not define.`);
    const profileId = subframe.profile ?? chirp.profile;
    const profile = setup.profiles.findLast(({ id }) => id === profileId);
    if (!profile) throw new FileError(path, `its chirps use profile ${profileId}, which it does not define.`);
    const flipMask = chirp.txMask & (setup.flips?.findLast(covers)?.txMask ?? 0);
    return { ...chirp, profile, flipMask, phases: setup.shifts?.findLast(covers)?.phases };
  });
  const sent = chirps.flatMap(({ txMask, phases, profile }) =>
    bitsOf(txMask).map((bit) => [bit, phases?.[bit] ?? 0, profile.phases?.[bit] ?? 0]),
  );
  if (new Set(sent.map(String)).size > new Set(sent.map(([bit]) => bit)).size)
    throw new FileError(
      path,
      "a transmitter's phase changes from chirp to chirp (DDM or a swept beam), which is not read. Record with TDM or BPM.",
    );
  // Profiles that differ only in power or gain make the same chirp.
  const shapes = new Set(chirps.map(({ profile }) => JSON.stringify({ ...profile, id: 0, phases: [] })));
  if (shapes.size > 1 || chirps.some(({ isVaried }) => isVaried))
    throw new FileError(path, `the chirps of its frame are not all alike. ${BY_RADAR_FILE}`);
  return { profile: chirps[0].profile, slots: chirps.map(({ txMask, flipMask }) => ({ txMask, flipMask })) };
}

/** A loop may go through its transmitters several times. Where no signs are known, like chirps may still differ in them. */
function shortestRound(slots: Slot[], areSignsKnown: boolean): Slot[] {
  if (!areSignsKnown && slots.some(({ txMask }) => bitsOf(txMask).length > 1)) return slots;
  const keys = slots.map(({ txMask, flipMask }) => `${txMask} ${flipMask}`);
  const repeatsEvery = (length: number): boolean =>
    keys.length % length === 0 && keys.every((key, index) => key === keys[index % length]);
  return slots.slice(0, range(1, slots.length).find(repeatsEvery));
}

function transmittersOf(round: Slot[], warnings: string[]): Pick<Loop, 'transmitters' | 'txCodes'> {
  const senders = round.map(({ txMask }) => bitsOf(txMask));
  if (senders.every(({ length }) => length === 1) && !round.some(({ flipMask }) => flipMask))
    return { transmitters: senders.map(([bit]) => bit + 1) };
  const used = [...new Set(senders.flat())];
  const txCodes = round.flatMap(({ txMask, flipMask }) =>
    used.map((bit) => ((txMask >> bit) & 1) - 2 * ((flipMask >> bit) & 1)),
  );
  if (used.length === round.length && areOrthogonal(txCodes, used.length))
    return { transmitters: used.map((bit) => bit + 1), txCodes };
  if (round.length > 1) {
    warnings.push(
      "Transmitters send together, and the configuration gives no signs that part them: azimuth comes from the receivers of each loop's first chirp alone. Give the signs as txCodes.",
    );
  }
  return { transmitters: round.map((_, slot) => (slot === 0 ? 1 : null)) };
}
