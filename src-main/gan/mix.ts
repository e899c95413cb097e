// Which synthetic crops are worth exporting. The validation crops alone decide, so the test split still has the last word.
import type { SyntheticOrigin } from '@main/domain/augmentation/dataset';
import { ARM_TITLES, MIXES, type Arm, type MixName } from '@main/domain/augmentation/gan-evaluation';
import { listSyntheticSets } from '@main/library/datasets/synthetic';
import type { Library } from '@main/library/library';
import { greatest, mean, subset } from 'd3-array';
import { listGans } from './models';
import { pairedGain } from './verdict';

export interface MixAdvice {
  text: string;
  /** Whether a classifier clearly does better without some of the synthetic crops. */
  isHarmful: boolean;
}

type Validated = Pick<Arm, 'name' | 'validation'>;

const MIX_NAMES = Object.keys(MIXES) as MixName[];
const CROPS_OF: Record<SyntheticOrigin, string> = { classical: 'the classical crops', gan: "the GAN's crops" };

const scoresOf = (arms: Validated[], mix: MixName): number[] => arms.find(({ name }) => name === mix)?.validation ?? [];

/** Of equals, the one with the fewest synthetic crops. There is none without validation crops. */
export function bestMix(arms: Validated[], among = MIX_NAMES): MixName | undefined {
  return greatest(among, (mix) => mean(scoresOf(arms, mix)));
}

/** What an evaluation says of an export that holds crops of these origins. */
export function adviceFrom(arms: Validated[], origins: SyntheticOrigin[]): MixAdvice | undefined {
  const within = MIX_NAMES.filter((mix) => subset(MIXES[mix], origins));
  const [held, best] = [within[within.length - 1], bestMix(arms)];
  if (!best) return undefined;
  if (best === held)
    return { text: `This export holds the mix that did best on validation: ${ARM_TITLES[best]}.`, isHarmful: false };

  const gainOf = (mix: MixName): ReturnType<typeof pairedGain> => pairedGain(scoresOf(arms, mix), scoresOf(arms, held));
  const pointsOf = (mix: MixName): string => `${(100 * gainOf(mix).mean).toFixed(1)} points`;
  const leaner = bestMix(
    arms,
    within.filter((mix) => gainOf(mix).low > 0),
  );
  if (!leaner) {
    const text = `This export holds ${ARM_TITLES[held]}. On validation, ${ARM_TITLES[best]} did best, by ${pointsOf(best)}.`;
    return { text, isHarmful: false };
  }
  const harmful = MIXES[held].filter((origin) => !MIXES[leaner].includes(origin)).map((origin) => CROPS_OF[origin]);
  const text =
    `This mix does harm: on validation, a classifier is ${pointsOf(leaner)} better without ${harmful.join(' and ')}. ` +
    'To leave them out, remove their sets of synthetic crops.';
  return { text, isHarmful: true };
}

/** Goes by the GANs whose crops are attached, or else by the dataset's newest evaluated one. Harm is told first. */
export function adviseOnExport(library: Library, datasetId: number): MixAdvice | undefined {
  const sets = listSyntheticSets(library, datasetId).filter(({ kept }) => kept > 0);
  const origins = sets.map(({ origin }) => origin);
  const hasGenerated = origins.includes('gan');
  const advice = listGans(library)
    .filter(({ id, details }) =>
      hasGenerated ? sets.some(({ modelId }) => modelId === id) : details.datasetId === datasetId,
    )
    .flatMap(({ details }) => adviceFrom(details.evaluation?.arms ?? [], origins) ?? []);
  if (!hasGenerated) return advice.at(-1);
  const unproven = { text: "No evaluation on validation crops shows whether the GAN's crops help.", isHarmful: false };
  return advice.find(({ isHarmful }) => isHarmful) ?? advice.at(-1) ?? unproven;
}
