import { balancedDrawer, stack } from '@main/datasets/batches';
import type { CropShape } from '@main/domain/augmentation/crop';
import type { GanSettings } from '@main/domain/augmentation/gan';
import * as nn from '@main/learning';
import { deviation, max, mean, min, range } from 'd3-array';
import { beliefsOf, type GanTrainer, ganTrainerOf } from '../trainer';
import { boxValuesOf, codingOf, SLOT_SIZE, slotsOf } from './coding';
import { compressedBox, compressedSlot, exportObjectGenerator, type Spread, trainOnce } from './networks';
import type { Scenery } from './scenery';

/** An object is far smaller than a crop, so a batch holds this many for each crop that the settings ask for. */
const OBJECTS_A_CROP = 4;
/** Each object is coded so many times, with its empty slots drawn anew. */
const CODINGS = 4;
const LEAST_DEVIATION = 0.1;

/** Of values that lie in rows of `columns`. */
function spreadOf(values: Float32Array, columns: number): Spread {
  const byColumn = range(columns).map((column) => values.filter((_, at) => at % columns === column));
  return {
    mean: byColumn.map((own) => mean(own) ?? 0),
    deviation: byColumn.map((own) => Math.max(deviation(own) ?? 0, LEAST_DEVIATION)),
    low: byColumn.map((own) => min(own) ?? 0),
    high: byColumn.map((own) => max(own) ?? 0),
  };
}

/** The same scenery, settings and number of steps give the same weights. */
export async function createObjectTrainer(
  { shape, classIds, scenery }: { shape: CropShape; classIds: number[]; scenery: Scenery },
  settings: GanSettings,
  resume?: nn.Weights,
): Promise<GanTrainer> {
  const [coding, random] = [codingOf(scenery), nn.randomFor(settings.seed, 'slots')];
  const coded = scenery.specimens.flatMap((specimen) =>
    range(CODINGS).map(() => ({
      classId: specimen.classId,
      slots: slotsOf(coding, specimen, random).map((value, at) => compressedSlot(coding, value, at % SLOT_SIZE)),
      box: Float32Array.from(boxValuesOf(specimen.view), (value, column) => compressedBox(coding, value, column)),
    })),
  );
  const feedsOf = (objects: typeof coded): { slots: Float32Array; boxes: Float32Array; classes: number[] } => ({
    slots: stack(objects.map(({ slots }) => slots)),
    boxes: stack(objects.map(({ box }) => box)),
    classes: objects.map(({ classId }) => classIds.indexOf(classId)),
  });
  const all = feedsOf(coded);
  const design = {
    ...coding,
    settings,
    classCount: classIds.length,
    slotSpread: spreadOf(all.slots, SLOT_SIZE),
    boxSpread: spreadOf(all.boxes, coding.boxUnits.length),
  };
  const [batch, draw] = [OBJECTS_A_CROP * settings.batchSize, balancedDrawer(coded)];
  const trainer = await nn.createTrainer((root) => beliefsOf(trainOnce(root, design, batch)), {
    seed: settings.seed,
    resume,
  });
  return ganTrainerOf(
    trainer,
    (step) => feedsOf(draw(batch, nn.randomFor(settings.seed, 'batch', step))),
    async (weights) => ({
      preset: settings.preset,
      shape,
      classIds,
      scenery,
      onnx: exportObjectGenerator(design, weights),
    }),
  );
}
