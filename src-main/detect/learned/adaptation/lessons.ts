import { clamp, valueAt } from '@main/domain/axis';
import type { Status } from '@main/domain/detection/verdict';
import type { Report } from '@main/domain/progress';
import type { Frame } from '@main/domain/recording';
import { spreadOver } from '@main/domain/select';
import type { Model } from '@main/learning/model';
import { randomFor } from '@main/learning/trainer';
import { cpiOf, pulsedRangeAxis, velocityOf } from '@main/signal/pulse-axes';
import { max, mean, range } from 'd3-array';
import { cellsApart } from '../../pulsed/doppler-filters';
import type { Hit } from '../../pulsed/hits';
import type { Swath } from '../../pulsed/swath';
import { viewerOf } from '../../pulsed/views';
import { stackInputs } from '../front-end/inputs';
import { type Candidate, whitenedFrontEnd } from '../front-end/whitened';
import { evenlySpaced } from '../training/formations';
import { candidateOf, plant, PRIOR_ODDS } from '../training/planting';

/** What the network made of one cell, which is all that its adapter needs. */
export interface Lesson {
  state: Float32Array;
  opinion: Float32Array;
  tests: Float32Array;
  logit: number;
  isCluttered: boolean;
}

export interface Lessons {
  /** Simulated targets in the recording's own cells, and how many were planted. */
  targets: Lesson[];
  planted: number;
  /** The recording's cells as they are, less those of lasting targets; and those that a reviewer called false. */
  unknown: Lesson[];
  falseAlarms: Lesson[];
  /** Of a false alarm, in all the frames that were read. */
  chances: number;
  clutteredShare: number;
}

export interface Teaching {
  frameCount: number;
  /** Nothing for a frame that is not to be learnt from. */
  readFrame(frame: number): Promise<Frame | undefined>;
  /** Frames that a review says something about, and what. */
  review?: { frames: number[]; statusOf(spot: { frame: number; rangeM: number; velocityMps: number }): Status };
}

/** The work stays within these, however long the recording is. Samples are those of compressed CPIs. */
const BUDGET = { chances: 60_000, samples: 4e6, planted: 6000, plantedSamples: 8e6, reviewedSamples: 16e6 };
/** Frames are read so many in a row, to see what lasts. */
const FRAMES_IN_A_ROW = 4;
const STRONG_SHARE = 0.03;
/** A planted target's hit lies within a cell of it, and is grouped with crossings no further off than this. */
const PLANTED_REACH_CELLS = 4;
/**
 * A hit lasts if the other frames of its row have hits this near whose log likelihood ratios average this much. A frame
 * without one counts against it, and no single frame counts for more than the most.
 */
const LASTING = {
  rangeCells: 2,
  dopplerCells: 1,
  meanNepers: 4.5,
  missedNepers: -2,
  mostNepers: 6,
};

function rowsOf({ frameCount, review }: Teaching, wanted: number, mostReviewed: number): number[][] {
  const reviewed = spreadOver(review?.frames ?? [], mostReviewed);
  const own = spreadOver(range(0, frameCount, FRAMES_IN_A_ROW), Math.ceil(wanted / FRAMES_IN_A_ROW)).map((first) =>
    range(first, Math.min(frameCount, first + FRAMES_IN_A_ROW)),
  );
  const taken = new Set(own.flat());
  return [...own, ...reviewed.filter((frame) => !taken.has(frame)).map((frame) => [frame])];
}

