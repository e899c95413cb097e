import type { PulsedRadar } from '@main/domain/radar';
import type { Hands } from '@main/domain/work';
import { randomFor } from '@main/learning/trainer';
import { type CompressedCpi, vectorAt } from '@main/signal/pulse-compression';
import type { Random } from '@main/signal/random';
import { outputOf } from '../../pulsed/complex-vectors';
import { compressorOf, swathOf } from '../../pulsed/swath';
import { type Candidate, type Look, type WhitenedFrontEnd, whitenedFrontEnd } from '../front-end/whitened';
import { backgroundMaker } from './backgrounds';
import { chance, oneOf } from './draws';
import { signaturesOf } from './echo-stock';
import { type EmptySource, type Example, type Fit, randomOfStream, VALIDATION_COUNT } from './examples';
import { crowd, evenlySpaced } from './formations';
import { candidateOf, plant, PRIOR_ODDS } from './planting';
import { drawRadar } from './radars';

/** A scene costs more than a step on its cells, so each example is used about this often. */
const USES = 8;
const MOST_EXAMPLES = 500_000;
const RADARS = 120;
/** Of the scenes of a model for any radar: those on its own, for which bodies are traced. */
const OWN_SHARE = 0.08;
const CROWDED_SHARE = 0.3;
/** Of the scenes. Crowds are met in plain noise more often than in any one kind of clutter. */
const PLAIN_SHARE = { crowded: 0.15, other: 0.05 };
/** A hit is the background's own if targets give it less than this share of its power. */
const EMPTY_SHARE = 0.1;
/** Hits that only just pass the front end are many and easy, so a few stand for them all. */
const THINNING = { hardScore: 2.3, mostDecades: 0.7 };
const SCENES_PER_REPORT = 20;

interface Bench extends WhitenedFrontEnd {
  draw(random: Random, isPlain?: boolean): CompressedCpi;
}

function benchOf(radar: PulsedRadar): Bench {
  const swath = swathOf({ ...radar, channels: 1 });
  const [compress, draw] = [compressorOf(swath), backgroundMaker(swath.radar)];
  return { ...whitenedFrontEnd(swath), draw: (random, isPlain) => compress(draw(random, isPlain)) };
}

/** The cells of simulated scenes that the front end proposes. */
export async function openScenes({
  radar,
  isForAnyRadar,
  design,
  seed,
  streams,
}: Fit): Promise<EmptySource & Hands<number, Example[]>> {
  const { epochs, stepsPerEpoch, batchSize, echoSources } = design.recipe;
  const bySource = await Promise.all(echoSources.map((source) => signaturesOf(radar, source, randomFor(seed, source))));
  const [own, others]: [Bench, Bench[]] = [benchOf(radar), []];
  function drawBench(random: Random): Bench {
    if (!isForAnyRadar || chance(random, OWN_SHARE)) return own;
    const index = random.integer(RADARS);
    return (others[index] ??= benchOf(drawRadar(randomFor(seed, 'radar', index))));
  }

  function sceneExamples(random: Random): Example[] {
    const bench = drawBench(random);
    const { optics, look, chances } = bench;
    const [isCrowded, spacingCells] = [chance(random, CROWDED_SHARE), oneOf(random, [12, 20, 32, 64])];
    const background = bench.draw(random, chance(random, PLAIN_SHARE[isCrowded ? 'crowded' : 'other']));
    const members = isCrowded
      ? crowd(optics.swath, random)
      : evenlySpaced(optics.swath, spacingCells, spacingCells / 250, random);
    const signatures = bench === own ? oneOf(random, bySource) : undefined;
    const { cpi, targets } = plant(optics, background, look(background).backgrounds, members, random, signatures);
    const seen = look(cpi);
    const candidates = seen.candidates();
    const weight = (PRIOR_ODDS * chances) / members.length;
    const positives = targets.flatMap((target) => candidateOf(optics, candidates, target) ?? []);
    const negatives = candidates.flatMap((candidate): Example[] => {
      const stands = 10 ** Math.min(THINNING.mostDecades, Math.max(0, THINNING.hardScore - candidate.hit.score));
      if (positives.includes(candidate) || !chance(random, 1 / stands)) return [];
      if (!isOfBackground(seen, cpi, background, candidate)) return [];
      return [{ inputs: candidate.inputs(), isTarget: false, weight: stands }];
    });
    return [...positives.map(({ inputs }) => ({ inputs: inputs(), isTarget: true, weight })), ...negatives];
  }

  return {
    async run(stream, onProgress) {
      const wanted =
        (VALIDATION_COUNT + Math.min(MOST_EXAMPLES, (epochs * stepsPerEpoch * batchSize) / USES + batchSize)) / streams;
      const random = randomOfStream(seed, 'scenes', stream);
      const examples: Example[] = [];
      for (let scene = 0; examples.length < wanted; scene++) {
        if (scene % SCENES_PER_REPORT === 0) await onProgress(examples.length / wanted);
        examples.push(...sceneExamples(random));
      }
      return examples;
    },
    emptyCells(isCluttered, random) {
      const { draw, look, chances } = drawBench(random);
      const { candidates, clutteredShare } = look(draw(random, !isCluttered));
      const cells = candidates().filter((candidate) => candidate.isCluttered === isCluttered);
      return { cells, tested: chances * (isCluttered ? clutteredShare() : 1 - clutteredShare()), cost: chances };
    },
    hasClutter: true,
  };
}

/** Targets' sidelobes are sifted out after the network, which need not learn them. */
function isOfBackground(
  { backgrounds }: Look,
  cpi: CompressedCpi,
  background: CompressedCpi,
  { hit }: Candidate,
): boolean {
  const filter = backgrounds.filterAt(hit.sample, hit.cycles);
  const [all, own] = [cpi, background].map((each) => vectorAt(each, hit.sample, new Float32Array(2 * cpi.width)));
  return (
    outputOf(
      filter,
      all.map((part, at) => part - own[at]),
    ) <
    EMPTY_SHARE * outputOf(filter, all)
  );
}
