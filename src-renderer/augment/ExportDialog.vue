<script setup lang="ts">
import type { Dataset } from '@main/domain/augmentation/dataset';
import { byteSize, counted } from '@main/domain/wording';
import type { ResultOf } from '@main/operations';
import { call } from '@renderer/backend/call';
import { useQuery } from '@renderer/backend/use-query';
import FormDialog from '@renderer/components/FormDialog.vue';
import OperationFields from '@renderer/components/OperationFields.vue';
import { saveFile } from '@renderer/components/save-file';
import { computed, ref } from 'vue';
import FramePreview from './FramePreview.vue';
import MixAdvice from './MixAdvice.vue';
import { useDataset } from './store';

const CHOICES = ['synthetic', 'unlabelled', 'cubeSide', 'view'] as const;

const { dataset } = defineProps<{ dataset: Dataset }>();
const emit = defineEmits<{ close: [] }>();
const shown = useDataset();
const values = ref<Record<string, unknown>>({});
const { data: known } = useQuery('dataset formats', () => ({}), { followsEdits: false });
const formatId = ref('npz');
const format = computed(() => known.value?.formats.find(({ id }) => id === formatId.value));
const omitted = computed(() => [
  ...['dataset', 'format', 'overwrite'],
  ...CHOICES.filter((key) => !format.value?.choices.includes(key)),
]);
const request = computed(() => ({
  ...Object.fromEntries(Object.entries(values.value).filter(([key]) => !omitted.value.includes(key))),
  dataset: dataset.id,
  format: formatId.value,
}));
const { data: size, error, isLoading } = useQuery('dataset size', () => request.value);
const hasPreview = computed(() => format.value?.hasFrames && shown.frameCount > 0 && values.value.synthetic !== false);

function contentsText({ real, synthetic, unit }: ResultOf<'dataset size'>): string {
  const [one, many] = [unit, unit === 'box' ? 'boxes' : `${unit}s`];
  return `${counted(real, `real ${one}`, `real ${many}`)} and ${counted(synthetic, `synthetic ${one}`, `synthetic ${many}`)}`;
}

function save(): Promise<void> {
  const asked = request.value;
  return saveFile(
    dataset.name + (format.value?.ending ?? ''),
    (destination) => {
      emit('close');
      return call('export', { ...asked, ...destination });
    },
    (result) => `Exported ${contentsText(result)}.`,
  );
}
</script>

<template>
  <FormDialog
    action="Save as…"
    :title="`Export ${dataset.name}`"
    :width="hasPreview ? '760px' : '500px'"
    :is-ready="isLoading || !error"
    @submit="save"
    @close="emit('close')"
  >
    <div class="field">
      <label for="export-format">Format</label>
      <select id="export-format" v-model="formatId" autofocus>
        <option v-for="{ id, title } in known?.formats" :key="id" :value="id">{{ title }}</option>
      </select>
    </div>
    <OperationFields v-model="values" operation="export" :omit="omitted" />
    <MixAdvice v-if="!format?.hasFrames && values.synthetic !== false" :dataset-id="dataset.id" />
    <p class="muted">{{ format?.description }} A manifest and a data card go with it.</p>
    <div class="column" role="status">
      <p v-if="isLoading" class="muted">Working out its size…</p>
      <p v-else-if="error" class="warning">{{ error }}</p>
      <template v-else-if="size">
        <p>About {{ byteSize(size.bytes) }}: {{ contentsText(size) }}.</p>
        <p v-for="warning in size.warnings" :key="warning" class="warning">{{ warning }}</p>
      </template>
    </div>
    <FramePreview v-if="hasPreview" class="frames" :dataset-id="dataset.id" :count="shown.frameCount" />
  </FormDialog>
</template>

<style scoped>
.frames {
  height: 300px;
}
</style>
