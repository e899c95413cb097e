import { statSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { clamp } from '@main/domain/axis';
import { InputError } from '@main/domain/errors';
import type { RadarFile } from '@main/domain/radar-file';
import type { Frame } from '@main/domain/recording';
import { findChirpDirection } from '@main/signal/pulse-focus';
import { numbersOfSeries } from '../camera/names';
import { type ArrayFile, type NdArray, product, summaryOf } from '../containers/nd-array';
import { withArrayFile } from '../containers/open';
import { ImportQuestion, type RecordingFinding, type Source } from '../format';
import { ticksOf } from '../gaps';
import { spread } from '../listing';
import { findCorrections } from '../sample-checks';
import { makeSource } from '../source';
import type { NamingRules } from './axes';
import { completed } from './completion';
import { askForRadar, radarFileFor } from './fields';
import { fittingLayout, type Layout, layoutOf } from './layout';
import { ownParameters } from './own-parameters';
import { radarOf } from './radar';
import { checkRadarDraft, type RadarDraft } from './radar-file';
import { type ArraySettings, arrayRecording, askOnMisfit, seriesLayout } from './recording';
import { settled } from './settle';
import { chooseArray, readReplica } from './variable';
import { scheduleOf } from './schedule';

export const ARRAYS_ID = 'arrays';

// The first frames are checked for NaNs up to this many numbers in all; the others are checked whenever they are read.
const CHECKED_VALUES = 2 ** 22;
const CHECKED_FRAMES = 64;
const CHIRP_FRAMES = 8;

export interface ArrayFiles {
  root: string;
  /** One file with all the frames, or a series with one frame each. */
  files: string[];
  draft?: RadarDraft;
  variable?: string;
}

export type ArrayFinding = Omit<RecordingFinding, 'name' | 'labels'>;

/** Files taken for a series each hold several frames, and so are recordings of their own. */
export class NotASeries extends InputError {}

export async function inspectArrays({ root, files, draft, variable }: ArrayFiles): Promise<ArrayFinding> {
  const path = join(root, files[0]);
  const warnings = [...(draft?.warnings ?? [])];
  const isOneOfSeries = files.length > 1;
  // The sample type is needed before the file can be opened, and so before the rest is checked.
  const raw = draft?.fields.dataType === undefined ? {} : checkRadarDraft(draft);

  return withArrayFile(path, raw, async (file) => {
    const rules = { dropsTrailingAxes: file.dropsTrailingAxes ?? false, isOneOfSeries };
    const own = ownParameters(file);
    const fileFor = (candidate: NdArray, notes: string[] = []): RadarFile => {
      if (!draft) throw askForRadar(path, candidate, own, rules.dropsTrailingAxes);
      const given = radarFileFor(candidate, draft, own, rules.dropsTrailingAxes, notes);
      return askOnMisfit(path, candidate, given, () => completed(given, candidate, rules, notes));
    };
    const array = chooseArray(file, path, variable ?? draft?.fields.variable, (candidate) =>
      fits(candidate, fileFor, rules),
    );
    const given = fileFor(array, warnings);
    // Where the board is still a question, the radar file that is offered must not answer it.
    const offered = draft?.configured?.boards?.basis === 'unknown' ? { ...given, board: undefined } : given;
    const replica = given.kind === 'pulsed' ? await readReplica(given, file, path, draft?.folder ?? root) : undefined;
    const radarFile = askOnMisfit(path, array, offered, () => settled(given, array, rules, draft, warnings, replica));
    const layout = askOnMisfit(path, array, radarFile, () => layoutOf(array, radarFile, rules));
    if (isOneOfSeries && layout.frameCount > 1) throw new NotASeries(`${path} holds more than one frame.`);
    const radar = askOnMisfit(path, array, radarFile, () => radarOf(radarFile, layout, warnings, replica));
    warnings.push(...layout.warnings);

    const reading = { radarFile, array: summaryOf(array) };
    const whole = isOneOfSeries ? await wholeFiles(root, files, reading, warnings) : files;
    const frameCount = isOneOfSeries ? whole.length : layout.frameCount;
    const description = {
      radar,
      frameCount,
      framePeriodS: radarFile.framePeriodS ?? cpiPeriodS(radarFile, layout),
      ticks: isOneOfSeries ? ticksOf(numbersOfSeries(whole), warnings) : undefined,
      ...askOnMisfit(path, array, radarFile, () => scheduleOf(radarFile, radar, frameCount)),
    };
    const settings: ArraySettings = { ...reading, description, isSeries: isOneOfSeries, corrections: {} };
    const source = makeSource({ format: ARRAYS_ID, root, files: whole, part: array.name || undefined, settings });
    settings.corrections = await checkFrames(source, layout, warnings, file);
    await settleChirp(source, warnings, file);
    source.heldBytes = file.unpackedBytes?.() || undefined;
    const kind = radar.kind === 'pulsed' ? 'pulsed' : 'fmcw';
    return { kind, formatTitle: file.title, source, description, ...reading, warnings };
  });
}

/** An array that the radar file cannot be checked against yet may still be the one that is meant. */
function fits(array: NdArray, fileFor: (array: NdArray) => RadarFile, rules: NamingRules): boolean {
  try {
    const radarFile = fileFor(array);
    const layout = fittingLayout(array, radarFile, rules);
    return radarFile.kind === 'pulsed' ? !!layout?.isComplex && array.name !== radarFile.replica : !!layout;
  } catch (error) {
    if (error instanceof ImportQuestion) return false;
    throw error;
  }
}

function cpiPeriodS(file: RadarFile, { hopPulses }: Layout): number | undefined {
  return hopPulses && file.kind === 'pulsed' && !Array.isArray(file.priS) ? hopPulses * file.priS : undefined;
}

/** Where the radar file leaves the chirp's direction open, the data decides. Changes the source's settings to match. */
async function settleChirp(source: Source<ArraySettings>, warnings: string[], first: ArrayFile): Promise<void> {
  const { radarFile, description } = source.settings;
  const { radar, frameCount } = description;
  if (radar.kind !== 'pulsed' || radarFile.kind !== 'pulsed' || radarFile.waveform || radarFile.replica) return;
  const recording = arrayRecording(source, source.files.length === 1 ? first : undefined);
  const affordable = Math.floor(CHECKED_VALUES / (2 * radar.channels * radar.pulses * radar.samples));
  async function* frames(): AsyncGenerator<Frame> {
    for (const index of spread(frameCount, clamp(affordable, 2, CHIRP_FRAMES)).reverse())
      yield recording.readFrame(index);
  }
  if ((await findChirpDirection(radar, frames())) !== 'down-chirp') return;
  radar.waveform = radarFile.waveform = 'down-chirp';
  warnings.push('The echoes focus with a down-chirp and not with an up-chirp, so "waveform" is set to that.');
}

/** Only files whose size is unlike the first's are opened. A recorder that was stopped leaves a partial last one. */
async function wholeFiles(
  root: string,
  files: string[],
  reading: Pick<ArraySettings, 'array' | 'radarFile'>,
  warnings: string[],
): Promise<string[]> {
  const usualSize = statSync(join(root, files[0])).size;
  for (const [index, name] of files.entries()) {
    const path = join(root, name);
    const { size } = statSync(path);
    if (size === usualSize) continue;
    try {
      await withArrayFile(path, reading.radarFile, (file) => seriesLayout(file, path, reading, true));
    } catch (error) {
      if (!(error instanceof InputError) || index < files.length - 1 || size > usualSize) throw error;
      warnings.push(`The last frame is partial and is dropped. ${error.message}`);
      return files.slice(0, -1);
    }
  }
  return files;
}

async function checkFrames(
  source: Source<ArraySettings>,
  layout: Layout,
  warnings: string[],
  first: ArrayFile,
): Promise<ArraySettings['corrections']> {
  const { radarFile, description } = source.settings;
  const { radar, frameCount } = description;
  const recording = arrayRecording(source, source.files.length === 1 ? first : undefined);
  const affordable = Math.floor(CHECKED_VALUES / (2 * product(Object.values(layout.lengths))));
  const leading = range(Math.min(frameCount, clamp(affordable, 1, CHECKED_FRAMES)));
  // Corrections are judged on the last frame, as a radar's first is often still settling.
  let frame;
  for (const index of new Set([...leading, frameCount - 1])) frame = await recording.readFrame(index);
  if (radarFile.kind === 'processed' || frame?.kind !== 'samples') return {};
  const chirpSamples = radar.kind === 'fmcw' && layout.isComplex ? radar.samples : undefined;
  const found = findCorrections(frame.iq, { ...radarFile, isComplex: layout.isComplex, chirpSamples });
  warnings.push(...found.warnings);
  return found.corrections;
}
