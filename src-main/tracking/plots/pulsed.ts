import { wrapAroundZero } from '@main/domain/axis';
import { FEWEST_HITS } from '@main/domain/detection/track';
import { greatest, range } from 'd3-array';
import { assignLinks, type Link } from '../assignment';
import { correct, type Estimate } from '../core/filter';
import { hitsOf, lastHitOf, ranked, takeIn, type Guessing } from '../core/guesses';
import { logLikelihood, smooth, type Stage } from '../core/smoother';
import { createTracker } from '../core/tracker';
import { mergingAcrossBeam } from './across-beam';
import { pieceCutter, type FormedPoint, type Piece, type Plot, type TrackFormer } from './pieces';
import { polarModel } from './polar-model';
import { strayPlots } from './stray-plots';
import { cellsBetween, type Watch } from './watch';

// A track's score is the log likelihood ratio of a target against stray plots, and Wald's sequential test confirms it
// (Blackman and Popoli, section 6.2). Strays reach a score of s with a chance under exp(-s), which sets the false tracks.

interface Hit {
  frame: number;
  plot: Plot;
  estimate: Estimate;
}

interface Track extends Guessing<Hit> {
  score: number;
  /** Where the score was highest. What it picked up after that was chance. */
  best: { score: number; frame: number };
  isConfirmed: boolean;
}

interface Look {
  frame: number;
  plots: Plot[];
}

const DETECTION_CHANCE = 0.7;
const MISS_SCORE = Math.log(1 - DETECTION_CHANCE);
const HIT_SCORE = Math.log(DETECTION_CHANCE) - MISS_SCORE;
/** The search has weighed a faint plot already. */
const FAINT_SCORE = 1 - MISS_SCORE;
/** A track ends once its score has fallen by as much as these misses in a row would take. */
const MISSES = { tentative: 6, confirmed: 20, scanning: 4 };
/** Of the misfit: wide, since the score decides. */
const GATE = 25;
/** The filter must allow for a hard turn. Afterwards, a track is smoothed at whichever of these fits it best. */
const AGILITIES = [1, 0.2, 0.04, 0.008];
const SAME_TARGET_CELLS = 2;

