// Takes training frames apart once, so that training needs neither the recordings nor a renderer with gradients.
import { classIdsOf } from '@main/datasets/batches';
import { clearestAlias } from '@main/datasets/cut-crop';
import type { Backdrop } from '@main/datasets/scenes/scene';
import { correctedGains, STRONG_DB } from '@main/detect/fmcw/array-errors';
import type { Dataset, Example } from '@main/domain/augmentation/dataset';
import { clamp } from '@main/domain/axis';
import type { RadarBox } from '@main/domain/place';
import { fromDb, noiseFloorOf } from '@main/domain/plane';
import type { Report } from '@main/domain/progress';
import type { FmcwRadar } from '@main/domain/radar';
import { reusedRoom } from '@main/domain/room';
import { cropReader } from '@main/library/crops';
import { listMembers } from '@main/library/datasets/datasets';
import { footageOpener } from '@main/library/datasets/footage';
import type { Library } from '@main/library/library';
import { calibratedRadarOf } from '@main/library/recordings/open';
import { radCube } from '@main/signal/rad-cube';
import { cleanTones } from '@main/signal/tones/clean';
import { floorOf } from '@main/signal/tones/floor';
import { gridOf, powerOf } from '@main/signal/tones/grid';
import { dissectorOf } from './dissect';
import type { Rig, Scenery, Specimen } from './scenery';
import { chooseFrames, subjectsOf } from './subjects';
import { viewBehind } from './view';

type Located = Omit<Specimen, 'scatterers' | 'tones' | 'diffuseShare'>;

const TONES_FOR_GAINS = 3;
const [FEWEST_FRAMES, MOST_FRAMES] = [24, 400];
/** However long the training, so that the result stays at tens of megabytes. */
const MOST_SAMPLES = 1e8;

/** The label's box and the view, whichever reaches further, about the speed that focuses the array. */
function reachOf({ box, view, aliasMps }: Located): RadarBox {
  return {
    ...box,
    velocityMps: view.velocityMps + aliasMps,
    azimuthExtentDeg: Math.max(box.azimuthExtentDeg, view.azimuthExtentDeg),
    velocityExtentMps: Math.max(box.velocityExtentMps, view.velocityExtentMps),
  };
}

function rigOf(radar: FmcwRadar, located: Located[], backdrops: Backdrop[]): Rig {
  const { candidates } = dissectorOf(radar);
  const snapshots = located.flatMap((one) => {
    const backdrop = backdrops[one.backdrop];
    return candidates(backdrop, reachOf(one))
      .slice(0, TONES_FOR_GAINS)
      .flatMap(({ tone, snapshot }) => (powerOf(tone) > fromDb(STRONG_DB) * backdrop.noisePower ? [snapshot] : []));
  });
  return { radar, actual: { ...radar, channelGains: correctedGains(radar, snapshots) ?? radar.channelGains } };
}

/** The radars of the recordings that a dataset trains on, where all of them have raw FMCW samples. */
function rawRadarsOf(library: Library, dataset: Dataset): Map<number, FmcwRadar> | undefined {
  const training = listMembers(library, dataset.id).filter(({ split }) => split === 'train');
  if (training.some(({ sourceFile }) => sourceFile !== null)) return undefined;
  const [footageOf, radars] = [footageOpener(library, dataset.id), new Map<number, FmcwRadar>()];
  for (const id of new Set(training.map(({ recordingId }) => recordingId))) {
    const radar = calibratedRadarOf(footageOf(id));
    if (radar.kind !== 'fmcw') return undefined;
    radars.set(id, radar);
  }
  return radars;
}

/** Nothing where the dataset has no raw samples. It reads frames of at most `mostSamples` complex samples in all. */
export async function survey(
  library: Library,
  dataset: Dataset,
  { examples, mostSamples }: { examples(): Promise<Example[]>; mostSamples: number },
  report: Report,
): Promise<Scenery | undefined> {
  const radars = rawRadarsOf(library, dataset);
  if (!radars) return undefined;
  const recordingIds = [...radars.keys()];
  const sizes = Array.from(
    radars.values(),
    ({ txCount, rxCount, loops, samples }) => txCount * rxCount * loops * samples,
  );
  const affordable = Math.floor(Math.min(mostSamples, MOST_SAMPLES) / Math.max(...sizes));
  const all = subjectsOf(library, dataset, await examples());
  if (classIdsOf(all).length < dataset.classIds.length) return undefined;
  const frames = chooseFrames(all, clamp(affordable, FEWEST_FRAMES, MOST_FRAMES));
  const [footageOf, readCrop, room] = [footageOpener(library, dataset.id), cropReader(library), reusedRoom()];
  const [backdrops, located]: [Scenery['backdrops'], Located[]] = [[], []];
  for (const [backdrop, subjects] of frames.entries()) {
    await report({ stage: 'Finding the scatterers', fraction: backdrop / frames.length });
    const { recordingId, frame } = subjects[0];
    const radar = radars.get(recordingId) as FmcwRadar;
    const cube = radCube(radar, await footageOf(recordingId).readFrame(frame), {}, room);
    for (const { classId, cropId, label } of subjects) {
      const view = viewBehind(readCrop(cropId), cube, label);
      located.push({ classId, backdrop, box: label, view, aliasMps: clearestAlias(cube, view) - view.velocityMps });
    }
    const [noisePower, rest] = [noiseFloorOf(cube.rangeDoppler().power), cube.raw?.values as Float32Array];
    const tones = cleanTones(gridOf(radar), rest);
    backdrops.push({ rig: recordingIds.indexOf(recordingId), noisePower, tones, floor: floorOf(gridOf(radar), rest) });
  }
  const ofRig = (rig: number): Located[] => located.filter(({ backdrop }) => backdrops[backdrop].rig === rig);
  const rigs = Array.from(radars.values(), (radar, rig) => rigOf(radar, ofRig(rig), backdrops));
  const specimens = rigs.flatMap(({ actual }, rig) => {
    const { dissect } = dissectorOf(actual);
    return ofRig(rig).map((one): Specimen => {
      const { scatterers, ...rest } = dissect(backdrops[one.backdrop], reachOf(one));
      const folded = scatterers.map((each) => ({ ...each, velocityMps: each.velocityMps - one.aliasMps }));
      return { ...one, ...rest, scatterers: folded };
    });
  });
  return { rigs, backdrops, specimens, planeIndex: dataset.planeIndex, floorsDb: dataset.floorsDb };
}
