import type { Dataset } from '@main/domain/augmentation/dataset';
import {
  isInserted,
  type AugmentedFrame,
  type DatasetFrame,
  type FrameChanges,
  type FrameObject,
} from '@main/domain/augmentation/frames';
import { foldOnto } from '@main/domain/axis';
import { InputError } from '@main/domain/errors';
import { detailsOf } from '@main/domain/labels/fields';
import { boxOf } from '@main/domain/labels/label';
import { NOMINAL_PERIOD_S } from '@main/domain/labels/track';
import { fromDb } from '@main/domain/plane';
import type { Report } from '@main/domain/progress';
import { addFrameSet, listFrameSets } from '@main/library/datasets/frame-sets';
import type { Library } from '@main/library/library';
import { seededRandom, type Random } from '@main/signal/random';
import type { ObjectSource } from '@main/simulate/echoes';
import { groups, max, mean } from 'd3-array';
import { SPILL_BINS } from './cut-scatterers';
import { cutInsertion, drawCourse, generatedInsertion, isInView, type CutDonor, type Insertion } from './insert';
import { changedObject, overlaps } from './move';
import { frameSourceOf, type FrameSource } from './read';
import { classesSeenInHoldOut, stockOf, type Donor } from './stock';
import { isRaw, surveyOf, type Survey, type View } from './survey';

export interface FramesRequest {
  frames: number;
  /** Frames in a row that show the same objects. */
  clip: number;
  seed?: number;
  generator?: { id: number; name: string; source: ObjectSource };
}

export interface FramesResult {
  frames: number;
  /** Objects, counted in every frame. */
  inserted: number;
  /** Those of them that the GAN made. */
  generated: number;
  set: number;
  seed: number;
  warnings: string[];
}

interface Workshop {
  source: FrameSource;
  survey: Survey;
  /** By class. */
  donors: Donor[][][];
  objects?: ObjectSource;
  /** The classes that it may not draw. */
  barred: Set<number>;
  random: Random;
}

const INSERTED = { fewest: 2, most: 6 };
const TRIES_PER_OBJECT = 8;
const MOST_BARREN_BACKGROUNDS = 50;
const GENERATED_SHARE = 0.5;
/** An inserted echo stands at least this far over the noise, and over whatever was in its box. */
const OVER_NOISE = fromDb(15);
const OVER_BACKGROUND = fromDb(3);
const MOST_NOISE_DB = 3;
/** Of a driving radar's speed. The shift is right straight ahead, and this small so that it is nearly so to the side. */
const MOST_SPEED_CHANGE = 0.1;

const pick = <Item>(items: Item[], random: Random): Item => items[random.integer(items.length)];

/** Only a radar that stands may see its scene backwards, and only one that drives may change its speed. */
function drawChanges(background: DatasetFrame[], views: View[], random: Random): FrameChanges {
  const [{ azimuth, velocity }, radarSpeedMps] = [views[0].cube, mean(views, (view) => view.radarSpeedMps) ?? 0];
  const isCentred = Math.abs((2 * azimuth.start) / azimuth.step + azimuth.length) <= 2;
  const shiftMps = radarSpeedMps * random.uniform(-MOST_SPEED_CHANGE, MOST_SPEED_CHANGE);
  // In a clip, ranges would not follow the new speeds. What keeps pace with the radar would be taken for its leak, and stay.
  const keepsPace = ({ velocityMps, velocityExtentMps }: FrameObject): boolean =>
    Math.abs(foldOnto(velocity, velocityMps)) <= velocityExtentMps / 2 + SPILL_BINS * velocity.step;
  const mayShift = background.length === 1 && !background[0].objects.some(keepsPace);
  return {
    isMirrored: isCentred && random.integer(2) === 1,
    isReversed: radarSpeedMps === 0 && velocity.start < 0 && random.integer(2) === 1,
    shiftMps: mayShift ? Math.round(shiftMps / velocity.step) * velocity.step : 0,
    noiseDb: random.uniform(0, MOST_NOISE_DB),
  };
}

/** One object through a clip, wherever it may land. Each class is as likely, however rare. */
async function drawObject(shop: Workshop, background: DatasetFrame[], views: View[]): Promise<Insertion[] | undefined> {
  const { source, survey, objects, random } = shop;
  const ofClass = pick(shop.donors, random);
  const donors: CutDonor[] = [];
  for (const donor of pick(ofClass, random)) donors.push({ ...donor, ...(await survey.cuttingOf(donor)) });
  const [from, to] = [donors[0], background[0]].map((place) => source.footageOf(place));
  const { cube } = views[0];
  const isAlike = cube.raw
    ? donors[0].scatterers
    : from.source.format === to.source.format &&
      JSON.stringify(from.description.radar) === JSON.stringify(to.description.radar);
  if (!isAlike) return undefined;

  const setting = {
    bearingDeg: pick(ofClass, random)[0].object.azimuthDeg,
    periodS: to.description.framePeriodS ?? NOMINAL_PERIOD_S,
  };
  const course = drawCourse(donors, views, setting, random);
  const cut = course.map(({ donor, move }) => cutInsertion(cube, donor, move, random));
  if (!cut.every(({ object }) => isInView(cube, object))) return undefined;
  const { classId } = donors[0].object;
  if (!objects || shop.barred.has(classId) || !isRaw(cube) || random.uniform() >= GENERATED_SHARE) return cut;
  const [drawn] = await objects.draw([{ classId, ...course[0].move.to }], random);
  return course.map(({ move }, step) => generatedInsertion(cube, drawn, move.to, step > 0 ? random : undefined));
}

