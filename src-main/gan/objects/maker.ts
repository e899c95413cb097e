import { unstack } from '@main/datasets/batches';
import { carriedBox, carriedScatterers, type ScatteringObject, type Wish } from '@main/domain/augmentation/scatterers';
import type { RadarBox } from '@main/domain/place';
import * as nn from '@main/learning';
import { mapValues } from '@main/learning/engine';
import type { Random } from '@main/signal/random';
import { min } from 'd3-array';
import { casterOf, type Part } from './casting';
import { boxValuesOf, codingOf, scatterersIn } from './coding';
import { noiseShapes } from './networks';
import type { Scenery, Specimen } from './scenery';

export interface TrainedMaker {
  classIds: number[];
  onnx: Uint8Array;
  scenery: Scenery;
}

export interface MadeObject extends ScatteringObject {
  host: Specimen;
  view: RadarBox;
}

export interface Maker {
  /** A wish is for the middle of the view. */
  make(wishes: Wish[], random: Random): Promise<MadeObject[]>;
  dispose(): Promise<void>;
}

export async function loadMaker({ classIds, onnx, scenery }: TrainedMaker, threads?: number): Promise<Maker> {
  const [model, coding, cast] = [await nn.loadModel(onnx, { threads }), codingOf(scenery), casterOf(scenery)];
  // However far away, an echo is as wide as the beam.
  const narrowestDeg = (key: 'box' | 'view'): number => min(scenery.specimens, (one) => one[key].azimuthExtentDeg) ?? 0;
  const narrowest = { box: narrowestDeg('box'), view: narrowestDeg('view') };

  function boxFor({ host, place }: Part, key: 'box' | 'view'): RadarBox {
    const box = carriedBox(host[key], host.view, place);
    return { ...box, azimuthExtentDeg: Math.max(box.azimuthExtentDeg, narrowest[key]) };
  }

  async function make(wishes: Wish[], random: Random): Promise<MadeObject[]> {
    if (wishes.length === 0) return [];
    const parts = wishes.map((wish) => cast(wish, random));
    const { scatterers } = await model.predict({
      ...mapValues(noiseShapes(coding), (shape) => nn.normal()([parts.length, ...shape], random)),
      classes: Int32Array.from(wishes, ({ classId }) => classIds.indexOf(classId)),
      boxes: Float32Array.from(parts.flatMap(({ host, learnt }) => boxValuesOf({ ...host.view, ...learnt }))),
    });
    return unstack(scatterers, parts.length).map((slots, index) => {
      const part = parts[index];
      return {
        classId: part.host.classId,
        host: part.host,
        box: boxFor(part, 'box'),
        view: boxFor(part, 'view'),
        scatterers: carriedScatterers(scatterersIn(coding, slots, part.learnt, random), part.learnt, part.place),
      };
    });
  }
  return { make, dispose: model.dispose };
}
