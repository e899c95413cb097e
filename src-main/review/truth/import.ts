import { wholeSpan, wrapAroundZero, DEGREES_PER_RADIAN } from '@main/domain/axis';
import { FileError, InputError } from '@main/domain/errors';
import { truthObjectSchema, type TruthObject, type TruthSource } from '@main/domain/labels/truth';
import { frameNoun, tickOf, timeOf } from '@main/domain/recording';
import { counted } from '@main/domain/wording';
import { extensionOf } from '@main/formats/listing';
import { readJson } from '@main/formats/text';
import { isOnEarth, type TruthLog } from '@main/formats/truth/log';
import { DATE_EXAMPLE, dateText, DAY_S, momentS } from '@main/formats/truth/times';
import type { Library } from '@main/library/library';
import { openRecording, type OpenRecording } from '@main/library/recordings/open';
import { storeTruth, truthSourceOf } from '@main/library/recordings/truth';
import type { Reference } from '@main/library/references';
import { listRuns } from '@main/library/runs/runs';
import { bisectLeft, bisectRight, extent, max, min, range } from 'd3-array';
import { basename } from 'node:path';
import { catchUp } from '../catch-up';
import { courseOf, isClosingPositive, type Course, type Site } from './course';
import { fitClock } from './fit-clock';
import { readLog } from './inspect';
import { viewOf } from './view';

export interface TruthRequest extends Pick<TruthSource, 'site' | 'bearingDeg' | 'start'> {
  recording: Reference;
  table: string;
  clockOffsetS: number;
  fitClock: boolean;
  fitWithinS: number;
  rangeToleranceM?: number;
  speedToleranceMps?: number;
  farthestM?: number;
  isPartial: boolean;
  add: boolean;
}

interface Placed {
  objects: TruthObject[];
  source: Pick<TruthSource, 'firstFrame' | 'lastFrame' | 'clockOffsetS' | 'isByTime'>;
  warnings: string[];
}

/** What a receiver without corrections is usually good to. */
const GPS_TOLERANCE = { rangeM: 10, velocityMps: 1 };
const MOST_OBJECTS = 2_000_000;

export async function importTruth(
  library: Library,
  given: TruthRequest,
): Promise<{ recording: number; targets: number; frames: number; clockOffsetS?: number; warnings: string[] }> {
  const recording = openRecording(library, given.recording);
  const earlier = truthSourceOf(library, recording.id);
  const {
    site = earlier?.site,
    bearingDeg = earlier?.bearingDeg,
    start = earlier?.start,
    table,
    isPartial,
    add,
  } = given;
  const request = { ...given, site, bearingDeg, start };
  const { objects, source, warnings } =
    extensionOf(table) === '.json' ? asListed(recording, table) : fromLog(library, recording, request);
  if (recording.hasTruth && !add) warnings.push('This replaces the truth that the recording had.');
  const kept =
    add && recording.hasTruth
      ? (earlier ?? { files: [], firstFrame: 0, lastFrame: recording.frameCount - 1 })
      : undefined;
  // Only where every table speaks is a detection that matches none known to be false.
  const covered = kept && {
    firstFrame: Math.max(kept.firstFrame, source.firstFrame),
    lastFrame: Math.min(kept.lastFrame, source.lastFrame),
  };
  const files = [...(kept?.files ?? []), basename(table)];
  storeTruth(
    library,
    recording.id,
    objects,
    { ...source, ...covered, files, site, bearingDeg, start, isPartial },
    { add },
  );
  await catchUp(library);
  const inView = objects.filter(({ isOutOfView }) => !isOutOfView);
  const count = (key: 'track' | 'frame'): number => new Set(inView.map((object) => object[key])).size;
  return {
    recording: recording.id,
    targets: count('track'),
    frames: count('frame'),
    clockOffsetS: source.clockOffsetS,
    warnings,
  };
}

/** A simulator's `truth.json`. */
function asListed({ frameCount, kind }: OpenRecording, path: string): Placed {
  const listed = readJson(path, truthObjectSchema.array());
  const objects = listed.filter(({ frame }) => frame < frameCount);
  if (objects.length === 0)
    throw new FileError(path, `it lists nothing in ${frameNoun(kind)}s 0 to ${frameCount - 1}.`);
  const beyond = listed.length - objects.length;
  const warnings = beyond > 0 ? [`Left out ${counted(beyond, 'object')} past the last ${frameNoun(kind)}.`] : [];
  return { objects, source: { firstFrame: 0, lastFrame: frameCount - 1 }, warnings };
}

