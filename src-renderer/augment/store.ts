import { SAMPLES_PER_CLASS, type TrainingPreview } from '@main/domain/augmentation/gan';
import { autoLevels } from '@main/plot/colour-map';
import { describeLastModel } from '@main/domain/removals';
import { useQuery } from '@renderer/backend/use-query';
import { chosenOrNewest } from '@renderer/components/chosen';
import { useJobs } from '@renderer/stores/jobs';
import { useNavigation } from '@renderer/stores/navigation';
import { sum } from 'd3-array';
import { defineStore } from 'pinia';
import { computed, ref, toRef, watch } from 'vue';

const TRAINING_OPERATIONS = ['gan train', 'gan resume', 'gan repeat'];

/** The dataset that the workspace shows. */
export const useDataset = defineStore('dataset', () => {
  const chosenId = toRef(useNavigation(), 'datasetId');
  const list = useQuery('dataset list', () => ({ removed: true }));
  const all = computed(() => list.data.value?.datasets);
  const id = computed(() => chosenOrNewest(all.value, chosenId.value)?.id);
  const shown = useQuery('dataset show', () => (id.value ? { dataset: id.value } : undefined));
  const real = useQuery(
    'dataset samples',
    () => (id.value ? { dataset: id.value, perClass: SAMPLES_PER_CLASS } : undefined),
    { followsEdits: false },
  );
  const current = computed(() => (shown.data.value?.id === id.value ? shown.data.value : undefined));
  const samples = computed(() => (real.isLoading.value ? [] : (real.data.value?.samples ?? [])));

  /** One colour scale for each plane, taken from the real crops, so that generated ones can be compared with them. */
  const levels = computed(() =>
    (current.value?.planes ?? []).map(({ rows, columns }, plane) => {
      const cells = rows.length * columns.length;
      const pooled = new Float32Array(samples.value.length * cells);
      samples.value.forEach(({ valuesDb }, index) =>
        pooled.set(valuesDb.subarray(plane * cells, (plane + 1) * cells), index * cells),
      );
      return autoLevels(pooled);
    }),
  );
  /** What else goes with a GAN or a sweep of it, if anything. */
  const lastModelNote = computed(() => current.value && describeLastModel(current.value));
  const frameCount = computed(() => sum(current.value?.frameSets ?? [], ({ frames }) => frames));
  return { all, chosenId, id, current, samples, levels, frameCount, lastModelNote };
});

/** The GAN that the workspace shows: live while this window trains it, and otherwise as the library has it. */
export const useGan = defineStore('gan', () => {
  const [dataset, jobs] = [useDataset(), useJobs()];
  const chosenId = ref<number>();
  const list = useQuery('gan list', () => ({}));
  const all = computed(() => list.data.value?.models.filter((model) => model.dataset === dataset.id) ?? []);
  const id = computed(() => chosenOrNewest(all.value, chosenId.value)?.id);
  const shown = useQuery('gan show', () => (id.value ? { model: id.value } : undefined));
  const stored = computed(() => (shown.data.value?.id === id.value ? shown.data.value : undefined));

  const job = computed(() => jobs.active.find(({ operation }) => TRAINING_OPERATIONS.includes(operation)));
  const preview = computed(() => job.value?.progress?.preview as TrainingPreview | undefined);
  watch(
    () => preview.value?.modelId,
    (modelId) => modelId && (chosenId.value = modelId),
  );
  const live = computed(() => (preview.value?.modelId === id.value ? preview.value : undefined));
  const record = computed(() => live.value?.record ?? stored.value?.record);
  const samples = computed(() => live.value?.samples ?? stored.value?.samples ?? []);
  const isUsable = computed(() => record.value?.keptStep !== undefined && record.value.status !== 'training');
  return { all, chosenId, id, stored, job, live, record, samples, isUsable };
});
