<script setup lang="ts">
import type { Dataset } from '@main/domain/dataset';
import { bridge, call } from '@renderer/backend/call';
import { counted } from '@renderer/components/format';
import ModalDialog from '@renderer/components/ModalDialog.vue';
import OperationFields from '@renderer/components/OperationFields.vue';
import { useNotices } from '@renderer/stores/notices';
import { ref } from 'vue';

const { dataset } = defineProps<{ dataset: Dataset }>();
const emit = defineEmits<{ close: [] }>();
const notices = useNotices();
const values = ref<Record<string, unknown>>({});

async function save(): Promise<void> {
  const suggestedName = `${dataset.name.replace(/[\\/:*?"<>|]/g, '-')}.npz`;
  const out = await bridge.request('choosePath', { kind: 'save', title: 'Export dataset', suggestedName });
  if (!out) return;
  emit('close');
  // The system's dialog has already asked about replacing.
  const { real, synthetic } = await call('export', { ...values.value, dataset: dataset.id, out, overwrite: true });
  notices.show(`Exported ${counted(real, 'real crop')} and ${counted(synthetic, 'synthetic crop')}.`, 'info', {
    label: 'Show',
    run: () => bridge.request('showInFolder', out),
  });
}
</script>

<template>
  <ModalDialog :title="`Export ${dataset.name}`" @close="emit('close')">
    <OperationFields v-model="values" operation="export" :omit="['dataset', 'overwrite']" />
    <template #footer>
      <button @click="emit('close')">Cancel</button>
      <button class="primary" @click="save">Save as…</button>
    </template>
  </ModalDialog>
</template>
