import type { Dataset, Member, Split, SyntheticOrigin, SyntheticSet } from '@main/domain/dataset';
import type { Report } from '@main/domain/progress';
import { listMembers } from '@main/library/datasets';
import { listSyntheticCrops, listSyntheticSets } from '@main/library/datasets-synthetic';
import type { Library } from '@main/library/library';
import { valuesReader } from '../examples';

/** One crop of an export. A real one has `member`, a synthetic one `set`. */
export interface ExportedCrop {
  cropId: number;
  classId: number | null;
  split: Split;
  groupName: string;
  origin: Member['origin'] | SyntheticOrigin;
  member?: Member;
  set?: SyntheticSet;
}

/** What every format writes. */
export interface Contents {
  dataset: Dataset;
  crops: ExportedCrop[];
  /** The values of `crops`, in order and one at a time, with progress. */
  values(): AsyncGenerator<Float32Array>;
}

export interface Selection {
  synthetic: boolean;
  unlabelled: boolean;
}

const CROPS_A_REPORT = 64;

function syntheticCropsOf(library: Library, dataset: Dataset): ExportedCrop[] {
  const crops = listSyntheticCrops(library, dataset.id);
  return listSyntheticSets(library, dataset.id).flatMap((set) =>
    crops
      .filter(({ setId }) => setId === set.id)
      .map(({ cropId, classId }): ExportedCrop => {
        return { cropId, classId, split: 'train', groupName: `${set.origin} ${set.id}`, origin: set.origin, set };
      }),
  );
}

export function contentsOf(library: Library, dataset: Dataset, selection: Selection, report: Report): Contents {
  const real = listMembers(library, dataset.id)
    .filter(({ classId }) => selection.unlabelled || classId !== null)
    .map((member): ExportedCrop => ({ ...member, member }));
  const crops = selection.synthetic ? real.concat(syntheticCropsOf(library, dataset)) : real;
  const readValues = valuesReader(library, dataset);
  return {
    dataset,
    crops,
    async *values() {
      for (const [index, { cropId }] of crops.entries()) {
        if (index % CROPS_A_REPORT === 0) await report({ stage: 'Writing crops', fraction: index / crops.length });
        yield readValues(cropId);
      }
    },
  };
}
