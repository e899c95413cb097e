import { CLASSIFIER_KIND, readClassifier, type ClassifierDetails } from '@main/classify/stored';
import type { TrainedTransformer } from '@main/detect/learned/model';
import { TRANSFORMER } from './models/store';
import { type Chain, recipeSchema } from '@main/domain/detection/recipe';
import type { Report } from '@main/domain/progress';
import type { Radar } from '@main/domain/radar';
import type { Run, RunSettings } from '@main/domain/detection/run';
import type { Source } from '@main/formats/format';
import type { RadarSpeed } from '@main/formats/tables/speeds';
import type { Library } from '@main/library/library';
import { findModel } from '@main/library/models';
import { type OpenRecording, openRecording } from '@main/library/recordings/open';
import { listRadarSpeeds } from '@main/library/recordings/radar-speeds';
import { calibrationOf } from './models/calibration';
import type { ObjectNamer } from './object-classifier';
import { chooseChain } from './survey';

/** All that detecting needs, as plain data, so that it can go to a thread or a node that has no library. */
export interface DetectionTask extends Pick<RunSettings, 'detector' | 'pfa' | 'keptPfa'> {
  source: Source;
  radar: Radar;
  chain: Chain;
  model?: TrainedTransformer;
  classifier?: ObjectNamer;
  radarSpeeds: RadarSpeed[];
  /** Track-before-detect wants each frame's evidence. */
  isSearched?: boolean;
}

/** No faint path can pass its threshold in fewer. */
const FEWEST_SEARCHED_FRAMES = 5;

/** A run that has begun keeps the chain that it began with. Only a clutter map, which is not stored, is measured again. */
async function chainOf(recording: OpenRecording, { detector, chain, recipe = {} }: RunSettings): Promise<Chain> {
  const survey = (): Promise<Chain> => chooseChain(recording, detector, recipeSchema.parse(chain ?? recipe));
  if (!chain) return survey();
  return chain.clutterMap === 'on' ? { ...chain, map: (await survey()).map } : { ...chain };
}

/** The network is the run's own, and not yet adapted. */
export async function detectionTask(
  library: Library,
  run: RunSettings & Pick<Run, 'recordingId'>,
  report: Report,
): Promise<DetectionTask> {
  const { recordingId, detector, pfa, keptPfa } = run;
  const recording = openRecording(library, recordingId);
  const { source, description } = recording;
  const { radar } = description;
  const chain = await chainOf(recording, run);
  const task: DetectionTask = {
    detector,
    pfa,
    keptPfa,
    source,
    radar,
    chain,
    radarSpeeds: listRadarSpeeds(library, recordingId),
  };
  if (detector === TRANSFORMER && radar.kind === 'pulsed') {
    const { transformerFor } = await import('./models/model-for');
    task.model = await transformerFor(radar, { library, report, modelId: run.model });
    const { architecture, improvement } = task.model.details;
    const { hasClutter = false, adaptation } = chain;
    // A version from a review has learnt its background already.
    const isWanted = adaptation ? adaptation === 'on' : hasClutter && !improvement;
    chain.adaptation = isWanted && architecture.preprocessing === 'whitened' ? 'on' : 'off';
    chain.calibration = calibrationOf(task.model, hasClutter);
    task.isSearched =
      architecture.preprocessing === 'whitened' && run.lastFrame + 1 - run.firstFrame >= FEWEST_SEARCHED_FRAMES;
  }
  if (run.classifier !== undefined) {
    const stored = findModel<ClassifierDetails>(library, CLASSIFIER_KIND, run.classifier);
    const { planeIndex, floorsDb } = stored.details;
    task.classifier = { ...readClassifier(library, stored), planeIndex, floorsDb };
  }
  return task;
}