/** Tracks a pulsed run's plots, with so many false tracks in a frame at most. */
export function pulsedTracks(watch: Watch, falseTrackRate: number): TrackFormer<Plot> {
  const { scanStepDeg, timeAt, bearingAt } = watch;
  const [model, strays] = [polarModel(watch), strayPlots(watch)];
  const revisitS = watch.periodS * (scanStepDeg > 0 ? 360 / scanStepDeg : 1);
  const patience = scanStepDeg > 0 ? MISSES.scanning : MISSES.confirmed;
  const plotsOf = (track: Track): Plot[] => hitsOf(track).map(({ plot }) => plot);
  const strayScore = (track: Track, plot: Plot): number =>
    HIT_SCORE - Math.log(strays.densityAt(plot, track.isConfirmed ? [] : plotsOf(track)));

  function isInBeam({ guesses: [{ estimate }] }: Track, frame: number): boolean {
    if (scanStepDeg === 0) return true;
    const azimuthDeg = model.spotOf(estimate, frame).azimuthDeg ?? 0;
    const [before, now] = [frame - 1, frame].map((one) =>
      wrapAroundZero(bearingAt(Math.max(0, one)) - azimuthDeg, 360),
    );
    return before < 0 !== now < 0 && Math.abs(now - before) < 180;
  }

  function linksOf(tracks: Track[], { frame, plots }: Look): Link[] {
    const links: Link[] = [];
    const foldM = watch.foldsAt(frame).rangeM;
    const variances = plots.map((plot) => model.rangeErrorM(plot) ** 2);
    tracks.forEach((track, row) => {
      for (let column = 0; column < plots.length; column++) {
        const plot = plots[column];
        let best = -Infinity;
        for (const { estimate, cost } of track.guesses) {
          const missM = plot.rangeM - estimate.mean[0];
          const foldedM = watch.hasSeveralPrfs ? wrapAroundZero(missM, foldM) : missM;
          if (foldedM ** 2 > GATE * (estimate.covariance[0] + variances[column])) continue;
          const { misfit, logDensity } = correct(estimate, model.readingsOf(estimate, plot));
          if (misfit < GATE) best = Math.max(best, logDensity - cost / 2);
        }
        if (best > -Infinity) links.push({ row, column, cost: -best - strayScore(track, plot) });
      }
    });
    return links;
  }

  function addHit(track: Track, plot: Plot): void {
    const gain = strayScore(track, plot);
    const cost = takeIn(track, (expected) => {
      const { estimate, logDensity } = correct(expected, model.readingsOf(expected, plot));
      return { estimate, cost: -2 * logDensity, hit: { frame: plot.frame, plot, estimate } };
    });
    track.score += plot.ids.length === 0 ? FAINT_SCORE : gain - cost / 2;
    if (track.score > track.best.score) track.best = { score: track.score, frame: plot.frame };
    if (track.isConfirmed) return strays.remove([plot]);
    const plots = plotsOf(track);
    const leastScore = Math.log(Math.max(1, strays.perFrame()) / falseTrackRate);
    const isSearched = plots.filter(({ ids }) => ids.length === 0).length >= FEWEST_HITS;
    // Marginal peaks come in runs wherever a wave breaks, so they cannot make a track on their own.
    const firmCount = plots.filter(({ isMarginal }) => !isMarginal).length;
    track.isConfirmed = isSearched || (firmCount >= FEWEST_HITS && track.score >= leastScore);
    if (track.isConfirmed) strays.remove(plots);
  }

  function share(tracks: Track[], look: Look): Plot[] {
    const links = assignLinks(linksOf(tracks, look), 0);
    for (const { row, column } of links) addHit(tracks[row], look.plots[column]);
    const taken = new Set(links.map(({ column }) => column));
    return look.plots.filter((_, column) => !taken.has(column));
  }

  const tracker = createTracker<Look, Plot, Track>({
    longestGapS: patience * revisitS,
    motion: (_, stepS) => model.motion(stepS),
    match({ frame, plots }, tracks) {
      strays.add(plots);
      for (const track of tracks) if (isInBeam(track, frame)) track.score += MISS_SCORE;
      // A newcomer's wide gate must not take a known target's plot.
      const { known = [], tentative = [] } = Object.groupBy(tracks, (track) =>
        track.isConfirmed ? 'known' : 'tentative',
      );
      const left = share(known, { frame, plots });
      const served = known.map(lastHitOf).filter((hit) => hit.frame === frame);
      // A faint path that runs beside a known target is that target's.
      const isOwn = (plot: Plot): boolean =>
        plot.ids.length === 0 && served.some((hit) => cellsBetween(watch, plot, hit.plot) <= SAME_TARGET_CELLS);
      return share(tentative, { frame, plots: left.filter((plot) => !isOwn(plot)) });
    },
    start({ frame }, plot) {
      const guesses = model.firstGuesses(plot).map((guess) => ({ ...guess, hits: [{ frame, plot, ...guess }] }));
      const score = -Math.min(...guesses.map(({ cost }) => cost)) / 2;
      return { guesses: ranked(guesses), score, best: { score, frame }, isConfirmed: false };
    },
    isOver({ frame }, track) {
      const misses = track.isConfirmed ? patience : Math.min(patience, MISSES.tentative);
      const isUnseen =
        timeAt(frame) - timeAt(track.best.frame) > 2 * misses * revisitS && lastHitOf(track).frame < frame;
      return track.score < track.best.score + (misses + 0.5) * MISS_SCORE || isUnseen;
    },
  });

  function pointsOf(hits: Hit[]): FormedPoint[] {
    const plots = new Map(hits.map(({ frame, plot }) => [frame, plot]));
    const frames = range(hits[0].frame, hits[hits.length - 1].frame + 1);
    const stagesAt = (agility: number): Stage[] =>
      frames.map((frame, index) => {
        const plot = plots.get(frame);
        if (index === 0) return {};
        const motion = model.motion(timeAt(frame) - timeAt(frame - 1), agility);
        return { motion, read: plot && ((expected) => model.readingsOf(expected, plot)) };
      });
    const likeliest = greatest(AGILITIES.map(stagesAt), (stages) => logLikelihood(hits[0].estimate, stages)) ?? [];
    return smooth(hits[0].estimate, likeliest).map((estimate, index) => {
      const plot = plots.get(frames[index]);
      const basis = !plot ? 'carried' : plot.ids.length > 0 ? 'detected' : 'faint';
      return { ...model.spotOf(estimate, frames[index]), basis, plot };
    });
  }

  const cutter = pieceCutter(pointsOf);
  const ending = (tracks: Track[]): Piece[] =>
    tracks.flatMap((track) =>
      track.isConfirmed
        ? cutter.rest(
            track,
            hitsOf(track).filter(({ frame }) => frame <= track.best.frame),
          )
        : [],
    );
  const former: TrackFormer<Plot> = {
    step: (frame, plots) => [
      ...ending(tracker.step({ frame, plots }, timeAt(frame))),
      ...tracker.tracks.flatMap((track) => (track.isConfirmed ? cutter.older(track) : [])),
    ],
    finish: () => ending(tracker.tracks),
  };
  return scanStepDeg > 0 ? mergingAcrossBeam(watch, former) : former;
}
