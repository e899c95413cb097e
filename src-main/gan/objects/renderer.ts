import { cutCrop } from '@main/datasets/cut-crop';
import { pack } from '@main/datasets/scenes/packing';
import { renderScene, type Scene, type Stage, tonesOf } from '@main/datasets/scenes/scene';
import { viewOf } from '@main/datasets/view';
import type { Example } from '@main/domain/augmentation/dataset';
import type { Aim } from '@main/domain/augmentation/scatterers';
import type { Span } from '@main/domain/axis';
import { reusedRoom } from '@main/domain/room';
import type { Random } from '@main/signal/random';
import { powerOf, type Tone } from '@main/signal/tones/grid';
import { loadMaker, type MadeObject, type TrainedMaker } from './maker';
import type { Scenery } from './scenery';

export interface Renderer {
  draw(classIds: number[], random: Random): Promise<Example[]>;
  dispose(): Promise<void>;
}

/** Bends a plane wave by so much, which fills the nulls of its beam as those of real echoes are filled. */
function roughened(tone: Tone, diffuseShare: number, random: Random): Tone {
  const deviation = Math.sqrt((diffuseShare * powerOf(tone)) / 2);
  return { ...tone, signature: tone.signature.map((part) => part + deviation * random.normal()) };
}

/** The host's frame with the object in the host's stead, and new noise. */
function sceneOf({ rigs, backdrops }: Scenery, { host, view, scatterers }: MadeObject, random: Random): Scene {
  const { rig, noisePower } = backdrops[host.backdrop];
  const unfolded = scatterers.map((one) => ({ ...one, velocityMps: one.velocityMps + host.aliasMps }));
  return {
    view,
    added: tonesOf(rigs[rig].actual, unfolded, noisePower).map((tone) => roughened(tone, host.diffuseShare, random)),
    removed: host.tones,
    noiseSeed: random.integer(2 ** 31),
  };
}

export function stagesOf({ rigs, backdrops }: Scenery): Stage[] {
  return backdrops.map(({ rig, ...backdrop }) => ({ ...backdrop, radar: rigs[rig].radar }));
}

/** Makes objects, and cuts their crops from rendered cubes by the code that cuts real ones. */
export async function loadRenderer(trained: TrainedMaker, aim: Aim, threads?: number): Promise<Renderer> {
  const [{ scenery }, maker, room] = [trained, await loadMaker(trained, threads), reusedRoom()];
  const stages = stagesOf(scenery);

  function render(object: MadeObject, random: Random): Example {
    const [stagePosition, scene] = [object.host.backdrop, sceneOf(scenery, object, random)];
    const { valuesDb } = viewOf(cutCrop(renderScene(stages[stagePosition], scene, room), scene.view), scenery);
    return { classId: object.classId, valuesDb, rendering: { stagePosition, scene: pack(scene) } };
  }

  async function draw(classIds: number[], random: Random): Promise<Example[]> {
    const within = (span?: Span): number | undefined => span && random.uniform(span.low, span.high);
    const wishes = classIds.map((classId) => ({
      classId,
      rangeM: within(aim.rangeM),
      velocityMps: within(aim.velocityMps),
    }));
    return (await maker.make(wishes, random)).map((object) => render(object, random));
  }
  return { draw, dispose: maker.dispose };
}
