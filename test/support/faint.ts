import { adaptiveScanner } from '@main/detect/pulsed/adaptive-filter';
import { evidenceLayout } from '@main/detect/pulsed/evidence-layout';
import { pulsedDetector } from '@main/detect/pulsed/pulsed-detector';
import { swathOf } from '@main/detect/pulsed/swath';
import { seededRandom } from '@main/signal/random';
import { PAPER_RADAR } from '@main/simulate/pulsed/radar-equation';
import { simulatePulsed } from '@main/simulate/pulsed/scene';
import { faintSearch } from '@main/tracking/faint/search';
import { range } from 'd3-array';
import { tracksOf, watching } from './plots';

/** Searches a simulated scene, by default on table 1's radar with CPIs 0.1 s apart, and tracks the faint plots alone. */
export async function searchScene(given, falseTrackRate = 5e-4) {
  const scene = { radar: PAPER_RADAR, framePeriodS: 0.1, seed: 1, targets: [], ...given };
  const [simulation, watch] = [simulatePulsed(scene), watching(scene)];
  const swath = swathOf(scene.radar);
  const { detect } = pulsedDetector(swath, adaptiveScanner(swath));
  const search = faintSearch(watch, evidenceLayout(swath), falseTrackRate);
  const [frames, plots] = [range(scene.frameCount), []];
  for (const frame of frames)
    plots.push(...search.step(frame, (await detect(simulation.frame(frame), 1e-4, true)).evidence));
  plots.push(...search.finish());
  const byFrame = Map.groupBy(plots, ({ frame }) => frame);
  const tracks = tracksOf(
    watch,
    frames.map((frame) => byFrame.get(frame) ?? []),
  );
  /** The most frames in which one track lies within a cell of a target. */
  function framesFollowed(target) {
    const isNear = (point) => {
      const truth = simulation.truth(point.frame).find(({ track }) => track === target);
      return ['rangeM', 'velocityMps'].every((key) => Math.abs(point[key] - truth?.[key]) <= watch.grid.cell[key]);
    };
    return Math.max(0, ...tracks.map((points) => points.filter(isNear).length));
  }
  return { tracks, framesFollowed };
}

/** A target of 50 to 400 m/s either way, under up to 1 g, that is there from frame `first` for 50 frames. */
export function passingTarget(seed, first, fields) {
  const random = seededRandom(seed);
  const [rangeM, accelerationMps2] = [random.uniform(4500, 9000), random.uniform(-10, 10)];
  const velocityMps = random.uniform(50, 400) * (random.integer(2) ? 1 : -1);
  return (timeS) => {
    const [sinceS, frame] = [timeS - first / 10, Math.round(10 * timeS)];
    return {
      ...fields,
      rangeM: rangeM + velocityMps * sinceS + (accelerationMps2 * sinceS ** 2) / 2,
      velocityMps: velocityMps + accelerationMps2 * sinceS,
      snrDb: frame >= first && frame < first + 50 ? fields.snrDb : -200,
    };
  };
}