/** Shows the network some of a recording's frames, as they are and with simulated targets added. */
export async function gatherLessons(
  swath: Swath,
  network: Model,
  teaching: Teaching,
  seed: number,
  report: Report,
): Promise<Lessons> {
  const { radar, tested, margin, step, cell } = swath;
  const [{ viewsOf }, { optics, look, chances, reach }] = [viewerOf(swath), whitenedFrontEnd(swath)];
  // Planted targets stay out of each other's reference cells, or the network would learn to look for them there.
  const spacingCells = Math.min(reach, tested.end - tested.first) / cell;
  const beams = radar.channels > 1 ? 2.5 * radar.channels : 1;
  const frameSamples = (beams * radar.pulses * radar.samples) / step;
  const wanted = Math.max(1, Math.min(BUDGET.chances / chances / beams, BUDGET.samples / frameSamples));
  const rows = rowsOf(teaching, wanted, Math.ceil(BUDGET.reviewedSamples / frameSamples));
  const perPlanting = (beams * (tested.end - tested.first)) / cell / spacingCells;
  const plantings = Math.min(BUDGET.planted / perPlanting, BUDGET.plantedSamples / frameSamples) / rows.flat().length;
  const lessons: Lessons = { targets: [], planted: 0, unknown: [], falseAlarms: [], chances: 0, clutteredShare: 0 };
  const [random, axis] = [randomFor(seed, 'planting'), pulsedRangeAxis(radar)];
  let owed = 0;

  for (const [done, row] of rows.entries()) {
    await report({ stage: 'Learning the background', fraction: (0.7 * done) / rows.length });
    const seen: Seen[] = [];
    for (const frame of row) {
      const read = await teaching.readFrame(frame);
      if (!read) continue;
      const ofFrame = cpiOf(radar, read);
      for (const view of viewsOf(ofFrame.iq).views) {
        const cpi = view.cpi();
        const { candidates, backgrounds, clutteredShare, inTheClear, inEvenClutter } = look(cpi);
        const [own, found]: Candidate[][] = [candidates(), []];
        for (owed += clamp(plantings, 0, cpi.gates); owed > 0; owed--) {
          const scene = plant(
            optics,
            cpi,
            backgrounds,
            evenlySpaced(swath, spacingCells, STRONG_SHARE, random),
            random,
          );
          const proposed = look(scene.cpi).candidates(undefined, (sample) =>
            scene.targets.some(({ delay }) => Math.abs(sample - delay) <= PLANTED_REACH_CELLS * cell),
          );
          found.push(...scene.targets.flatMap((target) => candidateOf(optics, proposed, target) ?? []));
          lessons.planted += scene.targets.length;
        }
        const judged = await lessonsOf(network, [...own, ...found]);
        lessons.targets.push(...judged.slice(own.length));
        own.forEach(({ hit }, index) => {
          const spot = {
            frame,
            rangeM: valueAt(axis, hit.sample - margin),
            velocityMps: velocityOf(ofFrame.radar, hit.cycles),
          };
          const status = teaching.review?.statusOf(spot) ?? 'unreviewed';
          const lesson = judged[index];
          // The network doubts a target at the clutter's speed, which looks like a spike. Where none is seen, a classical score counts.
          const classical = lesson.isCluttered ? Math.max(inTheClear(hit), inEvenClutter(hit)) : 0;
          const nepers = Math.max(lesson.logit - Math.log(PRIOR_ODDS), classical * Math.LN10);
          seen.push({ frame, hit, lesson, nepers, status });
        });
        lessons.chances += chances;
        lessons.clutteredShare += chances * clutteredShare();
      }
    }
    const likely = seen.filter(({ nepers }) => nepers > 0);
    for (const sighted of seen) {
      const { lesson, status } = sighted;
      if (status === 'false-alarm') lessons.falseAlarms.push(lesson);
      if (status === 'unreviewed' && !lasts(swath, sighted, row, likely)) lessons.unknown.push(lesson);
    }
  }
  return { ...lessons, clutteredShare: lessons.clutteredShare / lessons.chances };
}

interface Seen {
  frame: number;
  hit: Hit;
  lesson: Lesson;
  /** Its log likelihood ratio. */
  nepers: number;
  status: Status;
}

/** A target that is in every CPI would otherwise be learnt as background, however faint it is in each. */
function lasts({ radar, cell }: Swath, { frame, hit }: Seen, row: number[], likely: Seen[]): boolean {
  const near = likely.filter(
    (other) =>
      Math.abs(other.hit.sample - hit.sample) <= LASTING.rangeCells * cell &&
      cellsApart(radar, other.hit.cycles, hit.cycles) <= LASTING.dopplerCells,
  );
  const nepersIn = (other: number): number => {
    const nepers = max(near, (seen) => (seen.frame === other ? seen.nepers : undefined));
    return Math.min(LASTING.mostNepers, nepers ?? LASTING.missedNepers);
  };
  return (
    (mean(
      row.filter((other) => other !== frame),
      nepersIn,
    ) ?? 0) > LASTING.meanNepers
  );
}

async function lessonsOf(network: Model, candidates: Candidate[]): Promise<Lesson[]> {
  if (candidates.length === 0) return [];
  const inputs = stackInputs(candidates.map((candidate) => candidate.inputs()));
  const { logits, state, opinion } = await network.predict(inputs, 256);
  const rowOf = (values: Float32Array, index: number): Float32Array => {
    const width = values.length / candidates.length;
    return values.subarray(index * width, (index + 1) * width);
  };
  return candidates.map(({ isCluttered }, index) => ({
    state: rowOf(state, index),
    opinion: rowOf(opinion, index),
    tests: rowOf(inputs.tests, index),
    logit: logits[index],
    isCluttered,
  }));
}