/** Nothing where no object found a place. */
async function drawClip(
  shop: Workshop,
  background: DatasetFrame[],
  clip: number,
): Promise<AugmentedFrame[] | undefined> {
  const { survey, random } = shop;
  const views: View[] = [];
  for (const frame of background) views.push(await survey.viewOf(frame));
  const changes = drawChanges(background, views, random);
  const placed: Insertion[][] = [];
  const objectsAt = (step: number): FrameObject[] => [
    ...background[step].objects.map(({ classId, origin, trackId, ...label }) => ({
      ...detailsOf({ ...label, cameraBox: undefined }),
      ...boxOf(label),
      ...{ classId, origin, trackId },
    })),
    ...placed.map((course, trackId) => ({ ...course[step].object, trackId })),
  ];
  const fits = ({ object, peak }: Insertion, step: number): boolean =>
    isInView(views[step].cube, object) &&
    peak >= OVER_NOISE * fromDb(changes.noiseDb) &&
    !objectsAt(step).some((other) => overlaps(object, other)) &&
    peak >= OVER_BACKGROUND * views[step].peakIn(object);

  const wanted = INSERTED.fewest + random.integer(INSERTED.most - INSERTED.fewest + 1);
  for (let tries = 0; placed.length < wanted && tries < wanted * TRIES_PER_OBJECT; tries++) {
    const course = await drawObject(shop, background, views);
    if (course?.every(fits)) placed.push(course);
  }
  if (placed.length === 0) return undefined;
  const frames = background.map(({ recordingId, frame }, step) => ({
    ...{ recordingId, frame, clip },
    objects: objectsAt(step).map((object) => changedObject(object, changes)),
    recipe: {
      ...changes,
      scatterers: placed.flatMap((course) => course[step].scatterers),
      patches: placed.flatMap((course) => course[step].patches),
      seed: random.integer(2 ** 31),
    },
  }));
  return changes.isReversed ? frames.reverse() : frames;
}

/** Attaches training frames with objects inserted, and with whole-frame changes. */
export async function augmentFrames(
  library: Library,
  dataset: Dataset,
  request: FramesRequest,
  report: Report,
): Promise<FramesResult> {
  const { frames, generator } = request;
  const source = frameSourceOf(library, dataset.id);
  const stock = stockOf(library, dataset, source, Math.min(request.clip, frames));
  const barred = generator ? classesSeenInHoldOut(library, dataset) : new Set<number>();
  const names = [...barred].map((id) => dataset.classNames[id]).join(', ');
  const warnings = names
    ? [
        `The GAN may have learnt from a ${names} that a held-out frame shows, so only real ones were inserted. Hold out whole recordings to avoid that.`,
      ]
    : [];
  const sets = listFrameSets(library, dataset.id);
  const seed = request.seed ?? (max(sets, (set) => set.seed) ?? 0) + 1;
  const random = seededRandom(seed);
  const donors = groups(stock.donors, ([{ object }]) => object.classId).map(([, own]) => own);
  const shop = { source, survey: surveyOf(library, source), donors, objects: generator?.source, barred, random };

  let [inserted, generated] = [0, 0];
  async function* made(): AsyncGenerator<AugmentedFrame> {
    const backgrounds = random.shuffle(stock.backgrounds);
    for (let done = 0, clip = 0, barren = 0; done < frames; clip++) {
      await report({ stage: 'Placing objects', fraction: done / frames });
      const drawn = (await drawClip(shop, backgrounds[clip % backgrounds.length], clip))?.slice(0, frames - done) ?? [];
      barren = drawn.length > 0 ? 0 : barren + 1;
      if (barren === MOST_BARREN_BACKGROUNDS)
        throw new InputError(
          `No object of "${dataset.name}" finds a free place where it stands out from the noise. Check that its labels lie on their echoes.`,
        );
      const added = drawn.flatMap(({ objects }) => objects.filter(isInserted));
      inserted += added.length;
      generated += added.filter(({ origin }) => origin === 'gan').length;
      done += drawn.length;
      yield* drawn;
    }
  }
  const modelId = generator?.id ?? null;
  const origin = generator ? 'gan' : 'classical';
  const set = await addFrameSet(
    library,
    { datasetId: dataset.id, origin, generator: generator?.name ?? 'Real objects', modelId, seed },
    made(),
  );
  const twin = sets.find((other) => other.seed === seed && other.modelId === modelId);
  if (twin) warnings.push(`Set ${twin.id} was made from the same seed, so frames repeat. Remove one of the two.`);
  return { frames, inserted, generated, set, seed, warnings };
}
