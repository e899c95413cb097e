<script setup lang="ts">
import { Trash2 } from '@lucide/vue';
import { ref } from 'vue';
import ModalDialog from './ModalDialog.vue';

/** Asks first; the slot says what goes with it. */
const { remove } = defineProps<{ name: string; remove(): Promise<unknown> }>();
const isAsking = ref(false);

async function confirm(): Promise<void> {
  isAsking.value = false;
  await remove();
}
</script>

<template>
  <button class="icon" :aria-label="`Remove ${name}`" :title="`Remove ${name}`" @click="isAsking = true">
    <Trash2 :size="14" />
  </button>
  <ModalDialog v-if="isAsking" :title="`Remove ${name}?`" @close="isAsking = false">
    <p><slot /></p>
    <template #footer>
      <button @click="isAsking = false">Cancel</button>
      <button class="primary" @click="confirm">Remove</button>
    </template>
  </ModalDialog>
</template>