function fromLog(library: Library, recording: OpenRecording, request: TruthRequest): Placed {
  const { table: path } = request;
  const log = readLog(path);
  const [view, warnings, isByTime] = [viewOf(recording), log.warnings, log.clock !== 'frames'];
  if (view.grid.range.unit === 'bin')
    throw new InputError(`The ranges of "${recording.name}" are in bins. Give it its radar's parameters first.`);
  const [{ position }] = [...log.tracks.values()][0];
  const usual = position ? GPS_TOLERANCE : { rangeM: 0, velocityMps: 0 };
  const tolerance = {
    rangeM: request.rangeToleranceM ?? usual.rangeM,
    velocityMps: request.speedToleranceMps ?? usual.velocityMps,
  };
  const timesS = frameTimesS(recording, log);
  const courses = coursesOf(recording, log, {
    ...request,
    bearingDeg: request.bearingDeg ?? (view.isScanning ? 0 : undefined),
  });
  const search = {
    courses,
    view,
    timeOf: (frame: number) => timesS[frame],
    tolerance,
    aroundS: request.clockOffsetS,
    withinS: request.fitWithinS,
  };
  const clockOffsetS = request.fitClock
    ? fitClock(library, fittingRun(library, recording), search)
    : request.clockOffsetS;

  // Times that were rounded when they were saved still reach the frames at their ends.
  const slackS = (recording.description.framePeriodS ?? 1e-3) / 2;
  const framesOf = ({ firstS, lastS }: Pick<Course, 'firstS' | 'lastS'>): number[] =>
    range(bisectRight(timesS, firstS + clockOffsetS - slackS), bisectLeft(timesS, lastS + clockOffsetS + slackS));
  const whole = { firstS: min(courses, ({ firstS }) => firstS) ?? 0, lastS: max(courses, ({ lastS }) => lastS) ?? 0 };
  const objects: TruthObject[] = [];
  let [nearestM, farthestM] = [Infinity, -Infinity];
  const numbers = trackNumbers(courses);
  for (const [index, course] of courses.entries()) {
    for (const frame of framesOf(course)) {
      const { isGuessed, ...sight } = course.at(timesS[frame] - clockOffsetS);
      [nearestM, farthestM] = [Math.min(nearestM, sight.rangeM), Math.max(farthestM, sight.rangeM)];
      const seen = view.sightOf(frame, sight);
      if (seen === 'unseen') continue;
      const isOutOfView = isGuessed || seen === 'aside' || sight.rangeM > (request.farthestM ?? Infinity);
      objects.push({
        frame,
        track: numbers[index],
        name: course.name,
        ...sight,
        ...extentsOf(tolerance, sight.rangeM),
        isOutOfView: isOutOfView || undefined,
      });
    }
    if (objects.length > MOST_OBJECTS)
      throw new FileError(
        path,
        `it gives over ${MOST_OBJECTS / 1e6} million places in this recording. Keep fewer targets.`,
      );
  }
  if (nearestM === Infinity) throw new FileError(path, missesInTime(recording, log, whole, timesS, clockOffsetS));
  const inView = new Set(objects.flatMap(({ track, isOutOfView }) => (isOutOfView ? [] : [track])));
  if (inView.size === 0) {
    const { low, high } = wholeSpan(view.grid.range);
    const check = position
      ? 'the site, the bearing and the order of latitude and longitude'
      : 'the units in its headings';
    throw new FileError(
      path,
      `it misses the recording in space: its targets are ${brief(nearestM)} to ${brief(farthestM)} m away, and none is in view of a radar that sees ${brief(Math.max(0, low))} to ${brief(high)} m. Check ${check}.`,
    );
  }
  if (inView.size < courses.length)
    warnings.push(`Never in view during the recording: ${counted(courses.length - inView.size, 'target')}.`);
  const [firstFrame = 0, lastFrame = 0] = isByTime ? extent(framesOf(whole)) : [0, recording.frameCount - 1];
  if (lastFrame - firstFrame + 1 < recording.frameCount)
    warnings.push(
      `The table covers only ${frameNoun(recording.kind)}s ${firstFrame} to ${lastFrame}. The others are left to review.`,
    );
  return { objects, source: { firstFrame, lastFrame, clockOffsetS, isByTime }, warnings };
}

const brief = (value: number): string => Number(value.toPrecision(4)).toLocaleString('en');

function extentsOf({ rangeM, velocityMps }: typeof GPS_TOLERANCE, awayM: number): Partial<TruthObject> {
  return {
    rangeExtentM: 2 * rangeM || undefined,
    velocityExtentMps: 2 * velocityMps || undefined,
    azimuthExtentDeg: 2 * Math.atan2(rangeM, awayM) * DEGREES_PER_RADIAN || undefined,
  };
}

