import type { Report } from '@main/domain/progress';
import type { PulsedRadar } from '@main/domain/radar';
import type { Design, ScoreCurve } from '@main/domain/transformer';
import * as nn from '@main/learning';
import { scoreCurve } from '../calibration';
import type { Candidate } from '../front-end/front-end';
import { frontEndOf, loadNetwork, logitsOf, type TrainedTransformer } from '../model';
import type { Example, ExampleSource } from './examples';
import { physicalExamples, USUAL_PULSES } from './physical-examples';
import { rawExamples } from './raw-examples';
import { exportNetwork, trainNetwork, type TrainingOptions } from './train';

export interface FitOptions extends TrainingOptions {
  name: string;
  /** Cells from recordings, which then make up `share` of every batch. */
  recorded?: { examples: Example[]; share: number };
}

/** Clutter is dearer to simulate, and its rate varies from one kind to the next anyway. */
const CLUTTER_SHARE = 0.4;
const CELLS_PER_RUN = 500;

/** Trains on simulated echoes of this radar, and calibrates on simulated noise and clutter. */
export async function fitTransformer(
  radar: PulsedRadar,
  design: Design,
  options: FitOptions,
): Promise<TrainedTransformer> {
  const { architecture, recipe } = design;
  const { name, seed, report, recorded } = options;
  const { shape } = frontEndOf(radar, architecture);
  const examplesOf = architecture.preprocessing === 'physical' ? physicalExamples : rawExamples;
  const source = await examplesOf(radar, design, seed, report);
  const mixed = recorded ? withRecorded(source, recorded) : source;
  const { best, history, weightCount } = await trainNetwork(design, shape, mixed, options);
  const onnx = exportNetwork(architecture, shape, best);
  const network = await loadNetwork(onnx, architecture);
  try {
    const cells = recipe.calibrationCells / Math.max(1, radar.pulses / USUAL_PULSES);
    const calibrate = (isCluttered: boolean, wanted: number): Promise<ScoreCurve> =>
      curveOn(source, network, { isCluttered, wanted, seed, report });
    const clear = await calibrate(false, cells);
    const cluttered = source.hasClutter ? await calibrate(true, CLUTTER_SHARE * cells) : clear;
    const calibration = { clear, cluttered };
    const details = { ...design, radar, seed, weightCount, history, calibration, isDefault: false };
    return { name, details, weights: nn.encodeWeights(best), onnx };
  } finally {
    await network.dispose();
  }
}

function withRecorded(source: ExampleSource, { examples, share }: Required<FitOptions>['recorded']): ExampleSource {
  return {
    ...source,
    batch: (count, random, snrOffsetDb) =>
      source
        .batch(count, random, snrOffsetDb)
        .map((example, index) => (index < share * count ? examples[random.integer(examples.length)] : example)),
  };
}

async function curveOn(
  source: ExampleSource,
  network: nn.Model,
  { isCluttered, wanted, seed, report }: { isCluttered: boolean; wanted: number; seed: number; report: Report },
): Promise<ScoreCurve> {
  const stage = isCluttered ? 'Calibrating in clutter' : 'Calibrating in noise';
  const random = nn.randomFor(seed, stage);
  const logits: number[] = [];
  let samples = 0;
  const fraction = (): number => (samples * source.cellsPerSample) / wanted;
  while (fraction() < 1) {
    await report({ stage, fraction: fraction() });
    const batch: Pick<Candidate, 'inputs'>[] = [];
    while (batch.length < CELLS_PER_RUN && fraction() < 1) {
      const { cells, tested } = source.emptyCells(isCluttered, random);
      batch.push(...cells);
      samples += tested;
    }
    logits.push(...(await logitsOf(network, batch)));
  }
  // Near the threshold about two neighbouring samples pass together, however finely a cell is sampled.
  return scoreCurve(logits, samples, Math.min(1, 5 * source.cellsPerSample));
}
