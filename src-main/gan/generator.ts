import { cellsOf, inBatches, unstack } from '@main/datasets/batches';
import type { CropShape } from '@main/domain/augmentation/crop';
import type { Example } from '@main/domain/augmentation/dataset';
import type { PresetName } from '@main/domain/augmentation/gan';
import type { Aim } from '@main/domain/augmentation/scatterers';
import * as nn from '@main/learning';
import { mapValues } from '@main/learning/engine';
import type { Random } from '@main/signal/random';
import type { Design } from './networks/recipe';
import { RECIPES } from './networks/recipes';
import { loadRenderer } from './objects/renderer';
import type { Scenery } from './objects/scenery';

/** The ONNX file takes standard normal noise and `classes` (positions in `classIds`), and gives `cropsDb`. */
export interface TrainedGenerator {
  preset: PresetName;
  shape: CropShape;
  classIds: number[];
  onnx: Uint8Array;
  /** With this, the file gives `scatterers` in place of crops, and they are rendered here. */
  scenery?: Scenery;
}

export interface Generator {
  /** One crop for each class id. A GAN without classes gives crops of any class, whatever was asked for. */
  draw(classIds: number[], random: Random): Promise<Example[]>;
  dispose(): Promise<void>;
}

const CELLS_A_BATCH = 2 ** 18;

export function exportGenerator(design: Design, weights: nn.Weights): Uint8Array {
  const recipe = RECIPES[design.settings.preset];
  return nn.exportModel((root, batch) => {
    const noise = mapValues(recipe.noiseShapes(design.shape), (shape, name) => root.input(name, [batch, ...shape]));
    return { cropsDb: recipe.generate(root, design, noise, root.input('classes', [batch], 'int32')) };
  }, weights);
}

export async function loadGenerator(trained: TrainedGenerator, aim: Aim = {}, threads?: number): Promise<Generator> {
  const { preset, shape, classIds, onnx, scenery } = trained;
  if (scenery) return loadRenderer({ classIds, onnx, scenery }, aim, threads);
  const { noiseShapes } = RECIPES[preset];
  const model = await nn.loadModel(onnx, { threads });
  async function draw(wanted: number[], random: Random): Promise<Example[]> {
    const examples: Example[] = [];
    for (const batch of inBatches(wanted, Math.ceil(CELLS_A_BATCH / cellsOf(shape)))) {
      const noise = mapValues(noiseShapes(shape), (size) => nn.normal()([batch.length, ...size], random));
      const classes = Int32Array.from(batch, (classId) => classIds.indexOf(classId));
      const { cropsDb } = await model.predict({ ...noise, classes });
      examples.push(...unstack(cropsDb, batch.length).map((valuesDb, index) => ({ classId: batch[index], valuesDb })));
    }
    return examples;
  }
  return { draw, dispose: model.dispose };
}
