<script setup lang="ts">
import type { Dataset } from '@main/domain/augmentation/dataset';
import { counted } from '@main/domain/wording';
import { call } from '@renderer/backend/call';
import { useQuery } from '@renderer/backend/use-query';
import FormDialog from '@renderer/components/FormDialog.vue';
import OperationFields from '@renderer/components/OperationFields.vue';
import { saveFile } from '@renderer/components/save-file';
import { computed, ref } from 'vue';
import MixAdvice from './MixAdvice.vue';

const CROP_SETTINGS = ['synthetic', 'unlabelled', 'cubeSide'];

const { dataset } = defineProps<{ dataset: Dataset }>();
const emit = defineEmits<{ close: [] }>();
const values = ref<Record<string, unknown>>({});
const { data: known } = useQuery('dataset formats', () => ({}), { followsEdits: false });
const formatId = ref('npz');
const format = computed(() => known.value?.formats.find(({ id }) => id === formatId.value));
const omitted = computed(() => [
  'dataset',
  'format',
  'overwrite',
  ...(format.value?.hasFrames ? CROP_SETTINGS : ['view']),
]);

function save(): Promise<void> {
  const settings = Object.fromEntries(Object.entries(values.value).filter(([key]) => !omitted.value.includes(key)));
  const { ending = '', hasFrames } = format.value ?? {};
  const request = { ...settings, dataset: dataset.id, format: formatId.value };
  return saveFile(
    dataset.name + ending,
    (destination) => {
      emit('close');
      return call('export', { ...request, ...destination });
    },
    ({ real, synthetic }) =>
      hasFrames
        ? `Exported ${counted(real, 'box', 'boxes')}.`
        : `Exported ${counted(real, 'real crop')} and ${counted(synthetic, 'synthetic crop')}.`,
  );
}
</script>

<template>
  <FormDialog action="Save as…" @submit="save" :title="`Export ${dataset.name}`" width="500px" @close="emit('close')">
    <div class="field">
      <label for="export-format">Format</label>
      <select id="export-format" v-model="formatId" autofocus>
        <option v-for="{ id, title } in known?.formats" :key="id" :value="id">{{ title }}</option>
      </select>
    </div>
    <OperationFields v-model="values" operation="export" :omit="omitted" />
    <MixAdvice v-if="!format?.hasFrames && values.synthetic !== false" :dataset-id="dataset.id" />
    <p class="muted">{{ format?.description }} A manifest and a data card go with it.</p>
  </FormDialog>
</template>
