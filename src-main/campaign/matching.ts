// Which of a colleague's recordings and classes are ours, and when two things in a recording are at one place.
import { turnOf } from '@main/domain/axis';
import { isSameState, type Item } from '@main/domain/campaign/work';
import type { Spot } from '@main/domain/detection/verdict';
import { InputError } from '@main/domain/errors';
import { isSameObject } from '@main/domain/labels/label';
import { toGround, type RadarBox } from '@main/domain/place';
import { gridOfRadar } from '@main/detect/grid';
import type { HandedRecording, HandOver } from '@main/formats/hand-over';
import { stateOfItem } from '@main/library/campaign/items';
import type { SharedClass } from '@main/library/labels/classes';
import type { Library } from '@main/library/library';
import { findOutdated } from '@main/library/recordings/outdated';
import { findRecording, type RecordingDetails } from '@main/library/recordings/recordings';
import { withSameData } from '@main/library/recordings/repeats';
import { gapsInCells, isSamePlace } from '@main/review/same-place';
import { cubeAxes } from '@main/signal/rad-cube';
import { isDeepStrictEqual } from 'node:util';
import type { Separation } from './pairing';

/** The same data, whatever its name and place. Labels are in metres, so both must also read it as the same radar. */
export function findSame(library: Library, theirs: HandedRecording): RecordingDetails {
  const copies = withSameData(library, theirs).map(({ id }) => findRecording(library, id));
  const alike = copies.filter(({ description }) => isDeepStrictEqual(description?.radar, theirs.radar));
  const ours = alike.find(({ name }) => name === theirs.name) ?? alike.at(0);
  if (ours && !!findOutdated(library, ours.id) !== !!theirs.isOutdated)
    throw new InputError('Only one of you has read it again since the update. When both have, merge a new hand-over.');
  if (ours) return ours;
  const why = copies.length > 0 ? 'Yours is read with other radar parameters' : 'This library lacks that recording';
  throw new InputError(`${why}. Import it as they did, then merge again.`);
}

export function requireFrames({ kind, frameCount }: RecordingDetails, items: Item[]): void {
  const isStray = (item: Item): boolean =>
    Number(stateOfItem(item)?.frame) >= frameCount ||
    (item.kind === 'labels' && kind !== 'fmcw') ||
    (item.kind === 'verdicts' && kind === 'crops');
  if (items.some(isStray))
    throw new InputError('It lies on frames that yours does not have. Import it as they did, then merge again.');
}

export const isSameName = (one: { name: string }, other: { name: string }): boolean =>
  one.name.toLowerCase() === other.name.toLowerCase();

/**
 * Our key for each of theirs. A class is ours if it has the same key, which outlasts renaming, or else the same name.
 * Two classes that they keep apart never become one of ours, or they would go back as one.
 */
export function matchClasses(own: SharedClass[], theirs: HandOver['classes']): Map<string, string> {
  const unclaimed = own.filter(({ key }) => !theirs.some((one) => one.key === key && !one.isRemoved));
  const keyFor = (their: SharedClass): string =>
    (own.find(({ key }) => key === their.key) ?? unclaimed.find((one) => isSameName(one, their)) ?? their).key;
  return new Map(theirs.map((one) => [one.key, keyFor(one)]));
}

export function separationIn({ description }: RecordingDetails): Separation {
  const radar = description?.radar;
  const grid = radar && gridOfRadar(radar);
  const turnMps = radar?.kind === 'pulsed' || !radar ? Infinity : turnOf(cubeAxes(radar).velocity);
  return (kind, one, other) => {
    if (kind === 'labels') {
      const [first, second] = [one, other] as unknown as RadarBox[];
      if (!isSameObject(first, second, turnMps)) return undefined;
      const [from, to] = [first, second].map(toGround);
      // A metre a second counts as a metre.
      return Math.hypot(to.rightM - from.rightM, to.forwardM - from.forwardM, first.velocityMps - second.velocityMps);
    }
    if (kind !== 'verdicts' || !grid) return kind !== 'comments' && isSameState(one, other) ? 0 : undefined;
    const [first, second] = [one, other].map((state) => ({ azimuthDeg: null, ...state }) as Spot);
    return isSamePlace(grid, first, second) ? Math.hypot(...gapsInCells(grid, first, second)) : undefined;
  };
}
