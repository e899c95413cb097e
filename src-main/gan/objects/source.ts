import { carriedBox, carriedScatterers } from '@main/domain/augmentation/scatterers';
import type { Library } from '@main/library/library';
import type { ObjectSource } from '@main/simulate/echoes';
import { type Gan, generatorOf } from '../models';
import { loadMaker } from './maker';

/** A GAN's objects, to put into whole frames. Nothing for a GAN that draws pictures. */
export async function objectSourceOf(library: Library, gan: Gan): Promise<ObjectSource | undefined> {
  const { classIds, onnx, scenery } = generatorOf(library, gan);
  if (!scenery) return undefined;
  const { make, dispose } = await loadMaker({ classIds, onnx, scenery });
  return {
    dispose,
    draw: async (wishes, random) =>
      (await make(wishes, random)).map(({ classId, box, scatterers }, index) => {
        // The view is about the echo, and the box about the body.
        const { rangeM = box.rangeM, azimuthDeg = box.azimuthDeg, velocityMps = box.velocityMps } = wishes[index];
        const place = { rangeM, azimuthDeg, velocityMps };
        return {
          classId,
          box: { ...carriedBox(box, box, place), ...place },
          scatterers: carriedScatterers(scatterers, box, place),
        };
      }),
  };
}