/** The table's own numbers, if they are that. */
function trackNumbers(courses: Course[]): number[] {
  const areNumbers = courses.every(({ name }) => /^(0|[1-9]\d{0,8})$/.test(name));
  return courses.map(({ name }, index) => (areNumbers ? Number(name) : index + 1));
}

function frameTimesS({ name, description, frameCount, kind }: OpenRecording, { clock, tracks }: TruthLog): number[] {
  const hasSpeeds = [...tracks.values()].every((fixes) => fixes.some(({ velocityMps }) => velocityMps !== undefined));
  if (timeOf(description, frameCount - 1) === undefined && !(clock === 'frames' && hasSpeeds)) {
    throw new InputError(
      `Nothing tells how far apart the ${frameNoun(kind)}s of "${name}" are. Give framePeriodS in its radar parameters, or a table by ${frameNoun(kind)} with speeds.`,
    );
  }
  return range(frameCount).map((frame) => timeOf(description, frame) ?? tickOf(description, frame));
}

function coursesOf({ description, frameCount }: OpenRecording, log: TruthLog, request: TruthRequest): Course[] {
  const tracks = [...log.tracks];
  const hasPositions = tracks[0][1][0].position !== undefined;
  const site = hasPositions ? siteOf(request) : undefined;
  const startS = log.clock === 'unix' || log.clock === 'day' ? startOf(request) : 0;
  const lastTick = tickOf(description, frameCount - 1);
  const secondsOf = (at: number): number => {
    if (log.clock !== 'frames') return log.clock === 'day' ? wrapAroundZero(at - startS, DAY_S) : at - startS;
    if (at < frameCount) return timeOf(description, at) ?? tickOf(description, at);
    return (lastTick + at + 1 - frameCount) * (description.framePeriodS ?? 1);
  };
  const timed = tracks.map(([, fixes]) => fixes.map((fix) => ({ ...fix, at: secondsOf(fix.at) })));
  if (isClosingPositive(timed)) {
    log.warnings.push(
      'Its speeds are positive where its ranges shrink, so their sign was turned: here, positive recedes.',
    );
    for (const fix of timed.flat()) fix.velocityMps &&= -fix.velocityMps;
  }
  if (hasPositions && timed.some((fixes) => fixes.every(({ position }) => position?.heightM === undefined)))
    log.warnings.push('Targets with no height are taken to be level with the radar.');
  return tracks.map(([name], index) => courseOf(name, timed[index], site));
}

function siteOf({ table, site, bearingDeg }: TruthRequest): Site {
  if (!site)
    throw new FileError(table, "it gives positions, so the radar's site is needed. Give --site LAT,LON,HEIGHT.");
  const [latitudeDeg, longitudeDeg, heightM] = site;
  if (isOnEarth({ latitudeDeg, longitudeDeg })) return { latitudeDeg, longitudeDeg, heightM, bearingDeg };
  throw new InputError('The site is not on the Earth. Give its latitude first, in decimal degrees.');
}

function startOf({ table, start }: TruthRequest): number {
  if (start === undefined)
    throw new FileError(
      table,
      `its times are by the clock, so the recording's start is needed. Give --start "${DATE_EXAMPLE}", in UTC.`,
    );
  const startS = momentS(start);
  if (startS !== undefined) return startS;
  throw new InputError(`The start "${start}" is not understood. Write it as ${DATE_EXAMPLE}, or as Unix time.`);
}

function fittingRun(library: Library, { id, name }: OpenRecording): ReturnType<typeof listRuns>[0] {
  const run = listRuns(library, id).find(({ state }) => state === 'done');
  if (run) return run;
  throw new InputError(`The clock is fitted to detections. Run a detector on "${name}" first.`);
}

function missesInTime(
  { frameCount, kind }: OpenRecording,
  { clock, tracks }: TruthLog,
  { firstS, lastS }: Pick<Course, 'firstS' | 'lastS'>,
  timesS: number[],
  offsetS: number,
): string {
  const [first = 0, last = 0] = extent([...tracks.values()].flat(), ({ at }) => at);
  if (clock === 'frames')
    return `it misses the recording in time: its ${frameNoun(kind)}s are ${first} to ${last}, and the recording's 0 to ${frameCount - 1}.`;
  const dates = clock === 'unix' ? ` (${dateText(first)} to ${dateText(last)})` : '';
  const check =
    clock === 'seconds'
      ? `Times count from the first ${frameNoun(kind)}: give a clock offset`
      : "Check the recording's start and the time zones";
  return `it misses the recording in time: it has targets from ${brief(firstS + offsetS)} to ${brief(lastS + offsetS)} s${dates}, but none at the ${frameNoun(kind)}s, which run from 0 to ${brief(timesS[frameCount - 1])} s. ${check}.`;
}
