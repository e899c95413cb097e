import type { PulsedRadar } from '@main/domain/radar';
import { type Architecture, type Calibration, scoreOfLogit, type TransformerDetails } from '@main/domain/transformer';
import { loadModel, type Model } from '@main/learning/model';
import { pulsedDetector } from '../classical/pulsed-detector';
import type { Scanner } from '../classical/scan';
import type { Detector } from '../detector';
import { type FrontEnd, type Inputs, stackInputs } from './front-end/front-end';
import { physicalFrontEnd } from './front-end/physical';

/** Plain data: a trained and calibrated model, in the library or not. */
export interface TrainedTransformer {
  id?: number;
  name: string;
  details: TransformerDetails & { calibration: Calibration };
  /** Safetensors. */
  weights: Uint8Array;
  onnx: Uint8Array;
}

export function frontEndOf(radar: PulsedRadar, architecture: Architecture): FrontEnd {
  return architecture && physicalFrontEnd(radar);
}

/** Below this width, waking a second thread costs more than it saves. */
const NARROWEST_THREADED = 64;
const CELLS_PER_RUN = 256;

export function loadNetwork(onnx: Uint8Array, { width }: Architecture): Promise<Model> {
  return loadModel(onnx, width < NARROWEST_THREADED ? { threads: 1 } : {});
}

export async function logitsOf(network: Model, cells: Inputs[]): Promise<Float32Array> {
  if (cells.length === 0) return new Float32Array();
  return (await network.predict(stackInputs(cells), CELLS_PER_RUN)).logits;
}

export function transformerScanner(frontEnd: FrontEnd, network: Model, { clear, cluttered }: Calibration): Scanner {
  return async (cpi, _lowestScore, raw) => {
    const { candidates, scores, cycles } = frontEnd.look(cpi, raw);
    const logits = await logitsOf(
      network,
      candidates.map(({ inputs }) => inputs()),
    );
    candidates.forEach(({ sample, isCluttered }, index) => {
      scores[sample] = scoreOfLogit(isCluttered ? cluttered : clear, logits[index]);
    });
    return { scores, cycles };
  };
}

export async function transformerDetector(radar: PulsedRadar, model: TrainedTransformer): Promise<Detector> {
  const { architecture, calibration } = model.details;
  const network = await loadNetwork(model.onnx, architecture);
  const scanner = transformerScanner(frontEndOf(radar, architecture), network, calibration);
  return { ...pulsedDetector(radar, scanner), modelId: model.id, close: () => network.dispose() };
}
