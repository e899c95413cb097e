<script setup lang="ts">
import { describeDatasetsLeft } from '@main/domain/wording';
import type { ResultOf } from '@main/operations';
import { call } from '@renderer/backend/call';
import { counted } from '@renderer/components/format';
import ModalDialog from '@renderer/components/ModalDialog.vue';

const { recording } = defineProps<{ recording: ResultOf<'recording show'> }>();
const emit = defineEmits<{ close: [] }>();

async function remove(): Promise<void> {
  emit('close');
  await call('recording remove', { recording: recording.id, yes: true });
}
</script>

<template>
  <ModalDialog :title="`Remove ${recording.name}?`" @close="emit('close')">
    <p v-if="recording.dependents.length > 0" class="warning">
      This also removes its {{ recording.dependents.map(({ count, noun }) => counted(count, noun)).join(', ') }}, and
      cannot be undone.
    </p>
    <p v-if="recording.datasets.length > 0">{{ describeDatasetsLeft(recording.datasets, recording.kind) }}</p>
    <p>Its files stay on disk.</p>
    <template #footer>
      <button autofocus @click="emit('close')">Cancel</button>
      <button class="error" @click="remove">Remove</button>
    </template>
  </ModalDialog>
</template>
